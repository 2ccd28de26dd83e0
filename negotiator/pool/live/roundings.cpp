#include "negotiator/pool/live/roundings.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "negotiator/ads/job_ad.hpp"
#include "negotiator/pool/live/pending_matches.hpp"

namespace parley::pool {
namespace {

using JobNumber = std::pair<std::int64_t, std::int32_t>;

/// A startd's settings can change.
constexpr std::chrono::minutes kMemory{10};
/// The others come up again.
constexpr std::size_t kMaxJobsAskedAbout = 100;

}  // namespace

std::vector<Roundings::Trial> Roundings::take_suspects(const cycle::Snapshot& snapshot,
                                                       const LiveSlots& slots, Time now) {
  if (trials_.empty()) return {};
  std::set<std::pair<std::string_view, JobNumber>> idle;
  for (const cycle::Queue& queue : snapshot.queues) {
    for (const cycle::ResourceRequest& request : queue.requests)
      idle.emplace(queue.schedd, JobNumber{request.cluster, request.proc});
  }
  std::vector<Trial> suspects;
  std::erase_if(trials_, [&](const Trial& trial) {
    const auto slot = find_slot(slots, trial.slot);
    if (!slot || now - trial.made > kMemory) return true;
    if (snapshot.slots[*slot].claims == 0U) return false;
    const bool was_claimed =
        std::ranges::count(slots[*slot].claim_ids, trial.claim_digest, claim_digest) == 0;
    if (was_claimed && idle.contains({trial.queue.schedd, trial.job})) suspects.push_back(trial);
    return true;
  });
  return suspects;
}

cedar::Task<> Roundings::examine(Connection connection, const ScheddLink& link,
                                 std::span<const Trial> suspects, Time now) {
  if (link.sessions.empty()) co_return;
  const LiveSubmitter& any = *link.sessions.front().submitter;
  std::map<JobNumber, std::string> has_not_started;
  for (const Trial& trial : suspects) {
    if (trial.queue.schedd != any.schedd_name || has_not_started.size() >= kMaxJobsAskedAbout) continue;
    const auto age = std::chrono::ceil<std::chrono::seconds>(now - trial.made).count();
    has_not_started.try_emplace(
        trial.job,
        fmt::format("ClusterId == {} && ProcId == {} && (JobCurrentStartDate ?: 0) < time() - {} - 1",
                    trial.job.first, trial.job.second, age));
  }
  if (has_not_started.empty()) co_return;

  std::string requirements = "false";
  for (const auto& [job, test] : has_not_started) requirements += " || " + test;
  classad::Evaluator evaluator;
  const TakeJob take = [&](const WireAd& wire) {
    const JobAd job{wire.ad, evaluator};
    for (const Trial& trial : suspects) {
      if (trial.queue.schedd != any.schedd_name || job.integer(attr::kClusterId) != trial.job.first ||
          job.integer(attr::kProcId) != trial.job.second) {
        continue;
      }
      learn(trial, now);
      connection.warnings.push_back(fmt::format(
          "a claim on {} started no job; its startd may round a request for {:g} cores up, past a hard limit",
          trial.slot, trial.requested_cores));
    }
  };
  const std::string projection = "ClusterId ProcId";
  co_await link.ask_about_jobs(requirements, projection, take);
}

// The cost at most doubles, in case the claim failed for another reason.
void Roundings::learn(const Trial& trial, Time now) {
  known_.insert_or_assign({trial.queue, trial.slot, trial.requested_cores},
                          Known{std::min(trial.max_cores + 1, 2 * std::max(1.0, trial.cost)), now});
}

void Roundings::enter_in(cycle::Snapshot& snapshot, const LiveSlots& slots, Time now) {
  std::erase_if(known_, [&](const auto& entry) { return now - entry.second.learnt > kMemory; });
  if (known_.empty()) return;
  const auto positions = queues_wanting_grants(snapshot.queues);
  for (const auto& [key, known] : known_) {
    const auto& [name, slot_name, cores] = key;
    const auto queue = positions.find(name);
    const auto slot = find_slot(slots, slot_name);
    if (slot && queue != positions.end())
      snapshot.queues[queue->second].rounded_costs[{*slot, cores}] = known.cost;
  }
}

}  // namespace parley::pool
