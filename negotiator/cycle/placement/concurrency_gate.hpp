#pragma once

#include <optional>
#include <string>

#include "negotiator/cycle/model/concurrency_limits.hpp"
#include "negotiator/cycle/model/rejection.hpp"
#include "negotiator/cycle/placement/job_screens.hpp"
#include "negotiator/cycle/state/step_allowances.hpp"
#include "negotiator/cycle/state/warnings.hpp"
#include "negotiator/match/step_budget.hpp"

namespace parley::cycle {

/// One job's concurrency limits. They are a fixed list, or an expression to evaluate against each slot.
class ConcurrencyGate {
 public:
  /// What the gates of all a cycle's jobs share.
  struct Context {
    classad::Evaluator& evaluator;
    StepAllowances& allowances;
    const ConcurrencyCounts& counts;
    const ConcurrencyMaxima& maxima;
    Warnings& warnings;
    JobScreens& screens;
  };

  /// The ad and the context must outlive the gate.
  ConcurrencyGate(const classad::Ad& job, JobPosition position, const Context& context);

  [[nodiscard]] bool has_limits() const { return varies_ || !fixed_.empty(); }
  /// False if a fixed list has no room, so that no slot need be looked at.
  [[nodiscard]] bool is_open() { return varies_ || has_room(fixed_); }
  /// False if the limits depend on the slot, and this one's have no room.
  [[nodiscard]] bool admits(const match::Slot& slot);
  /// The same, but it enters a slot whose limits have no room on screen().
  [[nodiscard]] bool admits(const match::Slot& slot, match::SlotId id);
  /// A limit that is full stays so, and jobs with the same expression need not each find that out for every
  /// slot. Null if the limits do not depend on the slot alone.
  [[nodiscard]] match::Screen* screen();
  /// The expression took too long, and from then on admitted nothing.
  [[nodiscard]] bool gave_up() const { return budget_.spent(); }

  [[nodiscard]] std::string limits_on(const match::Slot& slot) const;

  /// The limit that last had no room, if any.
  [[nodiscard]] std::optional<Rejection> refusal() const;
  /// All the limits that have no room for the job on that slot.
  [[nodiscard]] std::vector<Rejection> refusals_on(const match::Slot& slot) const;

 private:
  [[nodiscard]] Rejection refusal_by(const LimitUse& use) const;
  bool has_room(const std::string& limits);

  const classad::Ad& job_;
  const Context& context_;
  std::string fixed_;
  bool varies_ = false;
  std::optional<match::Screen*> screen_;
  match::StepBudget budget_;
  std::optional<LimitUse> exceeded_;
};

}  // namespace parley::cycle
