#pragma once

#include <optional>

#include "negotiator/match/rules.hpp"
#include "negotiator/match/slot.hpp"

namespace parley::match {

/// Judges one slot for one job by plain evaluation. This is the definition of a match; the index only reaches
/// the same answers sooner.
class MatchEvaluator {
 public:
  MatchEvaluator(const Rules& rules, classad::Evaluator& evaluator)
      : rules_{&rules}, evaluator_{&evaluator} {}

  /// The terms on which the job can have the slot, if it can. The slot's `claims` are not looked at.
  [[nodiscard]] std::optional<Candidate> evaluate(const Slot& slot, SlotId id, const Ad& job,
                                                  SubmitterId submitter);

  /// Judges a partitionable slot as it would be after some of its claims were preempted: with the resources
  /// `left` and the ad `advertised`. The caller fills in the slot and the victims.
  [[nodiscard]] std::optional<Candidate> evaluate_enlarged(const Slot& slot, const Ad& advertised,
                                                           const Amounts& left, const Ad& job,
                                                           MatchKind kind);

  /// The ranks that evaluate() gives a slot that it preempts by priority. If `left` is given, the slot is
  /// enlarged to that.
  [[nodiscard]] Score ranks(const Slot& slot, const Amounts* left, const Ad& job);

  /// What the job would take under the consumption policy of `slot`, whether or not that much is left.
  /// The result is empty if an amount is negative or not a number, or if none is positive.
  [[nodiscard]] std::optional<Amounts> amounts(const Ad& slot, const Resources& resources, const Ad& job);

  /// How much SlotWeight falls when `amounts` are carved from a slot that has `left`. A caller that knows
  /// SlotWeight to be just the name of a resource can say which.
  [[nodiscard]] double cost(const Slot& slot, const Amounts& left, const Amounts& amounts,
                            std::optional<std::size_t> weight_resource = {});

  /// The weight of a partitionable slot that has just these amounts.
  [[nodiscard]] double weight(const Slot& slot, const Amounts& left);

  /// Makes `overlay` replace each Request<Resource> that the job defines by the amount that is carved. Under
  /// a consumption policy, HTCondor evaluates both Requirements with these values.
  static void request_exactly(Overlay& overlay, const Resources& resources, const Amounts& amounts,
                              const Ad& job);

 private:
  [[nodiscard]] double stated_weight(const Slot& slot, const Amounts& left);
  bool fits(const Slot& slot, const Ad& slot_ad, const Amounts& left, const Ad& job, Candidate& candidate);
  std::optional<MatchKind> kind(const Slot& slot, const Ad& job, SubmitterId submitter);
  std::optional<Candidate> preempt_children(const Slot& slot, SlotId id, const Ad& job,
                                            SubmitterId submitter);
  void rank(const Ad& slot, const Ad& job, Score& score);
  bool holds(const Expr* expr, const Ad& my, const Ad& target);

  const Rules* rules_;
  classad::Evaluator* evaluator_;
  Overlay requests_;
  Overlay enlarged_;
  Overlay weighed_;
};

}  // namespace parley::match
