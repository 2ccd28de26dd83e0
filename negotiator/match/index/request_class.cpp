#include "negotiator/match/index/request_class.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>
#include <limits>

namespace parley::match {
namespace {

template <typename Item>
void make_unique(std::vector<Item>& items) {
  std::ranges::sort(items);
  items.erase(std::ranges::unique(items).begin(), items.end());
}

template <typename Visit>
void for_each_binding(const RequestClass& request_class, Visit visit) {
  for (const FamilyPlan& family : request_class.families) visit(family.job_rank);
  for (const Conjunction& conjunction : request_class.conjunctions)
    std::ranges::for_each(conjunction.clauses, visit);
  for (const RoomPlan& room : request_class.rooms) {
    for (RankBinding* rank : {room.slot_rank, room.preemption_rank}) visit(rank);
  }
  for (const SegmentPlan& plan : request_class.segments) {
    for (RankBinding* rank : {plan.pre_job_rank, plan.post_job_rank, plan.preemption_rank}) visit(rank);
    for (ClauseBinding* clause : {plan.prefers_job, plan.accepts_job}) visit(clause);
  }
}

}  // namespace

void Conjunction::add(NumberColumn& column, Interval interval) {
  const auto same = std::ranges::find(ranges, &column, &Range::column);
  if (same == ranges.end()) {
    ranges.push_back({&column, interval});
  } else {
    same->interval = {std::max(same->interval.low, interval.low),
                      std::min(same->interval.high, interval.high)};
  }
}

Interval SegmentPlan::costs(const Segment& segment, double least_weight) const {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  if (excluded) return {kInfinity, -kInfinity};
  if (handling > Handling::enlarged) return {-kInfinity, kInfinity};
  if (segment.shape->resources == nullptr) return {least_weight, segment.greatest_weight};
  const auto resource = segment.shape->weight_resource;
  if (!resource) return {-kInfinity, kInfinity};
  // An enlarged slot that is not carved costs all that it then has.
  if (family->amounts.empty())
    return {segment.weighs_as_stated ? room->needs[*resource] : -kInfinity, kInfinity};
  // The cost is a difference of two weights, which rounding can leave just off the amount.
  return {family->amounts[*resource] * (1 - 1e-9), family->amounts[*resource] * (1 + 1e-9)};
}

void RequestClass::identify(Key& key) const {
  key.assign({over_budget ? 1U : 0U});
  for_each_binding(*this, [&](const FormulaBinding* binding) { key.push_back(address(binding)); });
  for (const FamilyPlan& family : families) {
    key.push_back((family.amounts.size() * 4) + (family.excluded ? 2 : 0) + (family.amounts_vary ? 1 : 0));
    for (const double amount : family.amounts) key.push_back(std::bit_cast<std::uint64_t>(amount));
  }
  for (const Conjunction& conjunction : conjunctions) {
    key.push_back((conjunction.ranges.size() << 32) + conjunction.clauses.size());
    for (const auto& [column, interval] : conjunction.ranges) {
      key.insert(key.end(), {address(column), std::bit_cast<std::uint64_t>(interval.low),
                             std::bit_cast<std::uint64_t>(interval.high)});
    }
  }
}

void RequestClass::prepare() {
  assert(!prepared_);
  prepared_ = true;
  for_each_binding(*this, [&](FormulaBinding* binding) {
    if (binding == nullptr) return;
    binding->add_user();
    if (binding->changes()) changing_bindings_.push_back(binding);
    reads_usage |= binding->reads_usage();
  });
  make_unique(changing_bindings_);

  const auto changes = [](const ClauseBinding* clause) { return clause != nullptr && clause->changes(); };
  only_shrinks =
      !uses_match_evaluator && !reads_usage && std::ranges::none_of(segments, [&](const SegmentPlan& plan) {
        return changes(plan.prefers_job) || changes(plan.accepts_job);
      });
  for (const Conjunction& conjunction : conjunctions) {
    only_shrinks &= std::ranges::none_of(conjunction.clauses, changes);
    for (const auto& [column, interval] : conjunction.ranges) {
      if (column->trend() == Trend::fixed) continue;
      changing_columns_.push_back(column);
      only_shrinks &= column->trend() == Trend::falls && std::isinf(interval.high);
    }
  }
  make_unique(changing_columns_);
}

void RequestClass::catch_up() const {
  assert(prepared_);
  for (NumberColumn* column : changing_columns_) column->catch_up();
  for (FormulaBinding* binding : changing_bindings_) binding->catch_up();
}

bool RequestClass::any_gave_up() const {
  bool found = false;
  for_each_binding(*this,
                   [&](const FormulaBinding* binding) { found |= binding != nullptr && binding->gave_up(); });
  for (const Conjunction& conjunction : conjunctions) {
    for (const Conjunction::Range& range : conjunction.ranges) found |= range.column->gave_up();
  }
  return found;
}

}  // namespace parley::match
