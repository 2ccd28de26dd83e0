#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "negotiator/cycle/placement/placement.hpp"
#include "negotiator/cycle/policies/reservations/claim_forecast.hpp"
#include "negotiator/cycle/state/matchable_slots.hpp"

namespace parley::cycle {

/// Lets other jobs onto a reserved slot only if they cannot delay the job that it is kept for.
class Backfill final : public SlotRule {
 public:
  Backfill(const MatchableSlots& slots, match::Dependencies& dependencies, classad::Evaluator& evaluator)
      : slots_{slots},
        table_{slots.table()},
        forecast_{table_, evaluator},
        screens_{dependencies},
        has_screens_(table_.resources().list().size()) {}

  /// `job` names it in reasons.
  void keep(SlotPosition slot, Amounts amounts, std::string job);
  void release(SlotPosition slot);
  [[nodiscard]] bool is_kept(SlotPosition slot) const { return kept_.contains(slot); }
  [[nodiscard]] const ClaimForecast& forecast() const { return forecast_; }

  [[nodiscard]] bool applies_to(const CurrentJob& /*job*/) override { return !kept_.empty(); }
  void add_screens(const CurrentJob& job, match::Screens& screens) override;
  [[nodiscard]] bool allows(const CurrentJob& job, const Placement& placement, Penalty& penalty) override;
  [[nodiscard]] Rejection last_rejection() const override;
  void placed(const CurrentJob& job, const Placement& placement) override;

 private:
  struct Kept {
    Amounts amounts;
    std::string job;
    ClaimForecast::Time start;
  };

  /// The first resource of which taking so much leaves less than is kept.
  [[nodiscard]] std::optional<std::size_t> short_resource(SlotPosition slot, const Amounts& taken) const;
  /// The first resource that the job can have only by preempting, which no reserved slot allows.
  [[nodiscard]] std::optional<std::size_t> resource_from_victims(const match::Slot& slot,
                                                                 const Amounts& taken) const;
  /// For the slots that the job's request for this resource rules out, given when it would end.
  [[nodiscard]] match::Screen* screen_for(const CurrentJob& job, std::size_t resource);

  const MatchableSlots& slots_;
  const SlotTable& table_;
  ClaimForecast forecast_;
  std::map<SlotPosition, Kept> kept_;
  std::multiset<std::int64_t> starts_;  ///< Those of `kept_` that are known.
  JobScreens screens_;
  std::vector<bool> has_screens_;  ///< By resource.
  SlotPosition last_refused_;
  bool shorter_job_would_pass_ = false;
};

}  // namespace parley::cycle
