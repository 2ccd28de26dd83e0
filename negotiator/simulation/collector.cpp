#include "negotiator/simulation/collector.hpp"

#include <algorithm>

#include "negotiator/ads/attributes.hpp"

namespace parley::simulation {
namespace {

bool reads_only_totals(const cycle::CycleSettings& settings) {
  return settings.slot_constraint == nullptr && settings.pool_size_constraint == nullptr &&
         settings.partitions.empty() && !settings.needs.empty_pool;
}

/// False only if no job can ever preempt another: by priority, or by a slot's Rank.
bool may_preempt(const cycle::CycleSettings& settings, const Startds& startds) {
  if (!settings.consider_preemption) return false;
  const classad::Expr& by_priority = *settings.rules.may_preempt;
  if (!by_priority.constant || classad::Evaluator{}.evaluate(by_priority, {}).holds()) return true;
  return std::ranges::any_of(startds.machine_indexes(), [&](MachineIndex machine) {
    const classad::Expr* rank = startds.ad_of(machine).find(attr::kRank);
    return rank != nullptr && !rank->constant;
  });
}

}  // namespace

Collector::Collector(Startds& startds, const Model& model)
    : startds_{startds},
      lists_children_{model.settings.preempt_through_parents},
      reads_only_totals_{reads_only_totals(model.settings)},
      may_preempt_{std::ranges::any_of(model.settings.in_force(), [&](const cycle::CycleSettings* each) {
        return may_preempt(*each, startds);
      })} {}

Collector::Likeness Collector::likeness_of(ClaimIndex index) const {
  const Claim& claim = startds_[index];
  return {claim.terms.queue, claim.weight, claim.terms.concurrency_limits,
          startds_.machine(claim.machine).resources, claim.amounts};
}

void Collector::add(ClaimIndex claim) {
  alike_[likeness_of(claim)].insert(claim);
}

void Collector::remove(ClaimIndex claim) {
  const auto found = alike_.find(likeness_of(claim));
  found->second.erase(claim);
  if (found->second.empty()) alike_.erase(found);
}

void Collector::list_slots(bool any_job_is_idle, cycle::Snapshot& snapshot) {
  arena_.clear();
  snapshot.slots.clear();
  sources_.clear();
  positions_.assign(startds_.machine_indexes().size(), std::nullopt);
  const auto list = [&](const cycle::AdvertisedSlot& slot, const Source& source) {
    snapshot.slots.push_back(slot);
    sources_.push_back(source);
  };
  const auto unless = [](bool is_withheld) { return is_withheld ? std::optional{0U} : std::nullopt; };
  const bool offers_claims = may_preempt_ && any_job_is_idle;
  const bool lists_each_claim = offers_claims || !reads_only_totals_;
  for (const MachineIndex machine : startds_.machine_indexes()) {
    const std::vector<ClaimIndex>& claims = startds_.claims_on(machine);
    for (std::size_t i = 0; lists_each_claim && i < claims.size(); ++i) startds_.refresh(claims[i]);
    const bool has_own_ad = claims.empty() || startds_.machine(machine).is_partitionable;
    if (has_own_ad || lists_each_claim) positions_[machine] = cycle::SlotPosition{sources_.size()};
    if (has_own_ad) {
      const bool has_lists = offers_claims && lists_children_ && startds_.machine(machine).lists_children;
      list({has_lists ? with_children(machine) : startds_.ad_of(machine),
            unless(!lists_each_claim && !any_job_is_idle)},
           {machine});
    }
    if (!lists_each_claim) continue;
    for (const ClaimIndex claim : claims)
      list({startds_[claim].ad, unless(!offers_claims || startds_[claim].is_ending)}, {machine, claim});
  }
  if (lists_each_claim) return;
  for (const auto& [likeness, claims] : alike_) {
    const Claim& first = startds_[*claims.begin()];
    list({.ad = first.ad, .claims = 0, .copies = static_cast<std::uint32_t>(claims.size())}, {first.machine});
  }
}

classad::Ad Collector::with_children(MachineIndex machine) {
  const std::vector<ClaimIndex>& claims = startds_.claims_on(machine);
  classad::AdBuilder layer{arena_};
  const auto add = [&](const classad::Name& list, const classad::Name& of_child) {
    const auto items = arena_.array<const classad::Expr*>(claims.size());
    std::ranges::transform(claims, items.begin(),
                           [&](ClaimIndex claim) { return startds_[claim].ad.find(of_child); });
    layer.set(list.spelling(),
              arena_.make<classad::ListExpr>(classad::Expr{.kind = classad::Kind::list}, items));
  };
  add(attr::kChildName, attr::kName);
  add(attr::kChildCurrentRank, classad::Name{"CurrentRank"});
  add(attr::kChildRetirementTimeRemaining, attr::kRetirementTimeRemaining);
  for (const match::Resource& resource : startds_.machine(machine).resources->list)
    add(resource.of_children, resource.name);
  return layer.build(&startds_.ad_of(machine));
}

pool::SlotNaming Collector::names() const {
  return {[this](cycle::SlotPosition slot) { return std::to_string(sources_[slot].machine.value()); },
          [this](const std::string& name) { return positions_[MachineIndex{std::stoul(name)}]; }};
}

}  // namespace parley::simulation
