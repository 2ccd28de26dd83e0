#include "negotiator/cycle/placement/grants.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace parley::cycle {
namespace {

/// Enough for a startd that rounds to eight cores. More would only keep room from other grants.
constexpr double kMaxSlack = 7;

std::vector<Grant> gathered(std::span<const Match> matches, std::span<const Queue> queues) {
  std::vector<Grant> grants;
  boost::unordered_flat_map<SlotPosition, std::size_t> by_slot;
  for (std::size_t i = 0; i < matches.size(); ++i) {
    const Match& match = matches[i];
    if (!queues[match.queue].takes_grants) continue;
    const std::size_t grant =
        match.shares_claim ? by_slot.try_emplace(match.slot, grants.size()).first->second : grants.size();
    if (grant == grants.size()) grants.emplace_back();
    grants[grant].matches.push_back(i);
  }
  for (Grant& grant : grants)
    std::ranges::sort(grant.matches, {}, [&](std::size_t i) { return std::pair{matches[i].request, i}; });
  return grants;
}

/// Shares out the room that the cycle left under the hard limits, first come first served.
class SlackDealer {
 public:
  explicit SlackDealer(CycleParts& parts) : parts_{parts} {}

  [[nodiscard]] std::optional<double> max_cores(const Grant& grant, std::span<const Match> matches) {
    const Match& first = matches[grant.matches.front()];
    if (!first.shares_claim || !weighs_its_cores(first.slot)) return std::nullopt;
    const SubmitterId submitter = parts_.usage.id_of(parts_.inputs.pool.queues[first.queue].submitter);
    // The last match made has the widest limits: autoregroup has the last turn.
    const GroupId turn = matches[std::ranges::max(grant.matches)].negotiating_group;
    const QuotaLimits::Limits limits = parts_.limits.exact_limits(submitter, turn);
    if (limits.empty()) return std::nullopt;

    double cost = 0;
    for (const std::size_t i : grant.matches) cost += std::max(matches[i].cost, cores_of(matches[i]));
    double slack = std::min(kMaxSlack, parts_.table[first.slot].weight - cost);
    for (const auto& limit : limits)
      slack = std::min(slack, limit.max - limit.used - dealt(limit, submitter));
    slack = std::max(0.0, std::floor(slack));
    for (const auto& limit : limits) dealt(limit, submitter) += slack;
    return cost + slack;
  }

 private:
  /// Only then does a bound on cores hold a limit on weight.
  [[nodiscard]] bool weighs_its_cores(SlotPosition slot) const {
    const SlotTable::Entry& entry = parts_.table[slot];
    return parts_.inputs.settings.weighted_slots && entry.weight == parts_.resources.cores_in(entry.amounts);
  }

  [[nodiscard]] double cores_of(const Match& match) const { return parts_.resources.cores_in(match.amounts); }

  double& dealt(const QuotaLimits::Limit& limit, SubmitterId submitter) {
    return dealt_[{limit.reason, limit.reason == Reason::ceiling ? submitter : limit.group}];
  }

  CycleParts& parts_;
  std::map<std::pair<Reason, std::uint32_t>, double> dealt_;
};

}  // namespace

std::vector<Grant> grants_of(const Plan& plan, CycleParts& parts) {
  std::vector<Grant> grants = gathered(plan.matches, parts.inputs.pool.queues);
  std::set<std::string_view> reserved;
  for (const Reservation& reservation : plan.reservations) reserved.insert(reservation.job.slot);
  SlackDealer dealer{parts};
  for (Grant& grant : grants) {
    grant.max_cores = dealer.max_cores(grant, plan.matches);
    grant.is_backfill = reserved.contains(parts.table.read(plan.matches[grant.matches.front()].slot).name());
  }
  return grants;
}

}  // namespace parley::cycle
