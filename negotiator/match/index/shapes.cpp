#include "negotiator/match/index/shapes.hpp"

#include <algorithm>
#include <iterator>

#include "negotiator/ads/attributes.hpp"

namespace parley::match {
namespace {

// Each shape costs every request class some work, which fewer slots than this do not repay.
constexpr std::size_t kMinSlotsPerShape = 4;

// Slots that are taken whole belong to the first two families.
constexpr std::uint32_t kIdleFamily = 0;
constexpr std::uint32_t kOccupiedFamily = 1;
// The first analysis stands for all slots that cannot be indexed.
constexpr std::uint32_t kUnindexedAnalysis = 0;

std::uint32_t uncarved_family(const Slot& slot) {
  return slot.occupant == kNobody ? kIdleFamily : kOccupiedFamily;
}

bool cannot_be_indexed(const Slot& slot) {
  return (!slot.children.empty() && slot.occupant != kNobody) || hides_keyword(slot.ad);
}

std::optional<std::size_t> weight_resource_of(const Slot& slot, Lookups& lookups) {
  const Expr* weight = lookups.look_up(slot.ad, attr::kSlotWeight, false).expression;
  const auto named = weight != nullptr ? as_plain_reference(*weight) : std::nullopt;
  if (!named || named->where == Where::other) return std::nullopt;
  const auto& resources = slot.resources->list;
  const auto found = std::ranges::find(resources, named->name, &Resource::name);
  if (found == resources.end()) return std::nullopt;
  return found - resources.begin();
}

SlotShape ranks_only(const SlotShape& shape) {
  // The ranks of a slot as it is say nothing about those of the enlarged one.
  if (shape.handling == Handling::enlarged) return {.handling = Handling::unindexed};
  return {.handling = std::max(shape.handling, Handling::ranks_only),
          .family = shape.prefers_job != nullptr ? kOccupiedFamily : kIdleFamily,
          .pre_job_rank = shape.pre_job_rank,
          .post_job_rank = shape.post_job_rank};
}

}  // namespace

Shapes::Shapes(const MatcherInputs& inputs, Formulas& formulas, const IndexLimits& limits,
               IndexStatistics& statistics, Enlarge enlarge)
    : inputs_{inputs}, formulas_{formulas}, limits_{limits}, statistics_{statistics}, enlarge_{enlarge} {
  analyses_.push_back({.sample = nullptr, .shape = intern({.handling = Handling::unindexed})});
  analysis_of_.reserve(inputs.slots.size());
  for (const Slot& slot : inputs.slots)
    analysis_of_.push_back(cannot_be_indexed(slot) ? kUnindexedAnalysis : analysis_for(slot));
  if (shapes_.size() > limits.shapes) merge_rare_shapes();
}

std::uint32_t Shapes::analysis_for(const Slot& slot) {
  auto found =
      std::ranges::find_if(recent_analyses_, [&](std::uint32_t id) { return fits(analyses_[id], slot); });
  if (found == recent_analyses_.end()) {
    if (recent_analyses_.size() == limits_.recent_analyses) {
      recent_analyses_.pop_back();
      ++statistics_.analyses_dropped;
    }
    found = recent_analyses_.insert(recent_analyses_.end(), analyses_.size());
    analyses_.push_back(analyse(slot));
  }
  std::rotate(recent_analyses_.begin(), found, found + 1);
  return recent_analyses_.front();
}

bool Shapes::fits(const Analysis& analysis, const Slot& slot) {
  const Slot& sample = *analysis.sample;
  return uncarved_family(sample) == uncarved_family(slot) && sample.resources == slot.resources &&
         sample.carved == slot.carved && is_enlarged(sample) == is_enlarged(slot) &&
         analysis.lookups.same_in(slot.ad) &&
         values_of(analysis.consumption_terms, slot) == analysis.consumption_values;
}

Shapes::Analysis Shapes::analyse(const Slot& slot) {
  const Rules& rules = inputs_.rules;
  const Formulas::Holder holder{slot.ad, Side::slot, SlotSubset::all};
  Analysis analysis{.sample = &slot};
  Lookups* lookups = &analysis.lookups;
  const bool enlarged = is_enlarged(slot);
  SlotShape shape{.handling = enlarged ? Handling::enlarged : Handling::indexed,
                  .family = uncarved_family(slot),
                  .pre_job_rank = &formulas_.of(*rules.pre_job_rank, holder, lookups),
                  .post_job_rank = &formulas_.of(*rules.post_job_rank, holder, lookups)};
  Clauses requirements;
  for (const Formula* clause : formulas_.clauses(*rules.requirements, holder, lookups)) {
    const bool is_final = clause->ignores_job() && !(enlarged && clause->changes);
    (is_final ? analysis.slot_only_clauses : requirements).push_back(clause);
  }
  shape.requirements = &*clause_lists_.insert(std::move(requirements)).first;
  if (slot.resources != nullptr && (slot.carved || enlarged)) {
    shape.resources = slot.resources;
    shape.weight_resource = weight_resource_of(slot, analysis.lookups);
  }
  if (enlarged) {
    shape.slot_rank = &formulas_.of(*rules.rank, holder, lookups);
    shape.preemption_rank = &formulas_.of(*rules.preemption_rank, holder, lookups);
  } else if (slot.occupant != kNobody) {
    shape.prefers_job = &formulas_.of(*rules.prefers_job, holder, lookups);
    shape.may_preempt = &*clause_lists_.insert(formulas_.clauses(*rules.may_preempt, holder, lookups)).first;
    shape.accepts_job = &formulas_.of(*rules.accepts_job, holder, lookups);
    shape.preemption_rank = &formulas_.of(*rules.preemption_rank, holder, lookups);
  }
  const bool has_family = !slot.carved || join_family(slot, analysis, shape);
  analysis.shape = intern(has_family ? shape : ranks_only(shape));
  return analysis;
}

// Puts a carved slot into the family of those that carve the same amounts. Returns false if its amounts
// change during the cycle, or if there is no room for another family.
bool Shapes::join_family(const Slot& slot, Analysis& analysis, SlotShape& shape) {
  const auto& resources = slot.resources->list;
  SlotFamily family{.subset = families_[shape.family].subset, .carved_sample = &slot};
  Key key{shape.family, address(slot.resources)};
  for (const Resource& resource : resources) {
    const Expr* consumption = analysis.lookups.look_up(slot.ad, resource.consumption, false).expression;
    if (consumption == nullptr) {
      analysis.consumption_terms.push_back({.name = resource.consumption});
      key.push_back(0);
      continue;
    }
    const Formula& formula =
        formulas_.of(*consumption, {slot.ad, Side::slot, SlotSubset::all}, &analysis.lookups);
    if (formula.changes || formula.per_slot || formula.reads_usage) {
      analysis.consumption_terms.clear();
      return false;
    }
    analysis.consumption_terms.insert(analysis.consumption_terms.end(), formula.slot_terms.begin(),
                                      formula.slot_terms.end());
    key.push_back(address(&formula));
    std::ranges::copy(formula.job_term_mentions.names, std::back_inserter(family.read_by_consumption.names));
  }
  analysis.consumption_values = values_of(analysis.consumption_terms, slot);
  key.insert(key.end(), analysis.consumption_values.begin(), analysis.consumption_values.end());

  if (families_.size() >= limits_.families && !family_ids_.contains(key)) {
    ++statistics_.families_refused;
    return false;
  }
  const auto [entry, fresh] = family_ids_.try_emplace(std::move(key), families_.size());
  if (fresh) families_.push_back(family);
  shape.family = entry->second;
  return true;
}

Key Shapes::values_of(std::span<const SlotTerm> terms, const Slot& slot) {
  Key values;
  for (const SlotTerm& term : terms) dictionary_.append(values, term.evaluate(slot.ad, inputs_.evaluator));
  return values;
}

std::uint32_t Shapes::intern(const SlotShape& shape) {
  Key key{static_cast<std::uint64_t>(shape.handling),
          shape.family,
          address(shape.requirements),
          address(shape.may_preempt),
          address(shape.resources),
          shape.weight_resource.value_or(SIZE_MAX)};
  for (const Formula* formula : {shape.pre_job_rank, shape.post_job_rank, shape.prefers_job,
                                 shape.accepts_job, shape.preemption_rank, shape.slot_rank}) {
    key.push_back(address(formula));
  }
  const auto [entry, fresh] = shape_ids_.try_emplace(std::move(key), shapes_.size());
  if (fresh) shapes_.push_back(shape);
  return entry->second;
}

void Shapes::merge_rare_shapes() {
  // First, rare shapes with the same ranks are merged, and only those ranks stay indexed. The slots of shapes
  // that are still rare after that are not indexed at all.
  for (const bool keep_ranks : {true, false}) {
    std::vector<std::size_t> members(shapes_.size());
    for (const std::uint32_t analysis : analysis_of_) ++members[analyses_[analysis].shape];
    for (Analysis& analysis : analyses_) {
      if (members[analysis.shape] >= kMinSlotsPerShape ||
          shapes_[analysis.shape].handling == Handling::unindexed)
        continue;
      ++statistics_.analyses_merged;
      analysis.shape =
          keep_ranks ? intern(ranks_only(shapes_[analysis.shape])) : analyses_[kUnindexedAnalysis].shape;
    }
  }
}

}  // namespace parley::match
