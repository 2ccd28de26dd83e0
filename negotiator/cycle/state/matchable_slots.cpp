#include "negotiator/cycle/state/matchable_slots.hpp"

#include <algorithm>
#include <cassert>
#include <map>
#include <utility>

#include "negotiator/cycle/model/attributes_used.hpp"
#include "negotiator/match/dependencies.hpp"

namespace parley::cycle {

using classad::Ad;
using classad::Value;

namespace {

bool has_idle_jobs(std::span<const Queue> queues, bool under_grants) {
  return std::ranges::any_of(queues, [&](const Queue& queue) {
    return queue.takes_grants == under_grants && !queue.requests.empty();
  });
}

/// A pool without queues is one on which explanations try the jobs of any schedd.
bool may_lack_a_family(std::span<const Queue> queues) {
  return queues.empty() || std::ranges::any_of(queues, [](const Queue& queue) {
           return queue.families != AddressFamilies::both;
         });
}

}  // namespace

class MatchableSlots::Builder {
 public:
  Builder(MatchableSlots& result, const PoolView& pool, const UsageTracker& usage, const QuotaLimits& limits)
      : result_{result},
        pool_{pool},
        settings_{result.settings_},
        table_{result.table_},
        usage_{usage},
        limits_{limits},
        evaluator_{result.evaluator_},
        occupant_layers_(usage.size()),
        families_matter_{may_lack_a_family(pool.queues)} {
    classad::AdBuilder common{result.arena_};
    for (const auto& [name, expression] : settings_.match_expressions) common.set(name, *expression);
    match_layer_ = common.build();
    requirements_layer_ =
        classad::AdBuilder{result.arena_}.set("Requirements", parse("MY.NegotiatorRequirements")).build();
    if (!settings_.preempt_through_parents) return;
    for (const SlotPosition slot : table_.positions()) {
      if (const auto name = table_.read(slot).text(attr::kName)) by_name_.emplace(*name, slot);
    }
  }

  match::Slot slot(SlotPosition source, bool by_grant) {
    // No machine has more cores, and a bad ad must not take matches without end.
    constexpr double kMaxClaims = 1 << 20;

    const SlotTable::Entry& entry = table_[source];
    const Ad& ad = with_additions(source);
    // Without preemption, HTCondor offers what is left of a claimed partitionable slot as if it were idle.
    const SubmitterId occupant = settings_.consider_preemption ? entry.occupant : match::kNobody;
    match::Slot slot{.ad = ad, .source = source, .occupant = occupant, .weight = entry.weight};
    slot.audience = audience_of(source);
    result_.audiences_.add(slot.audience);
    bool takes_one_match = false;
    if (entry.partitionable) {
      const match::Resources& resources = result_.catalog_->of(ad, evaluator_);
      const bool has_policy = !pool_.carve_plain_slots && has_consumption_policy(ad, resources);
      slot.partition(ad, resources, pool_.carve_plain_slots || has_policy || by_grant, evaluator_);
      slot.by_grant = by_grant && !has_policy;
      // One match wakes the machine, and each further one would keep a job from those that are awake.
      takes_one_match = table_.read(source).is_offline() && !has_consumption_policy(ad, resources);
      if (slot.by_grant && !takes_one_match) slot.first_call = pool_.slots[source].first_call;
      if (settings_.preempt_through_parents) add_children(slot);
    }
    double cores = slot.carved ? SlotAd{ad, evaluator_}.number(attr::kCpus).value_or(1) : 1;
    // The cores that are free do not bound how many jobs can take the place of victims.
    if (slot.carved && settings_.needs.preemption_stage) cores = kMaxClaims;
    slot.claims =
        cores >= 1 && !takes_one_match ? static_cast<std::uint32_t>(std::min(cores, kMaxClaims)) : 1;
    if (!slot.by_grant) slot.claims = pool_.slots[source].claims.value_or(slot.claims);
    return slot;
  }

 private:
  const classad::Expr& parse(std::string_view text) {
    return result_.expressions_->parse(text, classad::Syntax::new_strings);
  }

  match::Audience audience_of(SlotPosition source) {
    const SlotAd slot = table_.read(source);
    match::Audience audience;
    if (families_matter_) audience.families = families_of(slot.text(attr::kMyAddress).value_or(""));
    if (const auto claimant =
            table_[source].partitionable ? slot.text(attr::kRemoteScheddName) : std::nullopt)
      audience.claimant = result_.arena_.copy(*claimant);
    return audience;
  }

