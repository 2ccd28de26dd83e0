#pragma once

#include <string>
#include <vector>

#include "negotiator/cycle/placement/cycle_parts.hpp"
#include "negotiator/match/match_evaluator.hpp"
#include "negotiator/match/step_budget.hpp"

namespace parley::cycle {

/// One of the parts of a Requirements that must all hold.
struct Clause {
  const classad::Expr* expr;
  std::string_view within;  ///< The attribute that it was reached through, such as START.
};

/// The ad's Requirements, split at `&&`, also through its own attributes.
[[nodiscard]] std::vector<Clause> clauses_of(const classad::Ad& ad);

using Slots = std::vector<const match::Slot*>;

/// Tries one job, or a variant of it, on the slots of a cycle, with the cycle's own MatchEvaluator.
class JobProbe {
 public:
  /// The job has the attributes that a negotiator adds. It is valid until the cycle prepares another.
  JobProbe(CycleState& cycle, std::uint32_t queue, std::uint32_t request);

  [[nodiscard]] const classad::Ad& job() const { return job_; }
  /// Those that can take another match.
  [[nodiscard]] Slots slots() const;
  [[nodiscard]] CycleState& cycle() const { return cycle_; }

  [[nodiscard]] bool fits(const match::Slot& slot, const classad::Ad& job);
  [[nodiscard]] Slots fitting(Slots slots, const classad::Ad& job);
  [[nodiscard]] bool holds(const Clause& clause, match::Side written_in, const match::Slot& slot);

 private:
  CycleState& cycle_;
  match::MatchEvaluator match_evaluator_;
  match::StepBudget budget_;
  match::Overlay requests_;
  SubmitterId submitter_;
  classad::Ad job_;
};

}  // namespace parley::cycle
