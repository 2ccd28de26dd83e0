#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "negotiator/cycle/empty_pool/suitable_slots.hpp"
#include "negotiator/cycle/placement/fair_share.hpp"
#include "negotiator/cycle/policies/reservations/backfill.hpp"
#include "negotiator/cycle/policies/reservations/outlooks.hpp"

namespace parley::cycle {

/// Keeps room for large jobs, so that small ones do not take each core as it comes free. A reserved job is
/// taken out of its queue, and counts in the usage for what it will add once it runs.
class Reservations final : public SharingHook {
 public:
  /// Adds a Backfill rule to the placer. The submitters in `elsewhere` have theirs in other partitions.
  Reservations(const CycleInputs& inputs, const MatchableSlots& slots, Demand& demand,
               const UsageTracker& usage, Books& books, Placer& placer, EmptyPool& empty_pool,
               classad::Evaluator& evaluator, std::set<std::string> elsewhere);

  /// Fulfils, drops or moves the reservations of the last cycle, and makes new ones.
  void before_sharing() override;
  /// Enters in the plan what the next cycle needs, and sets the reserved jobs aside.
  void after_sharing(Plan& plan) override;

 private:
  /// What a reserved job adds to the holdings of its submitter and of its group. Their own claims on the slot
  /// that must end first are counted already.
  struct Gain {
    Load of_submitter{};
    Load of_group{};
  };

  /// A job that has a reservation, or may get one.
  struct Held {
    accounting::Waiter job;
    IdleQueue* queue;
    JobBatch batch;
    Load load{};
    Gain gain{};
    std::optional<SlotPosition> slot{};
  };

  /// Nothing if the job has left, or no longer qualifies.
  [[nodiscard]] std::optional<Held> resume(const std::string& submitter, const accounting::Waiter& job);
  /// Returns whether the reservation stays.
  bool review(Held& held);
  /// For each submitter without a reservation, its first job that qualifies. The longest waiting come first.
  [[nodiscard]] std::vector<Held> find_candidates();
  void try_to_reserve(Held held);

  [[nodiscard]] bool qualifies(const IdleQueue& queue, const JobBatch& batch);
  [[nodiscard]] bool could_fit_partitionable_slot(const IdleQueue& queue, const JobBatch& batch);
  /// The partitionable ones, by position.
  [[nodiscard]] const std::vector<bool>& slots_that_suit(const Held& held);
  /// Sets the slot, the weight and the gain; false if there is none to choose.
  bool choose_slot(Held& held);
  void move_to(Held& held, SlotPosition slot) const;
  /// The amounts alone; move_to() weighs them.
  [[nodiscard]] Gain gain_on(SlotPosition slot, SubmitterId submitter, const Amounts& request) const;
  void hold(const Held& held);
  void release(const Held& held);
  [[nodiscard]] Reservation describe(const Held& held) const;

  const ReservationSettings& knobs_;
  const accounting::Waiting& before_;  ///< As the last cycle left it.
  std::set<std::string> elsewhere_;
  std::int64_t now_;
  const MatchableSlots& slots_;
  const SlotTable& table_;
  Demand& demand_;
  const UsageTracker& usage_;
  Books& books_;
  Placer& placer_;
  EmptyPool& empty_pool_;
  classad::Evaluator& evaluator_;
  Backfill& backfill_;
  Outlooks outlooks_;
  match::KeyMap<std::vector<bool>> suitable_;  ///< By SuitableSlots::likeness().

  std::vector<Held> held_;
  std::vector<Plan::Fulfilled> fulfilled_;
  accounting::Waiting waiting_;
};

}  // namespace parley::cycle
