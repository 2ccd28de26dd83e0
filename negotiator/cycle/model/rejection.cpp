#include "negotiator/cycle/model/rejection.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include <fmt/core.h>

#include "negotiator/cycle/model/wording.hpp"

namespace parley::cycle {

namespace {

struct Words {
  std::string_view code;
  std::string_view meaning;
  std::string_view rule{};
  std::string_view state{};
};

constexpr std::array<Words, kReasons> kWords = {{
    {"excluded", "A constraint or SkipMatchmaking leaves them out"},
    {"never_fits", "No slot would match, even in an empty pool"},
    {"pool_busy", "No suitable slot has room now"},
    {"group_quota", "Their group is at its quota"},
    {"ceiling", "Their submitter is at its ceiling"},
    {"fair_share", "Their submitter has its fair share"},
    {"concurrency_limit", "A concurrency limit is used up"},
    {"evaluation_limit", "An expression takes too long to evaluate"},
    {"next_cycle", "The cycle ended before their turn"},
    {"awaits_reservation", "A slot is being kept for them", "the job waits for its reservation"},
    {"reserved_for_other", "The room is kept for another job", "reservations for other jobs"},
    {"spread", "Their SpreadBy rules the slots out", "SpreadBy"},
    {"no_slots", "The pool shows no slots at all"},
    {"one_match_a_cycle", "The slots with room have had their match"},
    {"draining", "The suitable slots are draining", "", "draining"},
    {"offline", "They wait for an offline slot to wake", "", "offline"},
    {"shutting_down", "The suitable slots are about to shut down", "", "about to shut down"},
    {"slot_constraint", "A constraint leaves the slots out", "", "left out by NEGOTIATOR_SLOT_CONSTRAINT"},
    {"other_schedd", "Another schedd has claimed the suitable slots", "", "claimed by another schedd"},
    {"address_family", "The suitable slots and their schedd differ in IPv4 and IPv6", "",
     "on another version of IP than its schedd"},
    {"job_prio", "Global job priorities leave them out"},
    {"resource_cap", "Their group is at its cap on a resource"},
}};

static_assert(!kWords.back().code.empty(), "every reason needs its words");

/// Says why what is left of the limit does not do.
std::string shortfall_text(const Rejection& rejection) {
  const double room = rejection.limit - rejection.held.total;
  const std::string cost = figure_text(rejection.cost);
  if (rejection.cost > room) return fmt::format("and the job needs {} more", cost);
  if (rejection.least > room) {
    return fmt::format(
        "and HTCondor's rules give no turn for what is left, since the lightest slot weighs {}",
        figure_text(rejection.least));
  }
  if (rejection.charge > room) {
    return fmt::format(
        "and though the job needs only {}, its match would count as a whole slot of {} until "
        "the next cycle",
        cost, figure_text(rejection.charge));
  }
  return "but the cycle had handed out its shares before the job was reached";
}

std::string limit_sentence(std::string_view holder, std::string_view limit, const Rejection& rejection) {
  const Held& held = rejection.held;
  const bool is_all_in_use = held.in_use() == held.total;
  return fmt::format("{} {} {} of {}{}, {}", holder, is_all_in_use ? "uses" : "holds",
                     figure_text(held.total), limit, is_all_in_use ? "" : " (" + parts_text(held) + ")",
                     shortfall_text(rejection));
}

std::string plain_sentence_of(const Rejection& rejection) {
  if (!rejection.sentence.empty()) return rejection.sentence;
  const Reason reason = rejection.reason;
  const std::string& subject = rejection.subject;
  const std::string limit = figure_text(rejection.limit);
  if (!state_of(reason).empty())
    return fmt::format("the slots that would suit the job are {}", state_of(reason));
  switch (reason) {
    case Reason::excluded:
      return fmt::format("{} leaves the job out of negotiation", subject);
    case Reason::never_fits:
      if (rejection.limit == 1) return "the pool's one slot would not match the job, even if it were empty";
      return fmt::format("none of the pool's {} slots would match the job, even if all were empty", limit);
    case Reason::pool_busy:
      if (subject.empty()) return "no slot that suits the job has room for it now";
      return fmt::format("the job requests {}, and no slot has {} free now",
                         amount_text(subject, rejection.cost),
                         rejection.limit > 0 ? "more than " + limit : "any");
    case Reason::one_match_a_cycle:
      return "the slots with room for the job take one match a cycle, and have had theirs; the schedd that "
             "got it may fill the rest, and the next cycle offers what is left";
    case Reason::group_quota:
      return limit_sentence("group " + subject, fmt::format("the {} that its quota allows now", limit),
                            rejection);
    case Reason::ceiling:
      return limit_sentence(subject, "a ceiling of " + limit, rejection);
    case Reason::fair_share:
      return limit_sentence(subject, "a fair share of " + limit, rejection);
    case Reason::concurrency_limit:
      return limit_sentence(
          "the pool", fmt::format("the {} that concurrency limit {} allows", limit, subject), rejection);
    case Reason::resource_cap:
      return limit_sentence("group " + rejection.group,
                            fmt::format("the {} that its cap on {} allows", limit, subject), rejection);
    case Reason::evaluation_limit:
      return "an expression that judges the job takes too long to evaluate";
    case Reason::next_cycle:
      return "a slot suits the job, but the job was not offered it before the cycle ended";
    case Reason::no_slots:
      return "the pool shows no slots at all; either it is empty, or their ads did not reach the negotiator";
    default:
      return std::string{meaning_of(reason)};
  }
}

}  // namespace

std::string_view code_of(Reason reason) {
  return kWords[static_cast<std::size_t>(reason)].code;
}

std::optional<Reason> reason_named(std::string_view code) {
  const auto* found = std::ranges::find(kWords, code, &Words::code);
  return found == kWords.end() ? std::nullopt : std::optional{static_cast<Reason>(found - kWords.begin())};
}

std::string_view meaning_of(Reason reason) {
  return kWords[static_cast<std::size_t>(reason)].meaning;
}

std::string_view rule_behind(Reason reason) {
  return kWords[static_cast<std::size_t>(reason)].rule;
}

std::string_view state_of(Reason absence) {
  return kWords[static_cast<std::size_t>(absence)].state;
}

std::string offline_match_sentence(std::string_view slot) {
  return fmt::format("the job is matched to {}, which is offline and must wake first", slot);
}

std::string skipping_sentence(const Queue& queue) {
  return fmt::format("the submitter ad of {} from schedd {} has SkipMatchmaking, so its jobs get no matches",
                     queue.submitter, queue.schedd);
}

void sort_by_job(std::vector<Rejection>& rejections) {
  std::ranges::sort(rejections, {},
                    [](const Rejection& each) { return std::tie(each.queue, each.request, each.matched); });
}

std::span<const ResourceRequest> requests_of(const Rejection& rejection, const Queue& queue) {
  std::size_t count = 0;
  for (std::uint64_t jobs = 0; jobs < rejection.matched + rejection.jobs; ++count)
    jobs += queue.requests[rejection.request + count].count;
  return std::span{queue.requests}.subspan(rejection.request, count);
}

std::map<Reason, ReasonTally> tally_reasons(std::span<const Rejection> rejections,
                                            const std::function<bool(std::uint32_t queue)>& counts) {
  std::map<Reason, ReasonTally> tallies;
  for (const Rejection& rejection : rejections) {
    if (counts(rejection.queue))
      tallies.try_emplace(rejection.reason, 0, &rejection).first->second.jobs += rejection.jobs;
  }
  return tallies;
}

std::string sentence_of(const Rejection& rejection) {
  const std::string sentence = plain_sentence_of(rejection);
  return rejection.partition.empty() ? sentence
                                     : fmt::format("in partition {}, {}", rejection.partition, sentence);
}

}  // namespace parley::cycle
