#include "negotiator/cycle/negotiate.hpp"

#include <cassert>
#include <optional>

#include "negotiator/cycle/explain/conclusion.hpp"
#include "negotiator/cycle/explain/reasons.hpp"
#include "negotiator/cycle/placement/grants.hpp"
#include "negotiator/cycle/policies/active_policies.hpp"
#include "negotiator/cycle/why/group_explanation.hpp"
#include "negotiator/cycle/why/idle_resources.hpp"
#include "negotiator/cycle/why/job_explanation.hpp"
#include "negotiator/cycle/why/submitter_explanation.hpp"

namespace parley::cycle {

struct Negotiation::State {
  State(const Snapshot& whole, const CycleInputs& inputs, const NegotiateOptions& options)
      : pool{whole},
        make_matcher{options.make_matcher},
        empty_pool{inputs, options.make_matcher, options.reasons_follow},
        parts{inputs, options.make_matcher},
        usage_at_start{parts.usage},
        allocator{inputs,       parts.table,     parts.demand,  parts.usage,
                  parts.limits, parts.evaluator, parts.warnings} {}

  [[nodiscard]] DecidedCycle decided();

  const Snapshot& pool;
  match::MatcherFactory make_matcher;
  EmptyPool empty_pool;  // Early, so that it is built on its thread while the rest is built on this one.
  CycleParts parts;
  UsageTracker usage_at_start;
  GroupAllocator allocator;
  ActivePolicies policies;
  Plan plan;
  std::optional<std::vector<Rejection>> reasons;
  bool is_concluded = false;
  // Made for the first explanation that needs them.
  std::optional<Occupancy> occupancy;
  std::optional<Prospects> prospects;
};

DecidedCycle Negotiation::State::decided() {
  if (!occupancy) occupancy.emplace(parts, plan);
  if (!prospects) prospects.emplace(parts, empty_pool, make_matcher);
  const auto replay = [this](const Snapshot& changed, const CycleSettings& settings,
                             const accounting::Ledger& ledger, JobPlace job, bool with_reason) {
    Negotiation trial =
        negotiate(changed, settings, ledger, {.reasons_follow = false, .make_matcher = make_matcher});
    const CycleParts& tried = trial.state_->parts;
    const Match* match = verdict_on(job, tried.inputs.pool, trial.plan(), {}).match;
    Replayed result{.starts = match != nullptr && !tried.table.read(match->slot).is_offline()};
    if (match != nullptr && !result.starts)
      result.reason = {.reason = Reason::offline,
                       .sentence = "the slot that ranks best for the job is offline"};
    if (match == nullptr && with_reason) {
      trial.give_reasons();
      result.reason = *verdict_on(job, tried.inputs.pool, trial.plan(), trial.rejections()).rejection;
    }
    result.steps = tried.evaluator.steps();
    return result;
  };
  return {pool, parts, plan, reasons.value(), *occupancy, *prospects, replay};
}

Negotiation negotiate(const Snapshot& pool, const CycleSettings& settings, const accounting::Ledger& ledger,
                      const NegotiateOptions& options) {
  auto state =
      std::make_unique<Negotiation::State>(pool, CycleInputs{PoolView{pool}, settings, ledger}, options);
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
  plan.sharing = policies.fair_share->tally();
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
  state_->reasons = find_reasons(state_->plan, state_->parts, *state_->policies.fair_share,
                                 state_->empty_pool, state_->make_matcher);
}

std::span<const Rejection> Negotiation::rejections() const {
  assert(!state_->is_concluded);
  if (!state_->reasons) return {};
  return *state_->reasons;
}

Outcome Negotiation::conclude(const Delivered& delivered) {
  assert(delivered.size() == plan().matches.size());
  state_->is_concluded = true;
  return cycle::conclude(std::move(state_->plan), delivered, std::move(state_->reasons), state_->parts,
                         state_->usage_at_start, state_->allocator.figures());
}

JobExplanation Negotiation::explain_job(JobPlace job) {
  give_reasons();
  return cycle::explain_job(state_->decided(), job);
}

GroupExplanation Negotiation::explain_group(accounting::GroupId group) {
  give_reasons();
  const Outcome outcome = cycle::conclude(plan(), all_delivered(plan()), state_->reasons, state_->parts,
                                          state_->usage_at_start, state_->allocator.figures());
  return cycle::explain_group(group, state_->parts, *state_->policies.fair_share, outcome);
}

SubmitterExplanation Negotiation::explain_submitter(std::string_view name) {
  return cycle::explain_submitter(name, state_->parts);
}

std::vector<ResourceExplanation> Negotiation::explain_resources() {
  give_reasons();
  return cycle::explain_resources(state_->decided());
}

}  // namespace parley::cycle
