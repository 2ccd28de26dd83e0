#pragma once

#include <cassert>
#include <cstdint>
#include <span>
#include <vector>

#include "negotiator/match/index/cache_context.hpp"
#include "negotiator/match/index/rows.hpp"
#include "negotiator/match/index/sweep.hpp"
#include "negotiator/match/step_budget.hpp"

namespace parley::match {

/// What carving can do to a number.
enum class Trend : std::uint8_t { fixed, falls, varies };

/// A slot term as one number per row, filled block by block on demand.
class NumberColumn {
 public:
  NumberColumn(const SlotTerm& term, Trend trend, CacheContext& context);

  /// Must be called between a match and the next use, unless the trend is fixed.
  void catch_up() {
    if (cursor_.behind()) forget_changed();
  }

  /// The rows among `rows` whose number lies in the interval.
  [[nodiscard]] Mask within(std::uint32_t block, Mask rows, Interval interval) {
    assert(trend_ == Trend::fixed || !cursor_.behind());
    const Summary& summary = blocks_[block];
    if (summary.stale != 0) fill(block);
    if (summary.extent.high < interval.low || summary.extent.low > interval.high) return 0;
    if (summary.extent.low >= interval.low && summary.extent.high <= interval.high)
      return rows & summary.numeric;
    return rows & sweep_within(numbers_of(block), interval);
  }

  [[nodiscard]] const SlotTerm& term() const { return term_; }
  [[nodiscard]] Trend trend() const { return trend_; }
  [[nodiscard]] bool gave_up() const { return budget_.spent(); }

 private:
  struct Summary {
    Mask stale = ~Mask{0};
    Mask numeric = 0;
    Interval extent{};  ///< The lowest and highest number of the rows that were alive when it was filled.
  };

  [[nodiscard]] const double* numbers_of(std::uint32_t block) const {
    return &numbers_[Row{std::size_t{block} * kBlockRows}];
  }
  void fill(std::uint32_t block);
  void forget_changed();

  SlotTerm term_;
  Trend trend_;
  CacheContext& context_;
  ChangeCursor cursor_;
  StepBudget budget_;
  std::vector<Summary> blocks_;
  IndexedVector<Row, double> numbers_;
};

/// Gives each row a code for its signature, which is the values that some slot terms have there. A binding
/// evaluates its formula only once per signature.
class SignatureColumn {
 public:
  using Code = std::uint16_t;
  /// The row has no code, and must be evaluated on its own.
  static constexpr Code kNone = 0;

  SignatureColumn(std::span<const SlotTerm> terms, bool changes, CacheContext& context);

  void catch_up();
  /// Counts a binding that uses this column. Finding a code costs about as much as evaluating a formula, so
  /// no codes are given until several bindings can share them.
  void add_user() { ++users_; }

  [[nodiscard]] bool gives_codes() const { return users_ >= kMinUsers; }

  [[nodiscard]] Code code(Row row) {
    if (!gives_codes()) return kNone;
    return knows(row) ? codes_[row] : compute(row);
  }

  /// Whether code() gives the row's code without looking at its slot.
  [[nodiscard]] bool knows(Row row) const { return !codes_.empty() && codes_[row] != kUnknown; }

 private:
  static constexpr Code kUnknown = UINT16_MAX;
  static constexpr unsigned kMinUsers = 3;

  Code compute(Row row);

  std::span<const SlotTerm> terms_;
  bool changes_;
  CacheContext& context_;
  ChangeCursor cursor_;
  unsigned users_ = 0;
  IndexedVector<Row, Code> codes_;
  KeyMap<Code> known_;
  Key key_;
};

}  // namespace parley::match
