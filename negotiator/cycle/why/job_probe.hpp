#pragma once

#include <cstdint>
#include <vector>

#include "negotiator/cycle/placement/cycle_parts.hpp"
#include "negotiator/match/clauses.hpp"

namespace parley::cycle {

using SlotList = std::vector<const match::Slot*>;

/// Those that can take another match.
[[nodiscard]] SlotList open_slots(const CycleParts& pool);

/// Tries one job, or a variant of it, on slots by the rules of matching. The slots may be of any pool.
class JobProbe {
 public:
  /// A slot and a job, as each sees the other in a match. It lasts until the probe makes the next.
  struct Pair {
    const match::Slot& slot;
    classad::Ad job;

    [[nodiscard]] const classad::Ad& ad(match::Side side) const {
      return side == match::Side::job ? job : slot.ad;
    }
  };

  /// The job is the first of that request. It sees its submitter's use as it is in `pool`.
  JobProbe(CycleParts& pool, JobPosition position);

  /// With the attributes that a negotiator adds.
  [[nodiscard]] const classad::Ad& job() const { return job_.ad(); }
  [[nodiscard]] SubmitterId submitter() const { return submitter_; }
  [[nodiscard]] const CycleSettings& settings() const { return pool_.inputs.settings; }
  [[nodiscard]] const PoolResources& resources() const { return pool_.resources; }
  [[nodiscard]] ConcurrencyGate concurrency_gate() const { return pool_.placer.gate_for(job(), position_); }

  [[nodiscard]] Amounts request(const classad::Ad& variant);
  /// The request, or what the slot's consumption policy makes of it.
  [[nodiscard]] Amounts need_on(const match::Slot& slot, const classad::Ad& variant);
  /// The first resource of which the slot must have more for the job, whatever the Requirements say.
  [[nodiscard]] std::optional<std::size_t> shortage(const match::Slot& slot, const classad::Ad& variant);

  /// Those of `slots` that `variant` of the job matches.
  [[nodiscard]] SlotList fitting(SlotList slots, const classad::Ad& variant);
  /// The open slots that the job matches now, each by the rules of its own partition.
  [[nodiscard]] SlotList fitting_now();
  /// The same as fitting(), whatever schedds the slots are for.
  [[nodiscard]] SlotList fitting_any_schedd(SlotList slots, const classad::Ad& variant);
  /// Why the job's schedd cannot have the slot, if it cannot.
  [[nodiscard]] std::optional<Reason> bar_to(const match::Slot& slot) const;

  [[nodiscard]] Pair pair(const match::Slot& slot, const classad::Ad& variant);
  /// It is valid until the next evaluation.
  [[nodiscard]] classad::Value value(const Pair& pair, const classad::Expr& expr, match::Side written_in);

 private:
  /// What the job would take of a carved slot, in that slot's order of resources.
  [[nodiscard]] std::optional<Amounts> carved_from(const match::Slot& slot, const classad::Ad& variant);

  CycleParts& pool_;
  JobPosition position_;
  match::MatchEvaluator match_evaluator_;
  match::StepBudget budget_;
  match::Overlay requests_;
  SubmitterId submitter_;
  RequestAd job_;
};

[[nodiscard]] constexpr match::Side other_side(match::Side side) {
  return side == match::Side::job ? match::Side::slot : match::Side::job;
}

}  // namespace parley::cycle
