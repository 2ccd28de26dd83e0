#include "negotiator/cycle/state/matchable_slots.hpp"

#include <algorithm>
#include <map>

#include "negotiator/ads/ad_reader.hpp"
#include "negotiator/ads/attributes.hpp"

namespace parley::cycle {
namespace {

using classad::Ad;
using classad::Value;

// No machine has more cores, and a bad ad must not take matches without end.
constexpr double kMaxClaims = 1 << 20;

}  // namespace

class MatchableSlots::Builder {
 public:
  Builder(MatchableSlots& offers, const PoolView& pool, const CycleSettings& settings,
          const SlotSummary& census, const UsageTracker& standings, std::span<const accounting::Quota> quotas,
          classad::Evaluator& evaluator)
      : offers_{offers},
        pool_{pool},
        settings_{settings},
        census_{census},
        standings_{standings},
        quotas_{quotas},
        evaluator_{evaluator},
        occupant_layers_(standings.size()) {
    classad::AdBuilder common{offers.arena_};
    for (const auto& [name, expression] : settings.match_expressions) common.set(name, *expression);
    match_layer_ = common.build();
    if (settings.slot_weight != nullptr)
      offers.weight_layer_ =
          classad::AdBuilder{offers.arena_}.set("SlotWeight", *settings.slot_weight).build();
    requirements_layer_ =
        classad::AdBuilder{offers.arena_}.set("Requirements", parse("MY.NegotiatorRequirements")).build();
    for (std::size_t i = 0; settings.preempt_through_parents && i < pool.slots.size(); ++i) {
      if (const auto name = AdReader{pool.slots[i].ad, evaluator}.text(attr::kName))
        by_name_.emplace(*name, i);
    }
  }

  match::Slot slot(std::size_t source) {
    const SlotSummary::Entry& entry = census_.entries[source];
    const Ad& ad = with_additions(source);
    match::Slot slot{.ad = ad, .source = source, .occupant = entry.occupant, .weight = entry.weight};
    if (entry.partitionable) {
      const match::Resources& resources = offers_.resources_.of(ad, evaluator_);
      slot.partition(ad, resources, pool_.carve_plain_slots || has_consumption_policy(ad, resources),
                     evaluator_);
      if (settings_.preempt_through_parents) add_children(slot);
    }
    double cores = slot.carved ? AdReader{ad, evaluator_}.number(attr::kCpus).value_or(1) : 1;
    // The cores that are free do not bound how many jobs can take the place of victims.
    if (slot.carved && settings_.policies.preemption == Preemption::cheapest) cores = kMaxClaims;
    slot.claims = pool_.slots[source].claims.value_or(
        cores >= 1 ? static_cast<std::uint32_t>(std::min(cores, kMaxClaims)) : 1);
    return slot;
  }

 private:
  const classad::Expr& parse(std::string_view text) {
    return offers_.expressions_.parse(text, classad::Syntax::new_strings);
  }

  const Ad& with_additions(std::size_t source) {
    const SlotSummary::Entry& entry = census_.entries[source];
    const Ad* ad = &pool_.slots[source].ad;
    const auto add = [&](const Ad& layer) { ad = &offers_.arena_.make<Ad>(layer.over(ad)); };
    if (!settings_.match_expressions.empty()) add(match_layer_);
    if (entry.takes_policy_weight) add(offers_.weight_layer_);
    if (ad->defines(attr::kNegotiatorRequirements)) add(requirements_layer_);
    if (entry.occupant != match::kNobody && settings_.consider_preemption)
      add(occupant_layer(entry.occupant));
    return *ad;
  }

