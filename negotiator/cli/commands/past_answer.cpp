#include "negotiator/cli/commands/past_answer.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "classad/diagnostic.hpp"
#include "negotiator/cli/commands/past_words.hpp"
#include "negotiator/cli/table.hpp"

namespace parley::cli {
namespace {

using accounting::JobFilter;
using accounting::JobPast;
using accounting::PastCycle;
using accounting::PastJob;
using accounting::PastMatch;
using accounting::PastWait;

/// Something that the cycle says of the job.
struct Mention {
  PastJob job;
  PastAnswer answer;
};

Mention mention_of(const PastJob& job, PastAnswer answer) {
  answer.job = fmt::format("{}.{}", job.cluster, job.proc);
  answer.queue = job.queue;
  answer.is_inferred = accounting::is_inferred(job.proc, job.named);
  if (answer.is_inferred) {
    answer.notes.push_back(fmt::format(
        "the schedd asked once for a run of like jobs, and named only the first, {}.{}. That {} "
        "was among them is inferred from its number, and is wrong if it was held, running or gone{}",
        job.cluster, job.named.value_or(0), answer.job,
        answer.slot ? ". The schedd chose which job got each match" : ""));
  }
  return {job, std::move(answer)};
}

std::vector<Mention> mentions_in(const JobPast& past, std::int64_t cycle, const JobFilter& asked) {
  std::vector<Mention> mentions;
  for (const PastMatch& match : past.matches) {
    if (match.cycle != cycle) continue;
    mentions.push_back(
        mention_of(match.job, {.reason = "matched",
                               .detail = "the job got " + place_text(match) + preemption_text(match),
                               .slot = match.slot}));
  }
  for (const PastWait& wait : past.waits) {
    if (!wait.holds_in(cycle)) continue;
    PastJob job = wait.job;
    job.proc = asked.proc.value_or(job.proc);
    mentions.push_back(
        mention_of(job, {.reason = wait.reason.code, .detail = wait.reason.sentence, .since = job.time}));
  }
  return mentions;
}

/// Of a cluster, the first job that waited. Of one job, what the request that is named nearest to it says.
PastAnswer best_of(const std::vector<Mention>& mentions, const JobFilter& asked) {
  std::set<std::string> ids;
  for (const auto& [job, answer] : mentions)
    ids.insert(fmt::format("{}#{}{}", job.queue.schedd, job.cluster,
                           asked.proc ? fmt::format(".{}", job.proc) : ""));
  if (ids.size() > 1)
    throw InputError{{}, fmt::format("several schedds had such a job; ask about {}", fmt::join(ids, " or "))};
  const auto order = [&](const Mention& each) {
    const PastJob& job = each.job;
    return std::tuple{!asked.proc && each.answer.slot, job.proc, job.proc - job.named.value_or(job.proc)};
  };
  return std::ranges::min(mentions, {}, order).answer;
}

std::string job_at_schedd(const PastJob& job) {
  return fmt::format("{}{}{}.{}{}", job.queue.schedd, job.queue.schedd.empty() ? "" : "#", job.cluster,
                     job.proc, accounting::is_inferred(job.proc, job.named) ? " (inferred)" : "");
}

/// For a job that the cycle lacks. What the record has of it before and after goes into the notes.
PastAnswer absence_in(const JobPast& past, const PastCycle& cycle, const JobFilter& asked) {
  PastAnswer answer{
      .job = fmt::format("{}{}", asked.cluster, asked.proc ? fmt::format(".{}", *asked.proc) : "")};
  const auto later =
      std::ranges::find_if(past.waits, [&](const PastWait& each) { return each.began > cycle.number; });
  if (!past.matches.empty()) {
    const PastMatch& match = past.matches.back();
    answer.notes.push_back(
        fmt::format("{} got {} at {}", job_at_schedd(match.job), match.slot, time_text(match.job.time)));
  } else if (later != past.waits.begin()) {
    const PastWait& wait = *std::prev(later);
    answer.notes.push_back(
        fmt::format("the job had waited from {}, for the reason {}, and no match of it is recorded by then",
                    time_text(wait.job.time), wait.reason.code));
  }
  if (later != past.waits.end())
    answer.notes.push_back(fmt::format("the job began to wait later, at {}", time_text(later->job.time)));

  const bool is_known = !answer.notes.empty();
  answer.reason = is_known && cycle.lists_every_job ? "not_idle" : "unknown";
  answer.detail = cycle.lists_every_job
                      ? "no such job waited for a slot in that cycle"
                      : "no schedd named the job in that cycle. It may have been running, held or not in the "
                        "queue, or its schedd asked for it under the name of a like job, or did not answer";
  for (const PastWait& wait : past.earlier_requests) {
    answer.notes.push_back(fmt::format(
        "if it is a job of {} like {}.{}, it may have waited behind that one, for the reason {}: {}",
        wait.job.queue.submitter, wait.job.cluster, wait.job.named.value_or(0), wait.reason.code,
        wait.reason.sentence));
  }
  return answer;
}

/// Says so if the cycle is too long before the moment to tell what held then.
std::optional<std::string> distance_note(const PastCycle& cycle, const std::optional<PastCycle>& next,
                                         std::int64_t moment) {
  if (next && next->lost_before > 0 && moment > cycle.time) {
    return fmt::format(
        "the cycles that ran between that one and {} are not recorded, since the database could "
        "not be written",
        time_text(next->time));
  }
  constexpr std::int64_t kLongCycleSeconds = 300;
  if (moment - cycle.time <= (2 * cycle.interval) + kLongCycleSeconds) return std::nullopt;
  return fmt::format("no cycle is recorded near {}. This is the last one before, and {}", time_text(moment),
                     next ? "the next is of " + time_text(next->time) : "none follows it");
}

}  // namespace

PastAnswer answer_from(const JobPast& past, const PastCycle& cycle, const JobFilter& job,
                       std::int64_t moment) {
  const std::vector<Mention> mentions = mentions_in(past, cycle.number, job);
  PastAnswer answer = mentions.empty() ? absence_in(past, cycle, job) : best_of(mentions, job);
  if (auto note = distance_note(cycle, past.next_cycle, moment))
    answer.notes.insert(answer.notes.begin(), *std::move(note));
  return answer;
}

}  // namespace parley::cli