  const Ad& with_additions(SlotPosition source) {
    const SlotTable::Entry& entry = table_[source];
    const Ad* ad = &table_.ad(source);
    const auto add = [&](const Ad& layer) { ad = &result_.arena_.make<Ad>(layer.over(ad)); };
    if (!settings_.match_expressions.empty()) add(match_layer_);
    if (entry.takes_configured_weight) add(result_.weight_layer_);
    if (ad->defines(attr::kNegotiatorRequirements)) add(requirements_layer_);
    if (entry.occupant != match::kNobody && settings_.consider_preemption)
      add(occupant_layer(entry.occupant));
    return *ad;
  }

  const Ad& occupant_layer(SubmitterId id) {
    auto& layer = occupant_layers_[id];
    if (layer) return *layer;
    const Submitter& occupant = usage_[id];
    classad::AdBuilder builder{result_.arena_};
    using Added = AddedToClaimedSlot;
    const auto set = [&](Added::Position position, const auto& definition) {
      builder.set(kAddedToClaimedSlots[position].spelling(), definition);
    };
    // With the name in an attribute, one expression serves all occupants, and the index sees one shape.
    builder.set("ParleyOccupant", Value::string(occupant.name));
    // HTCondor passes this priority through a float.
    set(Added::priority, Value::real(static_cast<float>(occupant.priority)));
    set(Added::floor, Value::integer(occupant.floor));
    set(Added::use, parse("ResourcesInUseByUser(MY.ParleyOccupant)"));
    if (settings_.has_groups()) {
      set(Added::group, Value::string(settings_.groups[occupant.group].name));
      set(Added::group_quota, Value::real(limits_.own_quota(occupant.group)));
      set(Added::group_use, parse("ResourcesInUseByUsersGroup(MY.ParleyOccupant)"));
    }
    return layer.emplace(builder.build());
  }

  Value item(const Ad& parent, const classad::Name& list, std::size_t index) {
    const classad::Expr* definition = parent.find(list);
    const auto* items = definition != nullptr ? definition->as<classad::ListExpr>() : nullptr;
    return items != nullptr && index < items->items.size() ? evaluator_.evaluate(*items->items[index], parent)
                                                           : Value{};
  }

  // Under ALLOW_PSLOT_PREEMPTION, HTCondor goes by the parent's Child* lists and not by the children's own
  // ads. The two can be of different ages, so SlotParents, which goes by the latter, would decide otherwise.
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
      const SlotPosition source = found->second;
      if (!table_[source].in_pool || pool_.slots[source].claims == 0U) continue;
      match::Child child{.source = source,
                         .position = i,
                         .ad = with_additions(source),
                         .occupant = table_[source].occupant,
                         .current_rank = match::as_job_rank(item(parent.ad, attr::kChildCurrentRank, i))};
      for (const match::Resource& resource : parent.resources->list) {
        child.amounts.push_back(item(parent.ad, resource.of_children, i).number().value_or(0));
      }
      parent.children.push_back(std::move(child));
    }
    std::ranges::sort(parent.children, {},
                      [](const match::Child& each) { return std::pair{each.current_rank, each.position}; });
  }

  MatchableSlots& result_;
  const PoolView& pool_;
  const CycleSettings& settings_;
  const SlotTable& table_;
  const UsageTracker& usage_;
  const QuotaLimits& limits_;
  classad::Evaluator& evaluator_;
  Ad match_layer_;
  Ad requirements_layer_;
  std::vector<std::optional<Ad>> occupant_layers_;
  bool families_matter_;
  std::map<std::string, SlotPosition, std::less<>> by_name_;
};

