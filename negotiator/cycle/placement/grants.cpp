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
    if (!first.shares_claim || !weighs_its_cores(parts_, first.slot)) return std::nullopt;
    // The last match made has the widest limits: autoregroup has the last turn.
    const std::vector<Bound> bounds = bounds_on(matches[std::ranges::max(grant.matches)]);
    if (bounds.empty()) return std::nullopt;

    double cost = 0;
    for (const std::size_t i : grant.matches) cost += std::max(matches[i].cost, cores_of(matches[i]));
    double slack = std::min(kMaxSlack, parts_.table[first.slot].weight - cost);
    for (const Bound& bound : bounds) slack = std::min(slack, bound.room - dealt_[bound.limit]);
    slack = std::max(0.0, std::floor(slack));
    for (const Bound& bound : bounds) dealt_[bound.limit] += slack;
    return cost + slack;
  }

 private:
  /// Its kind, its partition, and the group, submitter or cap.
  using LimitId = std::tuple<Reason, PartitionId, std::size_t>;

  /// A limit that counts cores.
  struct Bound {
    LimitId limit;
    double room;
  };

  [[nodiscard]] std::vector<Bound> bounds_on(const Match& match) const {
    std::vector<Bound> bounds;
    const std::string& name = parts_.inputs.pool.queues[match.queue].submitter;
    const SubmitterId submitter = parts_.usage.id_of(name);
    if (const auto ceiling = parts_.limits.ceiling(submitter))
      bounds.push_back({{Reason::ceiling, 0, submitter}, ceiling->max - ceiling->used});
    for (const ResourceCaps::CapId cap : parts_.caps.binding(match.group)) {
      if (parts_.caps.resource_of(cap) == parts_.resources.find(attr::kCpus))
        bounds.push_back({{Reason::resource_cap, 0, cap}, parts_.caps.room_under(cap)});
    }
    CycleParts& own = *parts_.in_force()[match.partition];
    if (!weighs_its_cores(own, match.slot)) return bounds;
    for (const auto& limit : own.limits.exact_limits(own.usage.id_of(name), match.negotiating_group)) {
      if (limit.reason == Reason::group_quota)
        bounds.push_back({{limit.reason, match.partition, limit.group}, limit.max - limit.used});
    }
    return bounds;
  }

  /// Only then does a bound on cores hold a limit on weight.
  [[nodiscard]] static bool weighs_its_cores(const CycleParts& parts, SlotPosition slot) {
    const SlotTable::Entry& entry = parts.table[slot];
    return parts.inputs.settings.weighted_slots && entry.weight == parts.resources.cores_in(entry.amounts);
  }

  [[nodiscard]] double cores_of(const Match& match) const { return parts_.resources.cores_in(match.amounts); }

  CycleParts& parts_;
  std::map<LimitId, double> dealt_;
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
