#pragma once

#include <cstdint>

#include "classad/evaluator.hpp"

namespace parley::match {

/// The work that one expression may cost over all slots. The evaluator bounds each evaluation; this keeps a
/// very slow expression from reaching that bound on slot after slot.
class StepBudget {
 public:
  static constexpr std::int64_t kSteps = 250'000'000;

  explicit StepBudget(std::int64_t steps = kSteps) : left_{steps} {}

  [[nodiscard]] bool spent() const { return left_ < 0; }

  /// The result of `evaluate`, or `instead` once the budget is spent.
  template <typename Evaluate, typename Result>
  Result spend(const classad::Evaluator& evaluator, Evaluate evaluate, Result instead) {
    if (spent()) return instead;
    const std::uint64_t before = evaluator.steps();
    Result result = evaluate();
    left_ += kFreeSteps - static_cast<std::int64_t>(evaluator.steps() - before);
    // The fourth evaluation that runs away spends any budget.
    if (ran_away(evaluator)) left_ -= kSteps / 4 + 1;
    return result;
  }

  /// Whether the latest evaluation hit a limit that takes long to reach. A circular reference hits the depth
  /// limit quickly, so that one does not count.
  [[nodiscard]] static bool ran_away(const classad::Evaluator& evaluator) {
    return evaluator.limit_hit() != classad::Limit::none && evaluator.limit_hit() != classad::Limit::depth;
  }

 private:
  /// Each evaluation earns this much, so that an ordinary expression never runs out, however large the pool.
  static constexpr std::int64_t kFreeSteps = 2'000;

  std::int64_t left_;
};

}  // namespace parley::match
