#include "negotiator/cycle/census.hpp"

#include "negotiator/cycle/ad_reader.hpp"
#include "negotiator/match/attributes.hpp"

namespace parley::cycle {
namespace {

using classad::Ad;
using classad::Value;

class Surveyor {
 public:
  Surveyor(const PoolView& pool, const Policy& policy, const PoolResources& resources, Standings& standings,
           classad::Evaluator& evaluator)
      : policy_{policy},
        resources_{resources},
        standings_{standings},
        evaluator_{evaluator},
        future_{policy.environment(pool.now + policy.shutdown_threshold)},
        future_clock_{classad::AdBuilder{arena_}
                          .set("MyCurrentTime", Value::integer(pool.now + policy.shutdown_threshold))
                          .build()} {}

  void add(const Ad& ad, Census& census) {
    Census::Entry& entry = census.entries.emplace_back();
    const AdReader slot{ad, evaluator_};
    entry.in_pool = slot.passes(policy_.slot_constraint);
    if (!entry.in_pool) return;
    entry.partitionable = slot.holds(attr::kPartitionableSlot);
    weigh(ad, entry);

    ++census.slots;
    census.least_weight = std::min(census.least_weight, entry.weight);
    if (slot.passes(policy_.pool_size_constraint)) {
      census.pool_weight += entry.weight;
      const bool by_cores = entry.partitionable && !policy_.weighted_slots;
      census.quota_pool += by_cores ? slot.number(attr::kCpus).value_or(1) : entry.weight;
    }
    for (const auto& name : {attr::kConcurrencyLimits, attr::kPreemptingConcurrencyLimits}) {
      if (const auto limits = slot.text(name)) census.concurrency.add(parse_limits(*limits));
    }

    const auto state = slot.text(attr::kState).value_or("");
    const bool claimed = ascii::iequals(state, "Claimed") || ascii::iequals(state, "Preempting");
    note_holders(slot, claimed, entry);
    entry.amounts = resources_.of_slot(ad);
    cycle::add(census.totals, entry.amounts);
    if (entry.charged != match::kNobody)
      standings_.add_claimed_slot(entry.charged, {entry.weight, entry.amounts});
    entry.matchable = may_be_matched(slot, claimed, entry) && !shuts_down_soon(ad);
  }

 private:
  void weigh(const Ad& ad, Census::Entry& entry) {
    auto weight =
        policy_.force_slot_weight ? std::nullopt : AdReader{ad, evaluator_}.number(attr::kSlotWeight);
    entry.takes_policy_weight = !weight && policy_.slot_weight != nullptr;
    if (entry.takes_policy_weight) weight = evaluator_.evaluate(*policy_.slot_weight, ad).number();
    const bool usable = policy_.weighted_slots && weight && *weight >= 0 && std::isfinite(*weight);
    entry.weight = usable ? *weight : 1;
  }

  void note_holders(const AdReader& slot, bool claimed, Census::Entry& entry) {
    const auto id_of = [&](std::optional<std::string_view> name) {
      return name && !name->empty() ? standings_.id_of(*name) : match::kNobody;
    };
    const SubmitterId holder = id_of(slot.first_text({attr::kAccountingGroup, attr::kRemoteUser}));
    const SubmitterId successor =
        id_of(slot.first_text({attr::kPreemptingAccountingGroup, attr::kPreemptingUser}));
    entry.occupant = successor != match::kNobody ? successor : holder;
    if (!claimed || holder == match::kNobody) return;
    if (policy_.discount_suspended && ascii::iequals(slot.text(attr::kActivity).value_or(""), "Suspended"))
      return;
    entry.charged = holder;
  }

  [[nodiscard]] bool may_be_matched(const AdReader& slot, bool claimed, const Census::Entry& entry) const {
    if (claimed && entry.partitionable) {
      if (slot.number(attr::kWantMatching) == 0.0) return false;
      if (!policy_.match_working_cm_slots && slot.text(attr::kWorkingCm)) return false;
    }
    if (!policy_.consider_preemption) return !claimed || entry.partitionable;
    if (policy_.preempt_through_parents && slot.holds(attr::kDynamicSlot) &&
        slot.holds(attr::kPslotRollupInformation))
      return false;
    return policy_.early_preemption || slot.number(attr::kRetirementTimeRemaining).value_or(0) <= 0;
  }

  bool shuts_down_soon(const Ad& ad) {
    return policy_.shutdown_threshold > 0 &&
           future_.attribute(attr::kDaemonShutdown, future_clock_.over(&ad)).holds();
  }

  const Policy& policy_;
  const PoolResources& resources_;
  Standings& standings_;
  classad::Evaluator& evaluator_;
  classad::Arena arena_;
  classad::Evaluator future_;
  Ad future_clock_;
};

}  // namespace

Census take_census(const PoolView& pool, const Policy& policy, const PoolResources& resources,
                   Standings& standings, classad::Evaluator& evaluator) {
  Census census{.totals = resources.nothing()};
  standings.start(resources.nothing());
  census.entries.reserve(pool.slots.size());
  Surveyor surveyor{pool, policy, resources, standings, evaluator};
  for (const AdvertisedSlot& slot : pool.slots) surveyor.add(slot.ad, census);
  for (const PendingClaim& claim : pool.pending) {
    Load load{claim.weight, resources.nothing()};
    for (std::size_t i = 0; i < load.amounts.size(); ++i) {
      if (const auto found = claim.amounts.find(resources.name(i)); found != claim.amounts.end())
        load.amounts[i] = found->second;
    }
    standings.add_use(standings.id_of(claim.submitter), load);
    census.concurrency.add(parse_limits(claim.concurrency_limits));
  }
  return census;
}

}  // namespace parley::cycle
