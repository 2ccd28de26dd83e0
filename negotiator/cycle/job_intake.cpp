#include "negotiator/cycle/job_intake.hpp"

#include "negotiator/ads/job_ad.hpp"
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

void note_set_member(const classad::Ad& job, classad::Evaluator& evaluator, std::vector<SetMember>& members) {
  const AdReader ad{job, evaluator};
  const auto set = ad.text(attr::kSpreadSet);
  if (!set) return;
  SetMember member{.slot = {}, .spread_set = std::string{*set}};
  member.slot = ad.text(attr::kRemoteHost).value_or("");
  members.push_back(std::move(member));
}

}  // namespace parley::cycle