MatchableSlots::MatchableSlots(const CycleInputs& inputs, const SlotTable& table, const UsageTracker& usage,
                               const QuotaLimits& limits, classad::Evaluator& evaluator,
                               const MatchableSlots* whole)
    : settings_{inputs.settings},
      table_{table},
      evaluator_{evaluator},
      carves_by_grant_{!inputs.pool.carve_plain_slots && has_idle_jobs(inputs.pool.queues, true)},
      carves_all_{inputs.pool.carve_plain_slots},
      expressions_{whole != nullptr ? whole->expressions_ : std::make_shared<classad::ExprPool>()},
      catalog_{whole != nullptr ? whole->catalog_ : std::make_shared<match::ResourceCatalog>()},
      scales_{settings_.rules, evaluator} {
  if (settings_.slot_weight != nullptr)
    weight_layer_ =
        classad::AdBuilder{arena_}.set(attr::kSlotWeight.spelling(), *settings_.slot_weight).build();

  std::vector<SlotPosition> ranked;
  std::vector<SlotPosition> unranked;
  for (const SlotPosition slot : table.positions()) {
    if (!table[slot].matchable || inputs.pool.slots[slot].claims == 0U) continue;
    const bool is_left_to_stage = settings_.needs.preemption_stage && table[slot].occupant != match::kNobody;
    (is_left_to_stage ? unranked : ranked).push_back(slot);
  }
  ranked_ = ranked.size();
  left_ = ranked.size() + unranked.size();

  Builder builder{*this, inputs.pool, usage, limits};
  slots_.reserve(left_);
  for (const SlotPosition slot : ranked) slots_.push_back(builder.slot(slot, carves_by_grant_));
  for (const SlotPosition slot : unranked) slots_.push_back(builder.slot(slot, carves_by_grant_));
  if (!carves_by_grant_ || !has_idle_jobs(inputs.pool.queues, false)) return;
  without_grants_.reserve(ranked_);
  for (const SlotPosition slot : ranked) without_grants_.push_back(builder.slot(slot, false));
}

bool MatchableSlots::any_may_prefer_a_job() const {
  const auto varies = [](const Ad& ad, const classad::Name& name) {
    const classad::Expr* definition = ad.find(name);
    return definition != nullptr && !definition->constant;
  };
  return std::ranges::any_of(slots_, [&](const match::Slot& slot) {
    if (slot.occupant == match::kNobody && slot.children.empty()) return false;
    if (varies(slot.ad, attr::kRank) || varies(slot.ad, classad::Name{"CurrentRank"}) ||
        match::hides_keyword(slot.ad))
      return true;
    const double rank = match::as_job_rank(evaluator_.evaluate(*settings_.rules.rank, slot.ad));
    return evaluator_.evaluate(*settings_.rules.prefers_job, slot.ad).holds() ||
           std::ranges::any_of(slot.children,
                               [&](const match::Child& child) { return child.current_rank < rank; });
  });
}

double MatchableSlots::weight_on(const match::Slot& slot, const Amounts& amounts) const {
  assert(slot.resources != nullptr);
  if (!settings_.weighted_slots) return 1;
  return scales_.weight(slot, table_.resources().to_slot_order(*slot.resources, amounts));
}

double MatchableSlots::weight_on(SlotPosition slot, const Amounts& amounts) const {
  const Ad& ad = table_.ad(slot);
  return weight_on(match::Slot{.ad = table_[slot].takes_configured_weight ? weight_layer_.over(&ad) : ad,
                               .resources = &catalog_->of(ad, evaluator_)},
                   amounts);
}

std::uint64_t MatchableSlots::room_for(const match::Slot& slot, const Ad& job) const {
  const auto times = [&](const attr::OfSlot& have, const classad::Name& want) {
    const double wanted = evaluator_.attribute(want, job, &slot.ad).number().value_or(1);
    return SlotAd{slot.ad, evaluator_}.number(have).value_or(0) / std::max(1.0, wanted);
  };
  const double jobs =
      std::min(times(attr::kCpus, attr::kRequestCpus), times(attr::kMemory, attr::kRequestMemory));
  return jobs >= 1 ? static_cast<std::uint64_t>(std::min(jobs, 1e9)) : 0;
}

void MatchableSlots::take(const match::Candidate& match, bool takes_grants) {
  match::Slot& slot = slots_[match.slot];
  assert(slot.claims > 0);
  const auto take_from = [&](match::Slot& each, bool takes_all) {
    if (takes_all) {
      each.claims = 0;
    } else {
      each.take(match);
    }
  };
  take_from(slot, slot.by_grant && !takes_grants);
  if (match.slot.value() < without_grants_.size()) take_from(without_grants_[match.slot], slot.by_grant);
  if (slot.claims == 0) --left_;
  matched_.push_back(match.slot);
}

void MatchableSlots::withdraw(SlotId claim) {
  assert(claim.value() >= ranked_ && "the matcher is not told of this change");
  if (std::exchange(slots_[claim].claims, 0) > 0) --left_;
}

}  // namespace parley::cycle
