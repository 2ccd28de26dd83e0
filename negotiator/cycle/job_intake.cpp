#include "negotiator/cycle/job_intake.hpp"

#include "negotiator/cycle/policies/setup_requests.hpp"

namespace parley::cycle {

JobIntake::JobIntake(const CycleSettings& settings, classad::Arena& arena, classad::Evaluator& evaluator)
    : evaluator_{evaluator},
      setup_{settings.policies.setup_requests ? std::make_unique<SetupRequests>(arena, evaluator) : nullptr} {
}

JobIntake::~JobIntake() = default;

classad::Ad JobIntake::prepare(const classad::Ad& job, match::StepBudget& budget) {
  return setup_ ? budget.spend(evaluator_, [&] { return setup_->apply(job); }, job) : job;
}

}  // namespace parley::cycle
