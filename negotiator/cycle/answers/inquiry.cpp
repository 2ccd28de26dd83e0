#include "negotiator/cycle/answers/inquiry.hpp"

#include <algorithm>
#include <cassert>
#include <map>
#include <set>

#include "config/spelling.hpp"
#include "negotiator/ads/slot_ad.hpp"
#include "negotiator/cycle/model/no_single_subject.hpp"
#include "negotiator/cycle/model/wording.hpp"

namespace parley::cycle {
namespace {

std::string or_nearest(std::string_view typed, std::span<const std::string_view> names,
                       std::string_view otherwise) {
  const auto nearest = config::nearest_word(typed, names, 2);
  return nearest ? fmt::format("; did you mean '{}'?", *nearest) : std::string{otherwise};
}

accounting::GroupId find_group(const accounting::GroupTree& tree, std::string_view name) {
  if (const auto found = tree.find(name)) return *found;
  std::vector<std::string_view> names;
  for (const accounting::Group& group : tree.groups()) names.emplace_back(group.name);
  throw NoSingleSubject{
      {}, fmt::format("there is no group '{}'{}", name, or_nearest(name, names, " in GROUP_NAMES"))};
}

std::string_view find_submitter(std::string_view typed, const Snapshot& pool,
                                const accounting::Ledger& ledger) {
  std::set<std::string_view> active;
  for (const Queue& queue : pool.queues) active.insert(queue.submitter);
  std::set<std::string_view> all = active;
  for (const auto& [name, account] : ledger.submitters) all.insert(name);
  if (const auto found = all.find(typed); found != all.end()) return *found;
  for (const auto* names : {&active, &all}) {
    std::vector<std::string_view> meant;
    std::ranges::copy_if(*names, std::back_inserter(meant),
                         [&](std::string_view name) { return may_mean(typed, name); });
    if (meant.size() == 1) return meant.front();
    if (!meant.empty())
      throw NoSingleSubject{{},
                            fmt::format("'{}' is ambiguous; ask about {}", typed, fmt::join(meant, " or ")),
                            {meant.begin(), meant.end()}};
  }
  throw NoSingleSubject{{},
                        fmt::format("there is no submitter '{}'{}", typed,
                                    or_nearest(typed, std::vector<std::string_view>{all.begin(), all.end()},
                                               " with jobs or an account in this cycle"))};
}

Answer answer_of(const Held& held) {
  Answer answer{{"total", held.total}, {"detail", parts_text(held)}};
  for (const auto& [name, amount] : figures_of(held)) answer[std::string{name}] = amount;
  return answer;
}

Answer answer_of(const std::optional<FirstShare>& share) {
  return share ? Answer{{"fraction", share->fraction}, {"weight", share->weight}} : Answer{};
}

Answer answer_of(const std::vector<GroupStep>& steps) {
  Answer answer = Answer::array();
  for (const auto& [step, value, detail] : steps)
    answer.push_back({{"step", step}, {"value", value}, {"detail", detail}});
  return answer;
}

Answer answer_of(const std::vector<SubmitterExplanation::Quota>& limits) {
  Answer answer = Answer::array();
  for (const auto& [group, limit, held, partition, resource] : limits) {
    answer.push_back({{"group", group}, {"limit", limit}, {"use", answer_of(held)}});
    if (!partition.empty()) answer.back()["partition"] = partition;
    if (!resource.empty()) answer.back()["resource"] = resource;
  }
  return answer;
}

/// The jobs whose matches only wake a machine.
std::vector<Rejection> matched_offline(const Plan& plan, const Snapshot& pool,
                                       const CycleSettings& settings) {
  classad::Evaluator evaluator{settings.environment(pool.now)};
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> matched_so_far;
  std::vector<Rejection> jobs;
  for (const Match& match : plan.matches) {
    const std::uint32_t before = matched_so_far[{match.queue, match.request}]++;
    const SlotAd slot{pool.slots[match.slot].ad, evaluator};
    if (!slot.is_offline()) continue;
    jobs.push_back({.queue = match.queue,
                    .request = match.request,
                    .matched = before,
                    .jobs = 1,
                    .reason = Reason::offline,
                    .sentence = offline_match_sentence(slot.name())});
  }
  return jobs;
}

}  // namespace

JobId job_of(const Question& question) {
  if (auto id = JobId::parse(question.subject)) return *std::move(id);
  throw NoSingleSubject{{}, fmt::format("'{:.200}' is no job", question.subject)};
}

Answer Inquiry::answer(const Question& question) {
  assert(question.about != Question::About::job);
  negotiation_.give_reasons();
  switch (question.about) {
    case Question::About::group:
      return about_group(question.subject);
    case Question::About::submitter:
      return about_submitter(question.subject);
    case Question::About::pool:
      return about_pool();
    default:
      return about_idle_jobs([](std::uint32_t /*queue*/) { return true; });
  }
}

Answer Inquiry::about_idle_jobs(const std::function<bool(std::uint32_t queue)>& counts) {
  std::vector<Rejection> waiting = matched_offline(negotiation_.plan(), pool_, settings_);
  const std::size_t matched = std::ranges::count_if(negotiation_.plan().matches, counts, &Match::queue) -
                              std::ranges::count_if(waiting, counts, &Rejection::queue);
  std::ranges::copy(negotiation_.rejections(), std::back_inserter(waiting));
  std::uint64_t idle = matched;
  Answer reasons = Answer::array();
  for (const auto& [reason, tally] : tally_reasons(waiting, counts)) {
    const Queue& queue = pool_.queues[tally.first->queue];
    const ResourceRequest& first = queue.requests[tally.first->request];
    reasons.push_back(
        {{"reason", code_of(reason)},
         {"jobs", tally.jobs},
         {"example", fmt::format("{}.{}", first.cluster,
                                 std::int64_t{first.proc} + (first.is_counted() ? tally.first->matched : 0))},
         {"detail", meaning_of(reason)},
         {"example_schedd", queue.schedd},
         {"example_detail", sentence_of(*tally.first)}});
    idle += tally.jobs;
  }
  Answer answer{{"idle_jobs", idle}, {"matched", matched}, {"reasons", reasons}};
  // A live cycle does not even ask for these jobs.
  for (std::uint32_t i = 0; i < pool_.queues.size(); ++i) {
    const Queue& queue = pool_.queues[i];
    if (queue.skips_matchmaking && queue.idle_jobs > 0 && queue.requests.empty() && counts(i))
      answer["notes"].push_back(fmt::format(
          "{} not counted: {}",
          queue.idle_jobs == 1 ? "One idle job is" : count_text(queue.idle_jobs, "idle job") + " are",
          skipping_sentence(queue)));
  }
  return answer;
}

Answer Inquiry::about_group(std::string_view name) {
  const accounting::GroupId group = find_group(settings_.groups, name);
  Answer answer{{"group", settings_.groups[group].name}};
  const GroupExplanation found = negotiation_.explain_group(group);
  answer["steps"] = answer_of(found.steps);
  for (const auto& [partition, steps] : found.partitions)
    answer["partitions"].push_back({{"name", partition}, {"steps", answer_of(steps)}});
  return answer;
}

Answer Inquiry::about_submitter(std::string_view typed) {
  const std::string_view name = find_submitter(typed, pool_, ledger_);
  const SubmitterExplanation found = negotiation_.explain_submitter(name);
  Answer answer{{"submitter", name},
                {"group", found.group},
                {"priority", found.priority},
                {"real_priority", found.priority / found.factor},
                {"factor", found.factor},
                {"share", answer_of(found.share)},
                {"use", answer_of(found.held)},
                {"ceiling", found.ceiling ? Answer(*found.ceiling) : Answer{}},
                {"floor", found.floor},
                {"hard_quotas", answer_of(found.hard_quotas)},
                {"caps", answer_of(found.caps)}};
  for (const auto& [partition, share, held] : found.partitions)
    answer["partitions"].push_back(
        {{"name", partition}, {"share", answer_of(share)}, {"use", answer_of(held)}});
  answer.update(about_idle_jobs([&](std::uint32_t queue) { return pool_.queues[queue].submitter == name; }));
  return answer;
}

Answer Inquiry::about_pool() {
  Answer resources = Answer::array();
  for (const auto& [name, total, held, idle] : negotiation_.explain_resources()) {
    Answer causes = Answer::array();
    for (const auto& [cause, amount, slots, detail] : idle)
      causes.push_back({{"cause", cause}, {"amount", amount}, {"slots", slots}, {"detail", detail}});
    resources.push_back({{"name", name},
                         {"total", total},
                         {"in_use", held.in_use()},
                         {"pending", held.pending},
                         {"matched", held.matched},
                         {"idle", total - held.total + held.reserved},
                         {"causes", causes}});
  }
  return {{"resources", resources}};
}

}  // namespace parley::cycle
