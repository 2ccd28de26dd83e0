#include "negotiator/cycle/placement/concurrency_gate.hpp"

#include "negotiator/ads/attributes.hpp"

namespace parley::cycle {

ConcurrencyGate::ConcurrencyGate(CycleState& cycle, const classad::Ad& job) : cycle_{cycle}, job_{job} {
  if (!job.defines(attr::kConcurrencyLimits)) return;
  const auto fixed = cycle.evaluator.attribute(attr::kConcurrencyLimits, job).text();
  fixed_ = ascii::lower(fixed.value_or(""));
  varies_ = !fixed;
}

bool ConcurrencyGate::admits(const match::Slot& slot) {
  if (!varies_) return true;
  const std::string limits = budget_.spend(cycle_.evaluator, [&] { return limits_on(slot); }, std::string{});
  return !gave_up() && !match::StepBudget::ran_away(cycle_.evaluator) && has_room(limits);
}

std::string ConcurrencyGate::limits_on(const match::Slot& slot) const {
  return varies_
             ? ascii::lower(
                   cycle_.evaluator.attribute(attr::kConcurrencyLimits, job_, &slot.ad).text().value_or(""))
             : fixed_;
}

bool ConcurrencyGate::has_room(const std::string& limits) {
  if (limits.empty()) return true;
  const auto uses = parse_limits(limits);
  const LimitUse* exceeded = cycle_.census.concurrency.exceeded(uses, cycle_.settings.concurrency);
  if (exceeded == nullptr) return true;
  exceeded_ = *exceeded;
  if (const std::string& problem = cycle_.settings.concurrency.of(exceeded->name).problem; !problem.empty()) {
    cycle_.warn(problem + "; jobs with that limit stay idle");
  }
  return false;
}

}  // namespace parley::cycle
