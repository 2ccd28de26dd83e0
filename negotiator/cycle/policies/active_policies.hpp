#pragma once

#include <memory>
#include <optional>

#include "negotiator/cycle/placement/fair_share.hpp"
#include "negotiator/cycle/policies/reservations/reservations.hpp"

namespace parley::cycle {

/// The policies that the settings choose, put to work in one cycle.
class ActivePolicies {
 public:
  explicit ActivePolicies(CycleState& cycle);
  ActivePolicies(const ActivePolicies&) = delete;
  ActivePolicies& operator=(const ActivePolicies&) = delete;
  ~ActivePolicies();

  /// Makes all the cycle's matches.
  void run();
  [[nodiscard]] const FairShare& fair_share() const { return *fair_share_; }

 private:
  CycleState& cycle_;
  Suitability suitability_;
  std::unique_ptr<SlotRule> spread_;
  std::optional<Reservations> reservations_;
  std::unique_ptr<PreemptionStage> preemption_;
  std::unique_ptr<FairShare> fair_share_;
};

}  // namespace parley::cycle
