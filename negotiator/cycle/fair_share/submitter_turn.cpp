#include "negotiator/cycle/fair_share/submitter_turn.hpp"

#include <algorithm>

#include "negotiator/ads/ad_reader.hpp"
#include "negotiator/ads/attributes.hpp"
#include "negotiator/cycle/placement/placer.hpp"

namespace parley::cycle {
namespace {

using classad::Ad;
using match::MatchKind;

class Turn final : public SubmitterLimits {
 public:
  Turn(CycleState& cycle, IdleQueue& backlog, const TurnLimits& limits, double& pie)
      : cycle_{cycle}, backlog_{backlog}, limits_{limits}, pie_{pie}, number_{++cycle.turns} {
    cycle.begin_requests(backlog, limits.negotiating_group);
  }

  TurnResult run() {
    const bool finished =
        std::ranges::all_of(backlog_.runs, [&](JobBatch& run) { return serve(run); }) && !over();
    std::erase_if(backlog_.runs, [](const JobBatch& run) { return run.jobs == 0; });
    return {.wants_more = !finished || taken_ >= limits_.limit || refused_for_cost_};
  }

  [[nodiscard]] bool affords(MatchKind kind, double cost) const override {
    if (kind == MatchKind::rank) return true;
    const double taken = kind == MatchKind::idle ? taken_idle_ : taken_;
    const double limit = kind == MatchKind::idle ? limits_.idle_limit : limits_.limit;
    // The first match may overshoot, or a share smaller than any slot would never be served.
    return taken + cost <= limit || (taken <= 0 && limit > 0);
  }

 private:
  [[nodiscard]] bool over() const {
    return (taken_ >= limits_.limit && !limits_.lenient) || taken_ >= limits_.headroom;
  }

  // Returns whether the turn goes on.
  bool serve(JobBatch& run) {
    const bool open = cycle_.autoclusters[run.autocluster].has_computed_names;
    if (!open && cycle_.failed_in_turn[run.autocluster] == number_) return true;
    for (std::uint64_t to_offer = run.jobs; to_offer > 0 && run.jobs > 0;) {
      if (over()) return false;
      CurrentJob applicant{cycle_, backlog_, run, cycle_.request_ad(backlog_, run)};
      const Finding outcome = seek_match(cycle_, applicant, *this, {.by_rank_only = taken_ >= limits_.limit});
      if (!outcome.best) {
        cycle_.failed_in_turn[run.autocluster] = number_;
        refused_for_cost_ |= outcome.refused_for_cost;
        // If all slots cost the same, no later job can afford one either.
        return !outcome.refused_for_cost || cycle_.settings.consider_preemption ||
               cycle_.settings.weighted_slots;
      }
      place(cycle_, applicant, run, *outcome.best, limits_.negotiating_group);
      charge(*outcome.best);
      to_offer -= std::min(
          to_offer, jobs_served_by(cycle_.offers.slots()[outcome.best->candidate.slot], applicant.job));
    }
    return true;
  }

  // Depth first, the schedd is trusted to fill what is left of the slot, whatever its type.
  [[nodiscard]] std::uint64_t jobs_served_by(const match::Slot& slot, const Ad& job) const {
    if (!cycle_.settings.depth_first) return 1;
    const auto times = [&](const classad::Name& have, const classad::Name& want) {
      const double wanted = cycle_.evaluator.attribute(want, job, &slot.ad).number().value_or(1);
      return AdReader{slot.ad, cycle_.evaluator}.number(have).value_or(0) / std::max(1.0, wanted);
    };
    const double jobs =
        std::min(times(attr::kCpus, attr::kRequestCpus), times(attr::kMemory, attr::kRequestMemory));
    return jobs >= 1 ? static_cast<std::uint64_t>(std::min(jobs, 1e9)) : 0;
  }

  void charge(const Placement& placement) {
    const double cost = placement.candidate.cost;
    taken_ += cost;
    if (placement.victims.empty()) taken_idle_ += cost;
    pie_ -= cost;
  }

  CycleState& cycle_;
  IdleQueue& backlog_;
  const TurnLimits& limits_;
  double& pie_;
  std::uint64_t number_;
  double taken_ = 0;
  double taken_idle_ = 0;
  bool refused_for_cost_ = false;
};

}  // namespace

TurnResult take_turn(CycleState& cycle, IdleQueue& backlog, const TurnLimits& limits, double& pie) {
  return Turn{cycle, backlog, limits, pie}.run();
}

}  // namespace parley::cycle
