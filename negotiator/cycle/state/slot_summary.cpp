#include "negotiator/cycle/state/slot_summary.hpp"

#include "negotiator/ads/ad_reader.hpp"
#include "negotiator/ads/attributes.hpp"

namespace parley::cycle {
namespace {

using classad::Ad;
using classad::Value;

class Surveyor {
 public:
  Surveyor(const PoolView& pool, const CycleSettings& settings, const PoolResources& resources,
           UsageTracker& standings, classad::Evaluator& evaluator)
      : settings_{settings},
        resources_{resources},
        standings_{standings},
        evaluator_{evaluator},
        future_{settings.environment(pool.now + settings.shutdown_threshold)},
        future_clock_{classad::AdBuilder{arena_}
                          .set("MyCurrentTime", Value::integer(pool.now + settings.shutdown_threshold))
                          .build()} {}

  void add(const Ad& ad, SlotSummary& census) {
    SlotSummary::Entry& entry = census.entries.emplace_back();
    const AdReader slot{ad, evaluator_};
    entry.in_pool = slot.passes(settings_.slot_constraint);
    if (!entry.in_pool) return;
    entry.partitionable = slot.holds(attr::kPartitionableSlot);
    weigh(ad, entry);

    ++census.slots;
    census.least_weight = std::min(census.least_weight, entry.weight);
    if (slot.passes(settings_.pool_size_constraint)) {
      census.pool_weight += entry.weight;
      const bool by_cores = entry.partitionable && !settings_.weighted_slots;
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
  void weigh(const Ad& ad, SlotSummary::Entry& entry) {
    auto weight =
        settings_.force_slot_weight ? std::nullopt : AdReader{ad, evaluator_}.number(attr::kSlotWeight);
    entry.takes_policy_weight = !weight && settings_.slot_weight != nullptr;
    if (entry.takes_policy_weight) weight = evaluator_.evaluate(*settings_.slot_weight, ad).number();
    const bool usable = settings_.weighted_slots && weight && *weight >= 0 && std::isfinite(*weight);
    entry.weight = usable ? *weight : 1;
  }

  void note_holders(const AdReader& slot, bool claimed, SlotSummary::Entry& entry) {
    const auto id_of = [&](std::optional<std::string_view> name) {
      return name && !name->empty() ? standings_.id_of(*name) : match::kNobody;
    };
    const SubmitterId holder = id_of(slot.first_text({attr::kAccountingGroup, attr::kRemoteUser}));
    const SubmitterId successor =
        id_of(slot.first_text({attr::kPreemptingAccountingGroup, attr::kPreemptingUser}));
    entry.occupant = successor != match::kNobody ? successor : holder;
    if (!claimed || holder == match::kNobody) return;
    if (settings_.discount_suspended && ascii::iequals(slot.text(attr::kActivity).value_or(""), "Suspended"))
      return;
    entry.charged = holder;
  }

  [[nodiscard]] bool may_be_matched(const AdReader& slot, bool claimed,
                                    const SlotSummary::Entry& entry) const {
    if (claimed && entry.partitionable) {
      if (slot.number(attr::kWantMatching) == 0.0) return false;
      if (!settings_.match_working_cm_slots && slot.text(attr::kWorkingCm)) return false;
    }
    if (!settings_.consider_preemption) return !claimed || entry.partitionable;
    if (settings_.preempt_through_parents && slot.holds(attr::kDynamicSlot) &&
        slot.holds(attr::kPslotRollupInformation))
      return false;
    return settings_.early_preemption || slot.number(attr::kRetirementTimeRemaining).value_or(0) <= 0;
  }

  bool shuts_down_soon(const Ad& ad) {
    return settings_.shutdown_threshold > 0 &&
           future_.attribute(attr::kDaemonShutdown, future_clock_.over(&ad)).holds();
  }

  const CycleSettings& settings_;
  const PoolResources& resources_;
  UsageTracker& standings_;
  classad::Evaluator& evaluator_;
  classad::Arena arena_;
  classad::Evaluator future_;
  Ad future_clock_;
};

}  // namespace

SlotSummary take_census(const PoolView& pool, const CycleSettings& settings, const PoolResources& resources,
                        UsageTracker& standings, classad::Evaluator& evaluator) {
  SlotSummary census{.totals = resources.nothing()};
  standings.start(resources.nothing());
  census.entries.reserve(pool.slots.size());
  Surveyor surveyor{pool, settings, resources, standings, evaluator};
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
