#include "negotiator/match/index/columns.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace parley::match {

NumberColumn::NumberColumn(const SlotTerm& term, Trend trend, Workspace& workspace)
    : term_{term},
      trend_{trend},
      workspace_{workspace},
      follower_{workspace.rows},
      blocks_(workspace.rows.blocks().size()),
      numbers_(workspace.rows.size()) {
  workspace.cached_bytes += numbers_.size() * sizeof(double);
}

void NumberColumn::fill(std::uint32_t block) {
  constexpr double kNoNumber = std::numeric_limits<double>::quiet_NaN();
  const Mask alive = workspace_.rows.blocks()[block].alive;
  Summary& summary = blocks_[block];
  if (term_.expr == nullptr) workspace_.rows.prefetch(block, summary.stale & alive, {&term_.name, 1});
  const Mask numeric = rows_where(block, summary.stale & alive, [&](Row row) {
    const auto evaluate = [&] { return term_.evaluate(workspace_.rows.ad(row), workspace_.evaluator); };
    numbers_[row] =
        budget_.spend(workspace_.evaluator, evaluate, Value::error()).number().value_or(kNoNumber);
    return !std::isnan(numbers_[row]);
  });
  summary.numeric = (summary.numeric & ~summary.stale) | numeric;
  summary.stale = 0;
  const double* numbers = numbers_of(block);
  summary.extent = {sweep_lowest(numbers, summary.numeric & alive),
                    sweep_highest(numbers, summary.numeric & alive)};
  workspace_.any_budget_spent |= budget_.spent();
}

void NumberColumn::forget_changed() {
  follower_.catch_up([&](Row row) { blocks_[block_of(row)].stale |= bit_of(row); },
                     [&] { std::ranges::fill(blocks_, Summary{}); });
}

SignatureColumn::SignatureColumn(std::span<const SlotTerm> terms, bool changes, Workspace& workspace)
    : terms_{terms}, changes_{changes}, workspace_{workspace}, follower_{workspace.rows} {}

void SignatureColumn::catch_up() {
  if (!changes_ || codes_.empty()) return;
  follower_.catch_up([&](Row row) { codes_[row] = kUnknown; }, [&] { std::ranges::fill(codes_, kUnknown); });
}

SignatureColumn::Code SignatureColumn::compute(Row row) {
  if (codes_.empty()) {
    codes_.assign(workspace_.rows.size(), kUnknown);
    workspace_.cached_bytes += codes_.size() * sizeof(Code);
  }
  if (known_.size() + 1 == kMaxCodes) return kNone;
  key_.clear();
  classad::Evaluator& evaluator = workspace_.evaluator;
  for (const SlotTerm& term : terms_) {
    const Value value = term.evaluate(workspace_.rows.ad(row), evaluator);
    workspace_.dictionary.append(key_, value, evaluator.limit_hit() != classad::Limit::none);
  }
  return codes_[row] = known_.try_emplace(key_, known_.size() + 1).first->second;
}

}  // namespace parley::match
