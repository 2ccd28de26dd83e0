#pragma once

#include <map>
#include <optional>
#include <vector>

#include "negotiator/cycle/policies/reservations/backfill.hpp"

namespace parley::cycle {

/// Keeps room for large jobs, so that small ones do not take each core as it comes free. A reserved job is
/// taken out of its backlog, and counts in the standings as if it ran.
class Reservations {
 public:
  Reservations(CycleState& cycle, Suitability& suitability);

  [[nodiscard]] SlotRule& rule() { return backfill_; }

  /// Runs, drops or moves the reservations of the last cycle, and makes new ones. It precedes all other
  /// matching.
  void review_and_create();
  /// Enters in the plan what the next cycle needs, and the reserved jobs as idle.
  void conclude();

 private:
  struct Held {
    accounting::Waiter job;
    IdleQueue* backlog;
    JobBatch run;
    Load load{};
    std::optional<std::uint32_t> slot{};
  };
  struct Candidate {
    accounting::Waiter job;
    IdleQueue* backlog;
    JobBatch run;
  };

  [[nodiscard]] std::optional<Held> take_up(const std::string& submitter, const accounting::Waiter& job);
  /// Returns whether the reservation stays.
  bool review(Held& held);
  [[nodiscard]] std::vector<Candidate> find_candidates();
  void try_to_reserve(const Candidate& candidate);

  [[nodiscard]] bool qualifies(const IdleQueue& backlog, const JobBatch& run);
  /// Sets the slot and the weight; false if there is none to choose.
  bool choose_slot(Held& held);
  [[nodiscard]] double weight_on(std::uint32_t slot, const Amounts& request);
  void hold(const Held& held);
  void let_go(const Held& held);
  [[nodiscard]] std::string name_of(std::uint32_t slot) const;

  CycleState& cycle_;
  const ReservationSettings& knobs_;
  Suitability& suitability_;
  Backfill backfill_;
  match::ResourceCatalog catalog_;
  std::map<SubmitterId, match::StepBudget> budgets_;
  std::vector<Held> held_;
};

}  // namespace parley::cycle
