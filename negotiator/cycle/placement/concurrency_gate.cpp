#include "negotiator/cycle/placement/concurrency_gate.hpp"

#include "classad/ascii.hpp"
#include "negotiator/ads/attributes.hpp"

namespace parley::cycle {

ConcurrencyGate::ConcurrencyGate(const classad::Ad& job, JobPosition position, const Context& context)
    : job_{job}, context_{context} {
  if (!job.defines(attr::kConcurrencyLimits)) return;
  const auto read = [&] { return context.evaluator.attribute(attr::kConcurrencyLimits, job); };
  const auto fixed = context.allowances.read(context.evaluator, position, read, classad::Value{}).text();
  fixed_ = ascii::lower(fixed.value_or(""));
  varies_ = !fixed;
}

bool ConcurrencyGate::admits(const match::Slot& slot) {
  if (!varies_) return true;
  const std::string limits =
      budget_.spend(context_.evaluator, [&] { return limits_on(slot); }, std::string{});
  return !gave_up() && !match::StepBudget::ran_away(context_.evaluator) && has_room(limits);
}

bool ConcurrencyGate::admits(const match::Slot& slot, match::SlotId id) {
  if (admits(slot)) return true;
  const bool is_full = !gave_up() && !match::StepBudget::ran_away(context_.evaluator);
  if (is_full && screen() != nullptr) screen()->bar(id);
  return false;
}

match::Screen* ConcurrencyGate::screen() {
  if (!varies_) return nullptr;
  static const match::Mentions limits{{{attr::kConcurrencyLimits, match::Where::own}}, {}};
  if (!screen_) screen_ = context_.screens.of(job_, limits);
  return *screen_;
}

std::string ConcurrencyGate::limits_on(const match::Slot& slot) const {
  if (!varies_) return fixed_;
  return ascii::lower(
      context_.evaluator.attribute(attr::kConcurrencyLimits, job_, &slot.ad).text().value_or(""));
}

std::optional<Rejection> ConcurrencyGate::refusal() const {
  if (!exceeded_) return std::nullopt;
  return refusal_by(*exceeded_);
}

std::vector<Rejection> ConcurrencyGate::refusals_on(const match::Slot& slot) const {
  std::vector<Rejection> refusals;
  for (const LimitUse& use : parse_limits(limits_on(slot))) {
    if (context_.counts.exceeded({use}, context_.maxima) != nullptr) refusals.push_back(refusal_by(use));
  }
  return refusals;
}

Rejection ConcurrencyGate::refusal_by(const LimitUse& use) const {
  return {.reason = Reason::concurrency_limit,
          .subject = use.name,
          .held = context_.counts.of(use.name),
          .limit = context_.maxima.of(use.name).units,
          .cost = use.units};
}

bool ConcurrencyGate::has_room(const std::string& limits) {
  if (limits.empty()) return true;
  const auto uses = parse_limits(limits);
  const LimitUse* exceeded = context_.counts.exceeded(uses, context_.maxima);
  if (exceeded == nullptr) return true;
  exceeded_ = *exceeded;
  if (const std::string& problem = context_.maxima.of(exceeded->name).problem; !problem.empty())
    context_.warnings.add(problem + "; jobs with that limit stay idle");
  return false;
}

}  // namespace parley::cycle
