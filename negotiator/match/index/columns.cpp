#include "negotiator/match/index/columns.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <limits>

namespace parley::match {

NumberColumn::NumberColumn(const SlotTerm& term, Trend trend, CacheContext& context)
    : term_{term},
      trend_{trend},
      context_{context},
      cursor_{context},
      blocks_(context.rows.blocks().size()),
      numbers_(context.rows.size()) {
  context.cached_bytes += numbers_.size() * sizeof(double);
}

void NumberColumn::fill(std::uint32_t block) {
  constexpr double kNoNumber = std::numeric_limits<double>::quiet_NaN();
  const Mask alive = context_.rows.blocks()[block].alive;
  Summary& summary = blocks_[block];
  if (term_.expr == nullptr) context_.rows.prefetch(block, summary.stale & alive, {&term_.name, 1});
  const Mask numeric = rows_where(block, summary.stale & alive, [&](Row row) {
    const auto evaluate = [&] { return term_.evaluate(context_.rows.ad(row), context_.evaluator); };
    numbers_[row] = budget_.spend(context_.evaluator, evaluate, Value::error()).number().value_or(kNoNumber);
    return !std::isnan(numbers_[row]);
  });
  summary.numeric = (summary.numeric & ~summary.stale) | numeric;
  summary.stale = 0;
  const double* numbers = numbers_of(block);
  summary.extent = {sweep_lowest(numbers, summary.numeric & alive),
                    sweep_highest(numbers, summary.numeric & alive)};
  context_.any_budget_spent |= budget_.spent();
}

void NumberColumn::forget_changed() {
  cursor_.catch_up([&](Row row) { blocks_[block_of(row)].stale |= bit_of(row); },
                   [&] { std::ranges::fill(blocks_, Summary{}); });
}

SignatureColumn::SignatureColumn(std::span<const SlotTerm> terms, bool changes, CacheContext& context)
    : terms_{terms}, changes_{changes}, context_{context}, cursor_{context} {
  assert(context.limits.signatures < kUnknown);
}

void SignatureColumn::catch_up() {
  if (!changes_ || codes_.empty()) return;
  cursor_.catch_up([&](Row row) { codes_[row] = kUnknown; }, [&] { std::ranges::fill(codes_, kUnknown); });
}

SignatureColumn::Code SignatureColumn::compute(Row row) {
  if (codes_.empty()) {
    codes_.assign(context_.rows.size(), kUnknown);
    context_.cached_bytes += codes_.size() * sizeof(Code);
  }
  if (known_.size() == context_.limits.signatures) {
    ++context_.statistics.signatures_refused;
    return kNone;
  }
  key_.clear();
  classad::Evaluator& evaluator = context_.evaluator;
  for (const SlotTerm& term : terms_) {
    const Value value = term.evaluate(context_.rows.ad(row), evaluator);
    context_.dictionary.append(key_, value, evaluator.limit_hit() != classad::Limit::none);
  }
  return codes_[row] = known_.try_emplace(key_, known_.size() + 1).first->second;
}

}  // namespace parley::match
