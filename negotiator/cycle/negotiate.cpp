#include "negotiator/cycle/negotiate.hpp"

#include <cassert>
#include <optional>

#include "negotiator/cycle/explain/conclusion.hpp"
#include "negotiator/cycle/explain/group_explanation.hpp"
#include "negotiator/cycle/explain/job_explanation.hpp"
#include "negotiator/cycle/explain/reasons.hpp"
#include "negotiator/cycle/placement/grants.hpp"
#include "negotiator/cycle/policies/active_policies.hpp"

namespace parley::cycle {

struct Negotiation::State {
  State(const CycleInputs& inputs, const NegotiateOptions& options)
      : empty_pool{inputs, options.make_matcher, options.reasons_follow},
        parts{inputs, options.make_matcher},
        usage_at_start{parts.usage},
        allocator{inputs,       parts.table,     parts.demand,  parts.usage,
                  parts.limits, parts.evaluator, parts.warnings} {}

  EmptyPool empty_pool;  // First, so that it is built on its thread while the rest is built on this one.
  CycleParts parts;
  UsageTracker usage_at_start;
  GroupAllocator allocator;
  ActivePolicies policies;
  Plan plan;
  std::optional<std::vector<Rejection>> reasons;
  bool is_concluded = false;
};

Negotiation negotiate(const Snapshot& pool, const CycleSettings& settings, const accounting::Ledger& ledger,
                      const NegotiateOptions& options) {
  auto state = std::make_unique<Negotiation::State>(CycleInputs{PoolView{pool}, settings, ledger}, options);
  CycleParts& parts = state->parts;
  if (parts.table.totals().slots == 0 && !pool.slots.empty())
    parts.warnings.add("no slot passes NEGOTIATOR_SLOT_CONSTRAINT");
  if (options.on_indexed) options.on_indexed();

  const ActivePolicies& policies = state->policies =
      activate_policies(parts, state->allocator, state->empty_pool);
  for (const auto& hook : policies.hooks) hook->before_sharing();
  policies.fair_share->share_out();

  Plan& plan = state->plan;
  plan.matches = parts.placer.take_matches();
  plan.deferrals = parts.placer.take_deferrals();
  for (std::size_t i = 0; i < parts.resources.list().size(); ++i)
    plan.resources.push_back(parts.resources.name(i));
  for (const auto& hook : policies.hooks) hook->after_sharing(plan);
  plan.grants = grants_of(plan, parts);
  return Negotiation{std::move(state)};
}

Outcome dry_run(const Snapshot& pool, const CycleSettings& settings, const accounting::Ledger& ledger,
                match::MatcherFactory make_matcher) {
  Negotiation negotiation = negotiate(pool, settings, ledger, {.make_matcher = make_matcher});
  negotiation.give_reasons();
  return negotiation.conclude(all_delivered(negotiation.plan()));
}

Negotiation::Negotiation(std::unique_ptr<State> state) : state_{std::move(state)} {}
Negotiation::Negotiation(Negotiation&&) noexcept = default;
Negotiation& Negotiation::operator=(Negotiation&&) noexcept = default;
Negotiation::~Negotiation() = default;

const Plan& Negotiation::plan() const {
  assert(!state_->is_concluded);
  return state_->plan;
}

void Negotiation::give_reasons() {
  assert(!state_->is_concluded);
  if (state_->reasons) return;
  CycleParts& parts = state_->parts;
  ReasonFinder finder{parts.inputs.settings.needs,  parts.table,     parts.usage, parts.placer,
                      *state_->policies.fair_share, parts.allowances};
  state_->reasons = finder.for_all(parts.demand, state_->empty_pool);
}

std::span<const Rejection> Negotiation::rejections() const {
  assert(!state_->is_concluded);
  if (!state_->reasons) return {};
  return *state_->reasons;
}

JobExplanation Negotiation::explain_job(std::uint32_t queue, std::uint32_t request) {
  give_reasons();
  return cycle::explain_job(queue, request, plan().matches, rejections(), state_->parts, state_->empty_pool);
}

Outcome Negotiation::conclude(const Delivered& delivered) {
  assert(delivered.size() == plan().matches.size());
  state_->is_concluded = true;
  return cycle::conclude(std::move(state_->plan), delivered, std::move(state_->reasons), state_->parts,
                         state_->usage_at_start, state_->allocator.figures());
}

GroupExplanation Negotiation::explain_group(accounting::GroupId group, const Outcome& outcome) const {
  return cycle::explain_group(group, state_->parts.inputs, *state_->policies.fair_share, outcome);
}

}  // namespace parley::cycle
