#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "negotiator/match/index/rows.hpp"
#include "negotiator/match/index/sweep.hpp"
#include "negotiator/match/step_budget.hpp"

namespace parley::match {

/// What the parts of the index share.
struct Workspace {
  const Rows& rows;
  classad::Evaluator& evaluator;
  Dictionary dictionary{};
  std::size_t cached_bytes = 0;
  bool any_budget_spent = false;
};

/// Follows the rows' changes on behalf of a cache.
class Follower {
 public:
  explicit Follower(const Rows& rows) : rows_{&rows}, seen_{rows.changes().size()} {}

  [[nodiscard]] bool behind() const { return seen_ != rows_->changes().size(); }

  /// Calls `forget` for each row that changed since the last call, or `forget_all` if that is less work.
  template <typename Forget, typename ForgetAll>
  void catch_up(Forget forget, ForgetAll forget_all) {
    const auto missed = rows_->changes().subspan(seen_);
    seen_ += missed.size();
    if (missed.size() > rows_->size()) return forget_all();
    for (const Row row : missed) forget(row);
  }

 private:
  const Rows* rows_;
  std::size_t seen_;
};

/// What carving can do to a number.
enum class Trend : std::uint8_t { fixed, falls, varies };

/// A slot term as one number per row, filled block by block on demand.
class NumberColumn {
 public:
  NumberColumn(const SlotTerm& term, Trend trend, Workspace& workspace);

  /// To be called before use, once slots have changed.
  void catch_up() {
    if (follower_.behind()) forget_changed();
  }

  /// The rows among `rows` whose number lies in the interval.
  [[nodiscard]] Mask within(std::uint32_t block, Mask rows, Interval interval) {
    const Summary& summary = blocks_[block];
    if (summary.stale != 0) fill(block);
    if (summary.extent.high < interval.low || summary.extent.low > interval.high) return 0;
    if (summary.extent.low >= interval.low && summary.extent.high <= interval.high)
      return rows & summary.numeric;
    return rows & sweep_within(numbers_of(block), interval);
  }

  [[nodiscard]] Trend trend() const { return trend_; }
  [[nodiscard]] bool gave_up() const { return budget_.spent(); }

 private:
  struct Summary {
    Mask stale = ~Mask{0};
    Mask numeric = 0;
    Interval extent{};  ///< Of the living rows.
  };

  [[nodiscard]] const double* numbers_of(std::uint32_t block) const {
    return &numbers_[Row{std::size_t{block} * kBlockRows}];
  }
  void fill(std::uint32_t block);
  void forget_changed();

  SlotTerm term_;
  Trend trend_;
  Workspace& workspace_;
  Follower follower_;
  StepBudget budget_;
  std::vector<Summary> blocks_;
  IndexedVector<Row, double> numbers_;
};

/// Numbers the distinct combinations of some slot terms' values, as long as there are few.
class SignatureColumn {
 public:
  using Code = std::uint16_t;
  static constexpr Code kMaxCodes = 4096;
  /// The row is to be evaluated on its own.
  static constexpr Code kNone = 0;

  SignatureColumn(std::span<const SlotTerm> terms, bool changes, Workspace& workspace);

  void catch_up();
  /// Signatures pay only once several bindings use them.
  void add_user() { ++users_; }

  [[nodiscard]] Code code(Row row) {
    if (users_ < kUsersToPay) return kNone;
    return knows(row) ? codes_[row] : compute(row);
  }

  /// Whether code() gives the row's code without looking at its slot.
  [[nodiscard]] bool knows(Row row) const { return !codes_.empty() && codes_[row] != kUnknown; }

 private:
  static constexpr Code kUnknown = UINT16_MAX;
  static constexpr unsigned kUsersToPay = 3;

  Code compute(Row row);

  std::span<const SlotTerm> terms_;
  bool changes_;
  Workspace& workspace_;
  Follower follower_;
  unsigned users_ = 0;
  IndexedVector<Row, Code> codes_;
  KeyMap<Code> known_;
  Key key_;
};

}  // namespace parley::match
