#include "negotiator/cycle/state/resource_caps.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "negotiator/cycle/model/wording.hpp"
#include "negotiator/cycle/state/rounding.hpp"

namespace parley::cycle {

ResourceCaps::ResourceCaps(const CycleInputs& inputs, const SlotTable& table, const UsageTracker& usage,
                           Warnings& warnings)
    : table_{table}, usage_{usage}, binding_(usage.tree().size()) {
  const accounting::GroupTree& tree = usage.tree();
  for (const Cap& cap : inputs.settings.caps) {
    if (const auto resource = table.resources().find(classad::Name{cap.resource})) {
      binding_[cap.group].push_back(caps_.size());
      caps_.push_back({cap.group, *resource, cap.max});
    } else if (table.totals().slots > 0) {
      warnings.add(fmt::format("{}{} names {:.200}, which no slot has", kCapKnobPrefix, tree[cap.group].name,
                               cap.resource));
    }
  }
  if (caps_.empty()) return;
  for (GroupId group = accounting::kRoot + 1; group < tree.size(); ++group)
    std::ranges::copy(binding_[tree[group].parent], std::back_inserter(binding_[group]));
  count_claims();
  count_pending(inputs.pool.pending);
}

void ResourceCaps::count_claims() {
  for (const SlotPosition slot : table_.positions()) {
    const SlotTable::Entry& entry = table_[slot];
    if (entry.charged == match::kNobody) continue;
    for (const CapId id : binding(usage_[entry.charged].group))
      caps_[id].held.total = caps_[id].claimed += entry.amounts[caps_[id].resource] * entry.copies;
  }
}

void ResourceCaps::count_pending(std::span<const PendingClaim> pending) {
  const auto add_pending = [](Count& cap, double amount) {
    cap.held.total += amount;
    cap.held.pending += amount;
  };
  const auto cores = table_.resources().find(attr::kCpus);
  std::set<SlotPosition> counted;
  for (const PendingClaim& claim : pending) {
    counted.insert(claim.slot);
    const Amounts amounts = table_.resources().by_name(claim.amounts);
    for (const CapId id : binding(usage_.tree().group_of(claim.submitter)))
      add_pending(caps_[id], amounts[caps_[id].resource] + (caps_[id].resource == cores ? claim.slack : 0));
  }
  for (const SlotPosition slot : table_.positions()) {
    const SlotTable::Entry& entry = table_[slot];
    if (entry.occupant == entry.charged || entry.occupant == match::kNobody || counted.contains(slot))
      continue;
    for (const CapId id : binding(usage_[entry.occupant].group)) {
      if (!counts_against(caps_[id], entry.charged))
        add_pending(caps_[id], entry.amounts[caps_[id].resource]);
    }
  }
}

bool ResourceCaps::counts_against(const Count& cap, SubmitterId holder) const {
  return holder != match::kNobody && usage_.tree().contains(cap.group, usage_[holder].group);
}

bool ResourceCaps::counts_claim_on(CapId cap, SlotPosition slot) const {
  const auto counts = [&](SlotPosition claim) { return counts_against(caps_[cap], table_[claim].charged); };
  return counts(slot) || (table_[slot].partitionable &&
                          std::ranges::any_of(table_.parents().family_of(slot)->children, counts));
}

double ResourceCaps::gain(const Count& cap, const Amounts& taken,
                          std::span<const SlotPosition> victims) const {
  double amount = taken[cap.resource];
  for (const SlotPosition victim : victims) {
    // The holder of a claimed partitionable slot keeps it when a part is carved off.
    const SlotTable::Entry& entry = table_[victim];
    if (!entry.partitionable && counts_against(cap, entry.charged)) amount -= entry.amounts[cap.resource];
  }
  return std::max(0.0, amount);
}

bool ResourceCaps::is_passed(CapId cap, const Amounts& taken, std::span<const SlotPosition> victims) const {
  const Count& count = caps_[cap];
  return taken[count.resource] > 0 && clearly_less(count.max, count.held.total + gain(count, taken, victims));
}

std::optional<ResourceCaps::CapId> ResourceCaps::first_passed(GroupId group, const Amounts& taken,
                                                              std::span<const SlotPosition> victims) const {
  const auto caps = binding(group);
  const auto found = std::ranges::find_if(caps, [&](CapId cap) { return is_passed(cap, taken, victims); });
  return found != caps.end() ? std::optional{*found} : std::nullopt;
}

Rejection ResourceCaps::refusal_by(CapId cap, const Amounts& taken) const {
  const Count& count = caps_[cap];
  return {.reason = Reason::resource_cap,
          .subject = std::string{table_.resources().list()[count.resource].name.spelling()},
          .held = count.held,
          .limit = count.max,
          .cost = taken[count.resource],
          .group = usage_.tree()[count.group].name};
}

void ResourceCaps::add_match(GroupId group, const Amounts& taken, std::span<const SlotPosition> victims) {
  for (const CapId id : binding(group)) {
    const double amount = gain(caps_[id], taken, victims);
    caps_[id].held.total += amount;
    caps_[id].held.matched += amount;
  }
}

void ResourceCaps::add_reservation(GroupId group, const Amounts& kept, double times) {
  for (const CapId id : binding(group)) {
    caps_[id].held.total += kept[caps_[id].resource] * times;
    caps_[id].held.reserved += kept[caps_[id].resource] * times;
    if (times < 0) ++easings_;
  }
}

std::vector<PassedLimit> ResourceCaps::passed_by_claims() const {
  std::vector<PassedLimit> passed;
  for (const Count& cap : caps_) {
    if (clearly_less(cap.max, cap.claimed))
      passed.push_back(
          {cap.group, "its cap of " + amount_text(table_.resources().name(cap.resource), cap.max)});
  }
  return passed;
}

}  // namespace parley::cycle
