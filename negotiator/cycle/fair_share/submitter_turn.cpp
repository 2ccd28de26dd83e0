#include "negotiator/cycle/fair_share/submitter_turn.hpp"

#include <algorithm>

namespace parley::cycle {

using match::MatchKind;

class SubmitterTurns::Turn final : public SubmitterLimits {
 public:
  Turn(SubmitterTurns& turns, const ActiveQueue& place, const TurnLimits& limits, double& pie)
      : turns_{turns}, place_{place}, queue_{*place.idle}, limits_{limits}, pie_{pie} {}

  bool run() {
    const bool finished =
        std::ranges::all_of(queue_.batches, [&](JobBatch& batch) { return serve(batch); }) && !is_over();
    std::erase_if(queue_.batches, [](const JobBatch& batch) { return batch.jobs == 0; });
    return !finished || taken_ >= limits_.limit || refused_for_cost_;
  }

  [[nodiscard]] bool affords(MatchKind kind, double cost) const override {
    if (kind == MatchKind::rank) return true;
    if (exact_ && !exact_->affords(kind, cost)) return false;
    const double taken = kind == MatchKind::idle ? taken_idle_ : taken_;
    const double limit = kind == MatchKind::idle ? limits_.idle_limit : limits_.limit;
    // HTCondor's SubmitterLimitPermits lets a turn's first match overshoot by any amount, even past a hard
    // quota. Otherwise a share that is smaller than every slot would never be served.
    return taken + cost <= limit || (taken <= 0 && limit > 0);
  }

  [[nodiscard]] bool permits(const CurrentJob& job, const Placement& placement) const override {
    return !exact_ || exact_->permits(job, placement);
  }

 private:
  [[nodiscard]] bool is_over() const {
    return (taken_ >= limits_.limit && !limits_.allow_rank_over_limit) || taken_ >= limits_.headroom;
  }

  // Returns whether the turn goes on.
  bool serve(JobBatch& batch) {
    if (!place_.covers(batch)) return true;
    const CycleSettings& settings = turns_.settings_;
    // Like a schedd, skip the jobs of a variant that has been refused in this turn.
    std::uint64_t& failed_in_turn = turns_.failed_in_turn_[batch.variant][batch.keeps_room ? 1 : 0];
    if (failed_in_turn == turns_.turn_ && !turns_.autoclusters_[batch.autocluster].has_computed_names)
      return true;

    for (std::uint64_t to_offer = batch.jobs; to_offer > 0 && batch.jobs > 0;) {
      if (is_over()) return false;
      CurrentJob job = turns_.placer_.job_of(queue_, batch, limits_.negotiating_group);
      if (job.takes_grants()) exact_.emplace(turns_.placer_.exact_limits(job));
      const SlotFound found =
          turns_.placer_.seek_match(job, *this, {.by_rank_only = taken_ >= limits_.limit});
      if (!found.best) {
        failed_in_turn = turns_.turn_;
        refused_for_cost_ |= found.refused_for_cost;
        // If all slots cost the same, no later job can afford one either.
        return !found.refused_for_cost || settings.consider_preemption || settings.weighted_slots;
      }
      turns_.placer_.place(job, batch, *found.best);
      charge(*found.best);
      // Under NEGOTIATOR_DEPTH_FIRST, HTCondor trusts the schedd to fill what is left of the slot, even a
      // static one.
      const SlotId slot = found.best->candidate.slot;
      const bool fills = settings.depth_first && !job.takes_grants();
      to_offer -= std::min(to_offer, fills ? turns_.placer_.room_for(job, slot) : 1);
    }
    return true;
  }

  void charge(const Placement& placement) {
    const double cost = placement.candidate.cost;
    taken_ += cost;
    if (placement.victims.empty()) taken_idle_ += cost;
    pie_ -= cost;
  }

  SubmitterTurns& turns_;
  const ActiveQueue& place_;
  IdleQueue& queue_;
  const TurnLimits& limits_;
  double& pie_;
  std::optional<ExactLimits> exact_;  ///< Under grants, those of the job at hand.
  double taken_ = 0;
  double taken_idle_ = 0;
  bool refused_for_cost_ = false;
};

bool SubmitterTurns::take(const ActiveQueue& place, const TurnLimits& limits, double& pie) {
  ++turn_;
  return Turn{*this, place, limits, pie}.run();
}

}  // namespace parley::cycle
