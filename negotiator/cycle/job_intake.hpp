#pragma once

#include <memory>
#include <vector>

#include "negotiator/cycle/model/cycle_settings.hpp"
#include "negotiator/cycle/model/snapshot.hpp"
#include "negotiator/match/step_budget.hpp"

namespace parley::cycle {

class SetupRequests;

/// What the policies change in a job as it is read. Every source of jobs passes them through this, once, so
/// that fit, ranks and accounting cannot disagree about a job's size.
class JobIntake {
 public:
  JobIntake(const CycleSettings& settings, classad::Arena& arena, classad::Evaluator& evaluator);
  JobIntake(const JobIntake&) = delete;
  JobIntake& operator=(const JobIntake&) = delete;
  ~JobIntake();

  /// `job` is an ad of one layer, and so is the result, which may live in the arena. The budget is its
  /// queue's.
  [[nodiscard]] classad::Ad prepare(const classad::Ad& job, match::StepBudget& budget);

 private:
  classad::Evaluator& evaluator_;
  std::unique_ptr<SetupRequests> setup_;
};

/// Adds a running job to `members`, if it is of a spread set.
void note_set_member(const classad::Ad& job, classad::Evaluator& evaluator, std::vector<SetMember>& members);

}  // namespace parley::cycle
