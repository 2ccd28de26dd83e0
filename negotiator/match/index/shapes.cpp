#include "negotiator/match/index/shapes.hpp"

#include <algorithm>

#include "negotiator/ads/attributes.hpp"

namespace parley::match {
namespace {

constexpr std::size_t kRecentVariants = 4;
// Each family and shape costs every request class some work, which a handful of slots does not repay.
constexpr std::size_t kMaxFamilies = 24;
constexpr std::size_t kShapesWorthKeeping = 128;
constexpr std::size_t kRareShape = 4;

std::uint32_t whole_family(const Slot& slot) {
  return slot.occupant == kNobody ? 0 : 1;
}

bool needs_assessing(const Slot& slot) {
  return !slot.children.empty() || hides_keyword(slot.ad);
}

Shape ranks_only(const Shape& shape) {
  return {.handling = std::max(shape.handling, Handling::ranked),
          .family = shape.prefers_job != nullptr ? 1U : 0U,
          .pre_job_rank = shape.pre_job_rank,
          .post_job_rank = shape.post_job_rank};
}

}  // namespace

Shapes::Shapes(const MatcherInputs& inputs, Formulas& formulas) : inputs_{inputs}, formulas_{formulas} {
  variants_.push_back({.sample = nullptr, .shape = intern({.handling = Handling::assessed})});
  variant_of_.reserve(inputs.slots.size());
  for (const Slot& slot : inputs.slots) variant_of_.push_back(needs_assessing(slot) ? 0 : variant_for(slot));
  if (shapes_.size() > kShapesWorthKeeping) merge_rare_shapes();
}

std::uint32_t Shapes::variant_for(const Slot& slot) {
  auto found =
      std::ranges::find_if(recent_variants_, [&](std::uint32_t id) { return fits(variants_[id], slot); });
  if (found == recent_variants_.end()) {
    if (recent_variants_.size() == kRecentVariants) recent_variants_.pop_back();
    found = recent_variants_.insert(recent_variants_.end(), variants_.size());
    variants_.push_back(analyse(slot));
  }
  std::rotate(recent_variants_.begin(), found, found + 1);
  return recent_variants_.front();
}

bool Shapes::fits(const Variant& variant, const Slot& slot) {
  const Slot& sample = *variant.sample;
  return whole_family(sample) == whole_family(slot) && sample.resources == slot.resources &&
         sample.carved == slot.carved && variant.readings.hold_in(slot.ad) &&
         values_of(variant.consumption_terms, slot) == variant.consumption_values;
}

Shapes::Variant Shapes::analyse(const Slot& slot) {
  const Rules& rules = inputs_.rules;
  const Formulas::Holder holder{slot.ad, Side::slot, SlotSubset::all};
  Variant variant{.sample = &slot};
  Readings* readings = &variant.readings;
  Shape shape{.family = whole_family(slot),
              .pre_job_rank = &formulas_.of(*rules.pre_job_rank, holder, readings),
              .post_job_rank = &formulas_.of(*rules.post_job_rank, holder, readings)};
  Clauses requirements;
  for (const Formula* clause : formulas_.clauses(*rules.requirements, holder, readings)) {
    (clause->ignores_job() ? variant.screens : requirements).push_back(clause);
  }
  shape.requirements = &*clause_lists_.insert(std::move(requirements)).first;
  if (slot.occupant != kNobody) {
    shape.prefers_job = &formulas_.of(*rules.prefers_job, holder, readings);
    shape.may_preempt = &*clause_lists_.insert(formulas_.clauses(*rules.may_preempt, holder, readings)).first;
    shape.accepts_job = &formulas_.of(*rules.accepts_job, holder, readings);
    shape.preemption_rank = &formulas_.of(*rules.preemption_rank, holder, readings);
  }
  const bool regular = !slot.carved || join_family(slot, variant, shape);
  variant.shape = intern(regular ? shape : ranks_only(shape));
  return variant;
}

bool Shapes::join_family(const Slot& slot, Variant& variant, Shape& shape) {
  const auto& resources = slot.resources->list;
  Family family{.among = families_[shape.family].among, .carving = &slot};
  Key key{shape.family, address(slot.resources)};
  for (const Resource& resource : resources) {
    const Expr* consumption = variant.readings.read(slot.ad, resource.consumption, false).expression;
    if (consumption == nullptr) {
      variant.consumption_terms.push_back({.name = resource.consumption});
      key.push_back(0);
      continue;
    }
    const Formula& formula =
        formulas_.of(*consumption, {slot.ad, Side::slot, SlotSubset::all}, &variant.readings);
    if (formula.changes || formula.reads_usage) {
      variant.consumption_terms.clear();
      return false;
    }
    variant.consumption_terms.insert(variant.consumption_terms.end(), formula.slot_terms.begin(),
                                     formula.slot_terms.end());
    key.push_back(address(&formula));
  }
  const Expr* weight = variant.readings.read(slot.ad, attr::kSlotWeight, false).expression;
  if (const auto named = weight != nullptr ? as_plain_reference(*weight) : std::nullopt;
      named && named->where != Where::other) {
    const auto found = std::ranges::find(resources, named->name, &Resource::name);
    if (found != resources.end()) family.weighing_resource = found - resources.begin();
  }
  key.push_back(family.weighing_resource.value_or(resources.size()));
  variant.consumption_values = values_of(variant.consumption_terms, slot);
  key.insert(key.end(), variant.consumption_values.begin(), variant.consumption_values.end());

  if (families_.size() == kMaxFamilies && !family_ids_.contains(key)) return false;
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

std::uint32_t Shapes::intern(const Shape& shape) {
  Key key{static_cast<std::uint64_t>(shape.handling), shape.family, address(shape.requirements),
          address(shape.may_preempt)};
  for (const Formula* formula : {shape.pre_job_rank, shape.post_job_rank, shape.prefers_job,
                                 shape.accepts_job, shape.preemption_rank}) {
    key.push_back(address(formula));
  }
  const auto [entry, fresh] = shape_ids_.try_emplace(std::move(key), shapes_.size());
  if (fresh) shapes_.push_back(shape);
  return entry->second;
}

void Shapes::merge_rare_shapes() {
  // First the rare shapes lose their requirements; those that are still rare lose their ranks too.
  for (const bool keep_ranks : {true, false}) {
    std::vector<std::size_t> members(shapes_.size());
    for (const std::uint32_t variant : variant_of_) ++members[variants_[variant].shape];
    for (Variant& variant : variants_) {
      if (members[variant.shape] >= kRareShape || shapes_[variant.shape].handling == Handling::assessed)
        continue;
      variant.shape = keep_ranks ? intern(ranks_only(shapes_[variant.shape])) : variants_.front().shape;
    }
  }
}

}  // namespace parley::match
