#pragma once

#include <cstdint>
#include <vector>

#include "negotiator/cycle/placement/cycle_parts.hpp"
#include "negotiator/match/clauses.hpp"

namespace parley::cycle {

using SlotList = std::vector<const match::Slot*>;

/// Tries one job, or a variant of it, on the slots of the real pool or of the empty one, by the rules of
/// matching.
class JobProbe {
 public:
  /// The job is the first of that request.
  JobProbe(CycleParts& pool, std::uint32_t queue, std::uint32_t request);

  /// With the attributes that a negotiator adds.
  [[nodiscard]] const classad::Ad& job() const { return job_.ad(); }
  [[nodiscard]] const Submitter& submitter() const { return pool_.usage[submitter_]; }
  [[nodiscard]] Amounts request() const { return pool_.resources.of_job(job(), pool_.evaluator); }

  [[nodiscard]] const CycleSettings& settings() const { return pool_.inputs.settings; }
  [[nodiscard]] const SlotTable& table() const { return pool_.table; }
  [[nodiscard]] ConcurrencyGate concurrency_gate() const { return pool_.placer.gate_for(job(), position_); }

  /// Those that can take another match.
  [[nodiscard]] SlotList slots() const;
  /// Those of `slots` that `variant` of the job matches.
  [[nodiscard]] SlotList fitting(SlotList slots, const classad::Ad& variant);
  [[nodiscard]] bool holds(const match::Clause& clause, match::Side written_in, const match::Slot& slot);

 private:
  CycleParts& pool_;
  JobPosition position_;
  match::MatchEvaluator match_evaluator_;
  match::StepBudget budget_;
  match::Overlay requests_;
  SubmitterId submitter_;
  RequestAd job_;
};

}  // namespace parley::cycle
