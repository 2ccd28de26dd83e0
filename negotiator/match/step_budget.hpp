#pragma once

#include <cstdint>

#include "classad/evaluator.hpp"

namespace parley::match {

/// The work that one expression may cost over all slots. The evaluator bounds each evaluation; this keeps a
/// very slow expression from reaching that bound on slot after slot.
class StepBudget {
 public:
  [[nodiscard]] bool spent() const { return left_ < 0; }

  /// The result of `evaluate`, or `instead` once the budget is spent. If it was not the job that spent it, a
  /// few costly slots may have. So that they do not hide the others, evaluations then go on under a low
  /// limit, for as long as a small reserve lasts.
  template <typename Evaluate, typename Result>
  Result spend(classad::Evaluator& evaluator, Evaluate evaluate, Result instead) {
    if (reserve_ < 0) return instead;
    const std::uint64_t before = evaluator.steps();
    const auto earned = [&] { return kFreeSteps - static_cast<std::int64_t>(evaluator.steps() - before); };
    if (spent()) {
      const LowLimit limit{evaluator};
      Result result = evaluate();
      reserve_ += earned();
      return result;
    }
    const std::uint64_t watched_before = evaluator.watched_steps();
    Result result = evaluate();
    left_ += earned();
    // The fourth evaluation that runs away spends any budget.
    if (ran_away(evaluator)) left_ -= kSteps / 4 + 1;
    if (spent() && 2 * (evaluator.watched_steps() - watched_before) > evaluator.steps() - before)
      reserve_ = -1;
    return result;
  }

  /// Whether the latest evaluation hit a limit that takes long to reach. A circular reference hits the depth
  /// limit quickly, so that one does not count.
  [[nodiscard]] static bool ran_away(const classad::Evaluator& evaluator) {
    return evaluator.limit_hit() != classad::Limit::none && evaluator.limit_hit() != classad::Limit::depth;
  }

 private:
  static constexpr std::int64_t kSteps = 250'000'000;
  /// Each evaluation earns this much, so that an ordinary expression never runs out, however large the pool.
  static constexpr std::int64_t kFreeSteps = 2'000;

  class LowLimit {
   public:
    explicit LowLimit(classad::Evaluator& evaluator) : evaluator_{evaluator} {
      evaluator.limit_steps(10'000);
    }
    ~LowLimit() { evaluator_.limit_steps(std::nullopt); }
    LowLimit(const LowLimit&) = delete;
    LowLimit& operator=(const LowLimit&) = delete;

   private:
    classad::Evaluator& evaluator_;
  };

  std::int64_t left_ = kSteps;
  std::int64_t reserve_ = kSteps / 10;
};

}  // namespace parley::match
