#include "negotiator/cycle/negotiate.hpp"

#include <fmt/core.h>

#include <future>

#include "negotiator/cycle/explain/reasons.hpp"
#include "negotiator/cycle/model/outcome.hpp"
#include "negotiator/cycle/policies/active_policies.hpp"

namespace parley::cycle {
namespace {

// Real pools have a class for every hundred jobs or so.
void blame_for_classes(CycleState& cycle) {
  Plan& plan = cycle.plan;
  if (plan.request_classes < 200 || plan.request_classes * 10 < plan.idle_jobs) return;
  plan.divisive_attribute = cycle.matcher->most_divisive_attribute();
  if (plan.divisive_attribute.empty()) return;
  cycle.warn(fmt::format("few jobs are alike, which slows the cycle; they differ most in {}",
                         plan.divisive_attribute));
}

}  // namespace

Plan negotiate(const Snapshot& pool, const CycleSettings& settings, const accounting::Ledger& ledger,
               match::MatcherFactory make_matcher, Observer* observer) {
  Observer nobody;
  if (observer == nullptr) observer = &nobody;
  auto hopeless = std::async(settings.threads > 1 ? std::launch::async : std::launch::deferred,
                             [&] { return find_hopeless(pool, settings, ledger, make_matcher); });
  CycleState cycle{pool, settings, ledger, make_matcher};
  if (cycle.census.slots == 0 && !pool.slots.empty()) cycle.warn("no slot passes NEGOTIATOR_SLOT_CONSTRAINT");
  observer->phase_ended("index");
  ActivePolicies policies{cycle};
  policies.run();
  observer->phase_ended("match");
  give_reasons(cycle, policies.fair_share());
  mark_hopeless(cycle.plan.rejections, hopeless.get());
  record_outcome(cycle);

  Plan& plan = cycle.plan;
  plan.slots = cycle.census.slots;
  plan.candidate_slots = cycle.offers.slots().size();
  for (const IdleQueue& backlog : cycle.backlogs) plan.idle_jobs += backlog.queue->idle_jobs;
  plan.request_classes = cycle.matcher->classes();
  blame_for_classes(cycle);
  observer->decided(cycle);
  return std::move(plan);
}

}  // namespace parley::cycle