  const Ad& occupant_layer(SubmitterId id) {
    auto& layer = occupant_layers_[id];
    if (layer) return *layer;
    const Submitter& occupant = standings_[id];
    classad::AdBuilder builder{offers_.arena_};
    // With the name in an attribute, one expression serves all occupants, and the index sees one shape.
    builder.set("ParleyOccupant", Value::string(occupant.name))
        .set("RemoteUserPrio", Value::real(static_cast<float>(occupant.priority)))
        .set("RemoteUserFloor", Value::integer(occupant.floor))
        .set("RemoteUserResourcesInUse", parse("ResourcesInUseByUser(MY.ParleyOccupant)"));
    if (settings_.has_groups()) {
      builder.set("RemoteGroup", Value::string(settings_.groups[occupant.group].name))
          .set("RemoteGroupQuota", Value::real(own_quota(settings_.groups, quotas_, occupant.group)))
          .set("RemoteGroupResourcesInUse", parse("ResourcesInUseByUsersGroup(MY.ParleyOccupant)"));
    }
    return layer.emplace(builder.build());
  }

  Value item(const Ad& parent, const classad::Name& list, std::size_t index) {
    const classad::Expr* definition = parent.find(list);
    const auto* items = definition != nullptr ? definition->as<classad::ListExpr>() : nullptr;
    return items != nullptr && index < items->items.size() ? evaluator_.evaluate(*items->items[index], parent)
                                                           : Value{};
  }

  void add_children(match::Slot& parent) {
    for (std::size_t i = 0;; ++i) {
      const auto name = item(parent.ad, attr::kChildName, i).text();
      if (!name) break;
      const auto found = by_name_.find(*name);
      if (found == by_name_.end() ||
          item(parent.ad, attr::kChildRetirementTimeRemaining, i).number().value_or(0) > 0 ||
          item(parent.ad, attr::kChildState, i).text() == "Preempting") {
        continue;
      }
      const std::size_t source = found->second;
      if (!census_.entries[source].in_pool || pool_.slots[source].claims == 0U) continue;
      match::Child child{.source = source,
                         .position = i,
                         .ad = with_additions(source),
                         .occupant = census_.entries[source].occupant,
                         .current_rank = match::as_job_rank(item(parent.ad, attr::kChildCurrentRank, i))};
      for (const match::Resource& resource : parent.resources->list) {
        child.amounts.push_back(item(parent.ad, resource.of_children, i).number().value_or(0));
      }
      parent.children.push_back(std::move(child));
    }
    std::ranges::sort(parent.children, {},
                      [](const match::Child& each) { return std::pair{each.current_rank, each.position}; });
  }

  MatchableSlots& offers_;
  const PoolView& pool_;
  const CycleSettings& settings_;
  const SlotSummary& census_;
  const UsageTracker& standings_;
  std::span<const accounting::Quota> quotas_;
  classad::Evaluator& evaluator_;
  Ad match_layer_;
  Ad requirements_layer_;
  std::vector<std::optional<Ad>> occupant_layers_;
  std::map<std::string, std::size_t, std::less<>> by_name_;
};

MatchableSlots::MatchableSlots(const PoolView& pool, const CycleSettings& settings, const SlotSummary& census,
                               const UsageTracker& standings, std::span<const accounting::Quota> quotas,
                               classad::Evaluator& evaluator) {
  Builder builder{*this, pool, settings, census, standings, quotas, evaluator};
  slots_.reserve(std::ranges::count_if(census.entries, &SlotSummary::Entry::matchable));
  const bool staged = settings.policies.preemption == Preemption::cheapest;
  std::vector<std::size_t> for_the_stage;
  for (std::size_t source = 0; source < pool.slots.size(); ++source) {
    if (!census.entries[source].matchable || pool.slots[source].claims == 0U) continue;
    if (staged && census.entries[source].occupant != match::kNobody) {
      for_the_stage.push_back(source);
    } else {
      slots_.push_back(builder.slot(source));
    }
  }
  ranked_ = slots_.size();
  for (const std::size_t source : for_the_stage) slots_.push_back(builder.slot(source));
  left_ = slots_.size();
}

void MatchableSlots::take(const match::Candidate& match) {
  match::Slot& slot = slots_[match.slot];
  slot.take(match);
  if (slot.claims == 0) --left_;
}

void MatchableSlots::withdraw(match::SlotId claim) {
  if (std::exchange(slots_[claim].claims, 0) > 0) --left_;
}

}  // namespace parley::cycle
