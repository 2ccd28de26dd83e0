#include "negotiator/cycle/policies/reservations/outlooks.hpp"

#include <algorithm>
#include <limits>

#include "negotiator/match/bracket.hpp"

namespace parley::cycle {

double shortfall(const Amounts& request, const Amounts& free) {
  double largest = std::numeric_limits<double>::lowest();
  for (std::size_t i = 0; i < request.size(); ++i) {
    if (request[i] > 0) largest = std::max(largest, (request[i] - free[i]) / request[i]);
  }
  return largest;
}

Outlook Outlooks::on(SlotPosition slot, const Amounts& request, double given_up) {
  survey();
  return {.gains_nothing = given_up >= 1,
          .start = forecast_.start_on(slot, request).value_or(INT64_MAX),
          .lack = shortfall(request, forecast_.free_on(slot)) + given_up,
          .name = names_.at(slot),
          .slot = slot};
}

std::span<const Outlook> Outlooks::at_best(const Amounts& request) {
  constexpr std::size_t kMaxBrackets = 64;
  survey();
  const match::Bracket bracket = match::Bracket::around(request, plenty_);
  match::Key key;
  bracket.append_to(key);
  if (const auto known = by_bracket_.find(key); known != by_bracket_.end()) return known->second;

  std::vector<Outlook> outlooks;
  outlooks.reserve(names_.size());
  for (const auto& [slot, name] : names_) outlooks.push_back(on(slot, bracket.low, 0));
  std::ranges::sort(outlooks);
  if (by_bracket_.size() == kMaxBrackets) by_bracket_.clear();
  return by_bracket_[key] = std::move(outlooks);
}

std::optional<SlotPosition> Outlooks::slot_named(std::string_view name) {
  survey();
  const auto found = by_name_.find(name);
  return found != by_name_.end() ? std::optional{found->second} : std::nullopt;
}

void Outlooks::survey() {
  if (!names_.empty()) return;
  plenty_.assign(table_.resources().list().size(), std::numeric_limits<double>::max());
  for (const SlotParents::Family& family : table_.parents().families()) {
    if (!table_[family.parent].in_pool) continue;
    by_name_[names_[family.parent] = table_.name(family.parent)] = family.parent;
    std::ranges::transform(plenty_, table_[family.parent].amounts, plenty_.begin(), std::ranges::min);
  }
}

}  // namespace parley::cycle
