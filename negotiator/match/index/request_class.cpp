#include "negotiator/match/index/request_class.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace parley::match {
namespace {

template <typename Item>
void make_unique(std::vector<Item>& items) {
  std::ranges::sort(items);
  items.erase(std::ranges::unique(items).begin(), items.end());
}

template <typename Visit>
void for_each_binding(const RequestClass& wanted, Visit visit) {
  for (const FamilyPlan& family : wanted.families) visit(family.job_rank);
  for (const Filter& filter : wanted.filters) std::ranges::for_each(filter.tests, visit);
  for (const PartitionPlan& plan : wanted.partitions) {
    for (Measure* rank : {plan.pre_job_rank, plan.post_job_rank, plan.preemption_rank}) visit(rank);
    for (Test* test : {plan.prefers_job, plan.accepts_job}) visit(test);
  }
}

}  // namespace

void Filter::add(NumberColumn& column, Interval interval) {
  const auto same = std::ranges::find(ranges, &column, &Range::column);
  if (same == ranges.end()) {
    ranges.push_back({&column, interval});
  } else {
    same->interval = {std::max(same->interval.low, interval.low),
                      std::min(same->interval.high, interval.high)};
  }
}

void RequestClass::identify(Key& key) const {
  key.assign({ruinous ? 1U : 0U});
  for_each_binding(*this, [&](const Binding* binding) { key.push_back(address(binding)); });
  for (const FamilyPlan& family : families) {
    key.push_back((family.amounts.size() * 4) + (family.excluded ? 2 : 0) + (family.assessed ? 1 : 0));
    for (const double amount : family.amounts) key.push_back(std::bit_cast<std::uint64_t>(amount));
  }
  for (const Filter& filter : filters) {
    key.push_back((filter.ranges.size() << 32) + filter.tests.size());
    for (const auto& [column, interval] : filter.ranges) {
      key.insert(key.end(), {address(column), std::bit_cast<std::uint64_t>(interval.low),
                             std::bit_cast<std::uint64_t>(interval.high)});
    }
  }
}

void RequestClass::prepare() {
  for_each_binding(*this, [&](Binding* binding) {
    if (binding == nullptr) return;
    binding->add_user();
    if (binding->changes()) changing_bindings_.push_back(binding);
    reads_usage |= binding->reads_usage();
  });
  make_unique(changing_bindings_);

  const auto changes = [](const Test* test) { return test != nullptr && test->changes(); };
  only_shrinks =
      !assessed && !reads_usage && std::ranges::none_of(partitions, [&](const PartitionPlan& plan) {
        return changes(plan.prefers_job) || changes(plan.accepts_job);
      });
  for (const Filter& filter : filters) {
    only_shrinks &= std::ranges::none_of(filter.tests, changes);
    for (const auto& [column, interval] : filter.ranges) {
      if (column->trend() == Trend::fixed) continue;
      changing_columns_.push_back(column);
      only_shrinks &= column->trend() == Trend::falls && std::isinf(interval.high);
    }
  }
  make_unique(changing_columns_);
}

void RequestClass::catch_up() const {
  for (NumberColumn* column : changing_columns_) column->catch_up();
  for (Binding* binding : changing_bindings_) binding->catch_up();
}

bool RequestClass::any_gave_up() const {
  bool found = false;
  for_each_binding(*this, [&](const Binding* binding) { found |= binding != nullptr && binding->gave_up(); });
  for (const Filter& filter : filters) {
    for (const Filter::Range& range : filter.ranges) found |= range.column->gave_up();
  }
  return found;
}

}  // namespace parley::match
