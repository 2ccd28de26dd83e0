#pragma once

#include <optional>

#include "negotiator/match/rules.hpp"
#include "negotiator/match/slot.hpp"

namespace parley::match {

/// Judges one slot for one job by plain evaluation. This is the definition of a match; the index only
/// reaches the same answers sooner.
class MatchEvaluator {
 public:
  MatchEvaluator(const Rules& rules, classad::Evaluator& evaluator)
      : rules_{&rules}, evaluator_{&evaluator} {}

  [[nodiscard]] std::optional<Candidate> evaluate(const Slot& slot, SlotId id, const Ad& job,
                                                  SubmitterId submitter);

  /// The terms if a partitionable slot had `left`, and `advertised` for its ad, as it would without some
  /// claims.
  [[nodiscard]] std::optional<Candidate> evaluate_enlarged(const Slot& slot, const Ad& advertised,
                                                           const Amounts& left, const Ad& job,
                                                           MatchKind kind);

  /// What the job would take under the consumption policy of `slot`, whether or not that much is left.
  /// Nothing if an amount is no number or negative, or if none is positive.
  [[nodiscard]] std::optional<Amounts> amounts(const Ad& slot, const Resources& resources, const Ad& job);

  /// The fall in a slot's weight when it goes from `left` to that less `amounts`.
  [[nodiscard]] double cost(const Slot& slot, const Amounts& left, const Amounts& amounts);

  /// The weight of a partitionable slot that has just these amounts.
  [[nodiscard]] double weight(const Slot& slot, const Amounts& left);

  /// Makes `overlay` replace each SlotQuery<R> that the job has by the amount.
  static void request_exactly(Overlay& overlay, const Resources& resources, const Amounts& amounts,
                              const Ad& job);

 private:
  bool fits(const Slot& slot, const Ad& slot_ad, const Amounts& left, const Ad& job, Candidate& candidate);
  std::optional<MatchKind> kind(const Slot& slot, const Ad& job, SubmitterId submitter);
  std::optional<Candidate> by_preempting(const Slot& slot, SlotId id, const Ad& job, SubmitterId submitter);
  void rank(const Ad& slot, const Ad& job, Score& score);
  bool holds(const Expr* expr, const Ad& my, const Ad& target);

  const Rules* rules_;
  classad::Evaluator* evaluator_;
  Overlay requests_;
  Overlay enlarged_;
  Overlay weighed_;
};

}  // namespace parley::match
