#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "negotiator/cycle/model/held.hpp"
#include "negotiator/cycle/model/snapshot.hpp"
#include "negotiator/match/matcher.hpp"

namespace parley::cycle {

/// Why a job is idle after a cycle. The names are the codes that programs see.
enum class Reason : std::uint8_t {
  excluded,
  never_fits,
  pool_busy,
  group_quota,
  ceiling,
  fair_share,
  concurrency_limit,
  evaluation_limit,
  next_cycle,
  awaits_reservation,
  reserved_for_other,
  spread,
  no_slots,
  one_match_a_cycle,
  // Why slots are absent. Those that are likely to come back soonest are first.
  draining,
  offline,
  shutting_down,
  slot_constraint,
  // The slots are there, but not for the job's schedd.
  other_schedd,
  address_family,
  // Under USE_GLOBAL_JOB_PRIOS, no turn was for the job's JobPrio.
  job_prio,
  resource_cap,
};
inline constexpr std::size_t kReasons = static_cast<std::size_t>(Reason::resource_cap) + 1;

/// "draining" or "left out by NEGOTIATOR_SLOT_CONSTRAINT", for a reason that says why slots are absent or
/// closed to a schedd; empty for the others.
[[nodiscard]] std::string_view state_of(Reason absence);

[[nodiscard]] std::string_view code_of(Reason reason);
[[nodiscard]] std::optional<Reason> reason_named(std::string_view code);
/// A few words to go with the code.
[[nodiscard]] std::string_view meaning_of(Reason reason);

/// The name of the rule behind a reason that a policy gives; empty for the other reasons.
[[nodiscard]] std::string_view rule_behind(Reason reason);

/// Consecutive jobs of one queue that stay idle for one reason.
struct Rejection {
  std::uint32_t queue = 0;
  std::uint32_t request = 0;  ///< That of the first of them.
  std::uint32_t matched = 0;  ///< How many jobs of that request come before them.
  std::uint64_t jobs = 0;
  Reason reason = Reason::pool_busy;
  std::string subject{};  ///< The group, submitter, limit, knob or resource that holds them.
  Held held{};
  double limit = 0;
  double cost = 0;          ///< What one more job would use.
  double charge = 0;        ///< What its match would add to `held`, if that is more.
  double least = 0;         ///< The room that its submitter needed to get a turn at all.
  std::string sentence{};   ///< If not empty, it stands in for the reason's usual sentence.
  std::string group{};      ///< Of a cap, whose subject is the resource.
  std::string partition{};  ///< Where the reason holds; empty if it holds in the whole pool.
  match::PartSet suited{};  ///< By PartitionId: those that have a slot which suits the jobs.
};

inline constexpr std::string_view kUndeliveredSentence =
    "a slot was found for the job, but the match did not reach its schedd";

[[nodiscard]] std::string offline_match_sentence(std::string_view slot);

/// For a queue that skips matchmaking.
[[nodiscard]] std::string skipping_sentence(const Queue& queue);

/// Sorts by queue, and then in the order of the jobs.
void sort_by_job(std::vector<Rejection>& rejections);

/// The requests that have jobs in it.
[[nodiscard]] std::span<const ResourceRequest> requests_of(const Rejection& rejection, const Queue& queue);

/// The idle jobs that have one reason.
struct ReasonTally {
  std::uint64_t jobs = 0;
  const Rejection* first = nullptr;
};

/// Of the rejections whose queues `counts` lets through.
[[nodiscard]] std::map<Reason, ReasonTally> tally_reasons(
    std::span<const Rejection> rejections, const std::function<bool(std::uint32_t queue)>& counts);

/// One sentence with the figures, without a full stop.
[[nodiscard]] std::string sentence_of(const Rejection& rejection);

}  // namespace parley::cycle
