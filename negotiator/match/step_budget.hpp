#pragma once

#include <cstdint>

#include "classad/evaluator.hpp"

namespace parley::match {

/// The work that one expression may cost over all slots. The evaluator bounds each evaluation; this keeps a
/// ruinous expression from reaching that bound on slot after slot.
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
    if (ran_away(evaluator)) left_ -= kSteps / 4 + 1;
    return result;
  }

  /// Whether the latest evaluation was stopped at a limit that is slow to reach.
  [[nodiscard]] static bool ran_away(const classad::Evaluator& evaluator) {
    return evaluator.limit_hit() != classad::Limit::none && evaluator.limit_hit() != classad::Limit::depth;
  }

 private:
  static constexpr std::int64_t kFreeSteps = 2'000;

  std::int64_t left_;
};

}  // namespace parley::match
