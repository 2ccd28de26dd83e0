#pragma once

#include <optional>

#include "negotiator/cycle/placement/placement.hpp"
#include "negotiator/cycle/policies/cheapest/preemptible_slots.hpp"

namespace parley::cycle {

/// A claim that the job at hand may preempt.
struct Eligible {
  const Claim* claim;
  Victim victim;
};
using Eligibles = boost::container::small_vector<Eligible, 16>;

struct Eviction {
  Placement placement;
  double lost_work = 0;
};

/// Works out which claims a job must preempt to fit one slot.
class EvictionPlanner {
 public:
  EvictionPlanner(const match::Rules& rules, const MatchableSlots& slots, classad::Evaluator& evaluator)
      : rules_{rules},
        slots_{slots},
        resources_{slots.table().resources()},
        evaluator_{evaluator},
        match_evaluator_{rules, evaluator} {}

  /// Takes all of `eligible`, which are in the order of PreemptibleSlot::claims, and then spares each that
  /// the job can do without. The victims are left in it. Nothing if the job does not fit even so, or needs no
  /// victim.
  [[nodiscard]] std::optional<Eviction> plan(SlotId id, Eligibles& eligible, const CurrentJob& job);

  /// The victims that plan() tries first, if they leave that much room.
  [[nodiscard]] std::optional<Eligibles> first_choice(SlotId id, Eligibles eligible, const CurrentJob& job,
                                                      const Amounts& room) const;

 private:
  [[nodiscard]] bool leave_room(const Eligibles& victims, const Amounts& free, const Amounts& room) const;
  [[nodiscard]] Amounts free_on(SlotId id) const;
  [[nodiscard]] Amounts freed_by(const Eligibles& victims) const;
  [[nodiscard]] std::optional<match::Candidate> fit_without(SlotId id, const Eligibles& victims,
                                                            const CurrentJob& job);
  [[nodiscard]] Eviction eviction_of(match::Candidate candidate, const Eligibles& victims,
                                     const CurrentJob& job);

  const match::Rules& rules_;
  const MatchableSlots& slots_;
  const PoolResources& resources_;
  classad::Evaluator& evaluator_;
  match::MatchEvaluator match_evaluator_;
};

}  // namespace parley::cycle
