#include "negotiator/cycle/state/slot_table.hpp"

#include <fmt/core.h>

#include "accounting/ledger/holding.hpp"
#include "negotiator/cycle/model/slot_weight.hpp"
#include "negotiator/cycle/state/shutdown_forecast.hpp"

namespace parley::cycle {

/// Makes the entry of one slot after another.
class SlotTable::Reader {
 public:
  Reader(SlotTable& table, UsageTracker& usage, Warnings& warnings)
      : table_{table},
        settings_{table.settings_},
        usage_{usage},
        warnings_{warnings},
        shutdowns_{settings_, table.pool_, warnings} {}

  void add(const AdvertisedSlot& advertised) {
    const classad::Ad& ad = advertised.ad;
    Entry& entry = table_.entries_.emplace_back();
    const std::uint32_t copies = entry.copies = advertised.copies;
    const SlotAd slot{ad, table_.evaluator_};
    entry.in_pool = slot.passes(settings_.slot_constraint);
    if (!entry.in_pool) {
      entry.amounts = table_.resources_.nothing();
      return;
    }
    entry.partitionable = slot.is_partitionable();
    weigh(ad, entry);

    Totals& totals = table_.totals_;
    totals.slots += copies;
    totals.least_weight = std::min(totals.least_weight, entry.weight);
    if (slot.passes(settings_.pool_size_constraint)) {
      totals.weight += entry.weight * copies;
      const bool by_cores = entry.partitionable && !settings_.weighted_slots;
      totals.for_quotas += (by_cores ? usable(slot.number(attr::kCpus), slot) : entry.weight) * copies;
    }
    for (const auto& name : {attr::kConcurrencyLimits, attr::kPreemptingConcurrencyLimits}) {
      const auto limits = slot.text(name);
      for (std::uint32_t i = 0; limits && i < copies; ++i) usage_.add_concurrency_limits(*limits, nullptr);
    }

    const bool claimed = slot.is_claimed();
    note_holders(slot, claimed, entry);
    entry.amounts = table_.resources_.of_slot(ad, table_.evaluator_);
    cycle::add(totals.amounts, entry.amounts, copies);
    if (entry.charged != match::kNobody)
      usage_.add_claimed_slot(entry.charged, {entry.weight, entry.amounts}, copies);
    entry.shuts_down_soon = shutdowns_.shuts_down_soon(ad);
    entry.matchable = may_be_matched(slot, claimed, entry) && !entry.shuts_down_soon;
    if (entry.matchable) ++totals.matchable_slots;
  }

  void add(const PendingClaim& claim) {
    const SubmitterId submitter = usage_.id_of(claim.submitter);
    const Amounts amounts = table_.resources_.by_name(claim.amounts);
    const double weight = table_.has_own_weight() ? own_weight_of(claim, amounts) : claim.weight;
    // The slack is in cores.
    const double slack = weight == claim.weight ? claim.slack : 0;
    usage_.add_use(submitter, {weight, amounts});
    usage_.add_reservation(submitter, {slack, table_.resources_.nothing()});
    usage_.note(submitter, {.pending = weight, .slack = slack});
    usage_.add_concurrency_limits(claim.concurrency_limits, &Held::pending);
  }

 private:
  [[nodiscard]] double own_weight_of(const PendingClaim& claim, const Amounts& amounts) const {
    const Entry& entry = table_[claim.slot];
    const classad::Ad& ad = table_.ad(claim.slot);
    const classad::Expr* weight =
        entry.takes_configured_weight ? settings_.slot_weight : ad.find(attr::kSlotWeight);
    if (!settings_.weighted_slots || !entry.partitionable || weight == nullptr) return entry.weight;
    return table_.resources_.weigh(*weight, amounts, ad, table_.evaluator_).value_or(1);
  }

  void weigh(const classad::Ad& ad, Entry& entry) const {
    const auto [weight, is_configured] = stated_weight(ad, settings_, table_.evaluator_);
    entry.takes_configured_weight = is_configured;
    entry.weight = usable(weight, SlotAd{ad, table_.evaluator_});
  }

  [[nodiscard]] double usable(std::optional<double> weight, const SlotAd& slot) const {
    if (weight > accounting::kMaxWeight) {
      warnings_.add(fmt::format("slot {:.200} claims a weight of {:g}, which is over {:g}, so it weighs 1",
                                slot.name(), *weight, accounting::kMaxWeight));
    }
    return weight && accounting::is_usable_weight(*weight) ? *weight : 1;
  }

