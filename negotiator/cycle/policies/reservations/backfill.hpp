#pragma once

#include <map>
#include <string>

#include "negotiator/cycle/placement/placement.hpp"
#include "negotiator/cycle/policies/reservations/claim_forecast.hpp"
#include "negotiator/cycle/state/matchable_slots.hpp"

namespace parley::cycle {

/// Lets other jobs onto a reserved slot only if they cannot delay the job that it is kept for.
class Backfill final : public SlotRule {
 public:
  Backfill(const MatchableSlots& slots, classad::Evaluator& evaluator)
      : slots_{slots}, table_{slots.table()}, forecast_{table_, evaluator} {}

  /// `job` names it in reasons.
  void keep(SlotPosition slot, Amounts amounts, std::string job);
  void release(SlotPosition slot) { kept_.erase(slot); }
  [[nodiscard]] bool is_kept(SlotPosition slot) const { return kept_.contains(slot); }
  [[nodiscard]] const ClaimForecast& forecast() const { return forecast_; }

  [[nodiscard]] bool applies_to(const CurrentJob& /*job*/) override { return !kept_.empty(); }
  [[nodiscard]] bool allows(const CurrentJob& job, const Placement& placement, Penalty& penalty) override;
  [[nodiscard]] Rejection last_rejection() const override;
  void placed(const CurrentJob& job, const Placement& placement) override;

 private:
  struct Kept {
    Amounts amounts;
    std::string job;
    ClaimForecast::Time start;
  };

  [[nodiscard]] bool leaves_enough(SlotPosition slot, const Amounts& taken) const;

  const MatchableSlots& slots_;
  const SlotTable& table_;
  ClaimForecast forecast_;
  std::map<SlotPosition, Kept> kept_;
  SlotPosition last_refused_;
  bool shorter_job_would_pass_ = false;
};

}  // namespace parley::cycle
