#pragma once

#include <map>

#include "negotiator/cycle/placement/placement.hpp"
#include "negotiator/cycle/policies/reservations/claim_forecast.hpp"

namespace parley::cycle {

/// Lets other jobs onto a reserved slot only if they cannot delay the job that it is kept for.
class Backfill final : public SlotRule {
 public:
  Backfill(CycleState& cycle, Suitability& suitability)
      : cycle_{cycle}, suitability_{suitability}, outlook_{cycle, suitability} {}

  /// `job` names it in reasons.
  void keep(std::uint32_t slot, Amounts amounts, std::string job);
  void release(std::uint32_t slot) { kept_.erase(slot); }
  [[nodiscard]] bool is_kept(std::uint32_t slot) const { return kept_.contains(slot); }
  [[nodiscard]] const ClaimForecast& outlook() const { return outlook_; }

  [[nodiscard]] bool concerns(const CurrentJob& /*applicant*/) override { return !kept_.empty(); }
  [[nodiscard]] bool allows(const CurrentJob& applicant, const Placement& placement,
                            Penalty& demerit) override;
  [[nodiscard]] Rejection objection() const override;
  void placed(const CurrentJob& applicant, const Placement& placement) override;

 private:
  struct Kept {
    Amounts amounts;
    std::string job;
    ClaimForecast::Time start;
  };
  [[nodiscard]] bool leaves_enough(std::uint32_t slot, const Amounts& taken) const;

  CycleState& cycle_;
  Suitability& suitability_;
  ClaimForecast outlook_;
  std::map<std::uint32_t, Kept> kept_;
  std::uint32_t last_refused_ = 0;
  bool could_be_short_ = false;
};

}  // namespace parley::cycle