  void note_holders(const SlotAd& slot, bool claimed, Entry& entry) {
    const auto id_of = [&](std::optional<std::string_view> name) {
      return name && !name->empty() ? usage_.id_of(*name) : match::kNobody;
    };
    const SubmitterId holder = id_of(slot.holder());
    const SubmitterId successor = id_of(slot.successor());
    entry.occupant = successor != match::kNobody ? successor : holder;
    if (!claimed || holder == match::kNobody) return;
    if (settings_.discount_suspended && ascii::iequals(slot.text(attr::kActivity).value_or(""), "Suspended"))
      return;
    entry.charged = holder;
  }

  [[nodiscard]] bool may_be_matched(const SlotAd& slot, bool claimed, const Entry& entry) const {
    if (claimed && entry.partitionable) {
      if (slot.number(attr::kWantMatching) == 0.0) return false;
      if (!settings_.match_working_cm_slots && slot.text(attr::kWorkingCm)) return false;
    }
    if (!settings_.consider_preemption) return !claimed || entry.partitionable;
    if (settings_.preempt_through_parents && slot.is_dynamic() && slot.holds(attr::kPslotRollupInformation))
      return false;
    return settings_.early_preemption || slot.number(attr::kRetirementTimeRemaining).value_or(0) <= 0;
  }

  SlotTable& table_;
  const CycleSettings& settings_;
  UsageTracker& usage_;
  Warnings& warnings_;
  ShutdownForecast shutdowns_;
};

SlotTable::SlotTable(const CycleInputs& inputs, const PoolResources& resources, UsageTracker& usage,
                     classad::Evaluator& evaluator, Warnings& warnings)
    : pool_{inputs.pool},
      settings_{inputs.settings},
      resources_{resources},
      evaluator_{evaluator},
      part_{inputs.part},
      blank_{.amounts = resources.nothing()},
      totals_{.amounts = resources.nothing()} {
  if (part_ != nullptr) {
    positions_ = part_->seating.slots[part_->id];
  } else {
    std::ranges::copy(pool_.slots.indexes(), std::back_inserter(positions_));
  }
  entries_.reserve(positions_.size());
  Reader reader{*this, usage, warnings};
  for (std::size_t i = 0; i < positions_.size(); ++i) {
    if (const std::size_t ahead = i + classad::Ad::kPrefetchAhead; ahead < positions_.size())
      ad(positions_[ahead]).prefetch();
    reader.add(pool_.slots[positions_[i]]);
  }
  for (const PendingClaim& claim : pool_.pending) {
    if (has(claim.slot)) reader.add(claim);
  }
  dominant_share_ = {resources, totals_.amounts, settings_.needs.share_resources};
}

std::optional<Reason> SlotTable::absence(SlotPosition slot) const {
  if (!(*this)[slot].in_pool) return Reason::slot_constraint;
  if ((*this)[slot].shuts_down_soon) return Reason::shutting_down;
  if (read(slot).is_offline()) return Reason::offline;
  return read(slot).is_draining() ? std::optional{Reason::draining} : std::nullopt;
}

const SlotParents& SlotTable::parents() const {
  if (part_ != nullptr) return part_->seating.parents;
  return parents_ ? *parents_ : parents_.emplace(pool_.slots, evaluator_);
}

void SlotTable::charge(const Match& match, SubmitterId submitter, UsageTracker& usage) const {
  for (const SlotPosition victim : match.preempted_slots()) {
    const Entry& lost = (*this)[victim];
    const bool is_child = victim != match.slot;
    // The holder of a claimed partitionable slot keeps it when a part is carved off.
    if (lost.charged == match::kNobody || (!is_child && match.carved)) continue;
    const bool still_charged =
        is_child && settings_.in_force(match.partition).needs.charges_preempted_children;
    usage.add_use(lost.charged, {still_charged ? 0 : lost.weight, lost.amounts}, -1);
  }
  // A match with all of a claimed partitionable slot takes over the charge for it.
  if (const Entry& slot = (*this)[match.slot];
      slot.charged != match::kNobody && !match.carved && match.preempted_slots().empty())
    usage.add_use(slot.charged, {slot.weight, resources_.nothing()}, -1);
  usage.add_use(submitter, {part_ != nullptr ? match.cost_in_partition : match.cost, match.amounts});
}

}  // namespace parley::cycle
