#include "negotiator/cycle/negotiate.hpp"

#include <cassert>
#include <optional>

#include "negotiator/cycle/explain/conclusion.hpp"
#include "negotiator/cycle/explain/reasons.hpp"
#include "negotiator/cycle/partitions/partitioned_pool.hpp"
#include "negotiator/cycle/placement/grants.hpp"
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
        parts{inputs, inputs.settings.partitions.empty() ? options.make_matcher : nullptr},
        run{parts} {
    if (!inputs.settings.partitions.empty())
      partitioned.emplace(parts, empty_pool, make_matcher, pool.lists_every_job);
  }

  [[nodiscard]] DecidedCycle decided();
  [[nodiscard]] Outcome conclude(Plan decided_plan, const Delivered& delivered,
                                 std::optional<std::vector<Rejection>> its_reasons);

  const Snapshot& pool;
  match::MatcherFactory make_matcher;
  EmptyPool empty_pool;  // Early, so that it is built on its thread while the rest is built on this one.
  CycleParts parts;
  SharingRun run;  ///< With partitions it shares nothing, and only gives the whole pool's figures.
  std::optional<PartitionedPool> partitioned;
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
    for (const CycleParts* partition : tried.partitions) result.steps += partition->evaluator.steps();
    return result;
  };
  const auto by_partition = [this](const IdleQueue& queue, const JobBatch& batch) {
    return partitioned ? partitioned->reasons_of(queue, batch) : std::vector<Rejection>{};
  };
  return {pool, parts, plan, reasons.value(), *occupancy, *prospects, replay, by_partition};
}

Outcome Negotiation::State::conclude(Plan decided_plan, const Delivered& delivered,
                                     std::optional<std::vector<Rejection>> its_reasons) {
  std::vector<accounting::GroupFigures> groups = run.allocator().figures();
  if (partitioned) partitioned->sum_up(groups);
  Outcome outcome = cycle::conclude(std::move(decided_plan), delivered, std::move(its_reasons), parts,
                                    run.usage_at_start(), std::move(groups));
  if (partitioned) partitioned->add_to(outcome);
  return outcome;
}

Negotiation negotiate(const Snapshot& pool, const CycleSettings& settings, const accounting::Ledger& ledger,
                      const NegotiateOptions& options) {
  auto state =
      std::make_unique<Negotiation::State>(pool, CycleInputs{PoolView{pool}, settings, ledger}, options);
  CycleParts& parts = state->parts;
  if (parts.table.totals().slots == 0 && !pool.slots.empty())
    parts.warnings.add("no slot passes NEGOTIATOR_SLOT_CONSTRAINT");
  if (options.on_indexed) options.on_indexed();

  Plan& plan = state->plan;
  if (state->partitioned) {
    state->run.allocator().next_round();
    plan = state->partitioned->share_out();
  } else {
    plan = state->run.share_out(state->empty_pool);
  }
  for (std::size_t i = 0; i < parts.resources.list().size(); ++i)
    plan.resources.push_back(parts.resources.name(i));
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
  const auto find_by = [&](const ReasonOfBatch& reason_of) {
    return find_reasons(state_->plan, state_->parts, reason_of, state_->empty_pool, state_->make_matcher);
  };
  state_->reasons = state_->partitioned
                        ? find_by(std::bind_front(&PartitionedPool::reason_of, &*state_->partitioned))
                        : find_by(std::bind_front(&BatchReasons::of,
                                                  BatchReasons{state_->parts, state_->run.fair_share()}));
}

std::span<const Rejection> Negotiation::rejections() const {
  assert(!state_->is_concluded);
  if (!state_->reasons) return {};
  return *state_->reasons;
}

Outcome Negotiation::conclude(const Delivered& delivered) {
  assert(delivered.size() == plan().matches.size());
  state_->is_concluded = true;
  return state_->conclude(std::move(state_->plan), delivered, std::move(state_->reasons));
}

JobExplanation Negotiation::explain_job(JobPlace job) {
  give_reasons();
  return cycle::explain_job(state_->decided(), job);
}

GroupExplanation Negotiation::explain_group(accounting::GroupId group) {
  give_reasons();
  const Outcome outcome = state_->conclude(plan(), all_delivered(plan()), state_->reasons);
  auto& partitioned = state_->partitioned;
  if (!partitioned) return cycle::explain_group(group, state_->parts, &state_->run.fair_share(), outcome);
  GroupExplanation explanation = cycle::explain_group(group, state_->parts, nullptr, outcome);
  for (const CycleParts* parts : state_->parts.partitions) {
    const PartitionId id = parts->inputs.part->id;
    const auto taking_part = subtree_sums(parts->usage.tree(), [&](GroupId each) {
      return takes_part(outcome.partitions[id].groups[each]) ? 1 : 0;
    });
    if (taking_part[group] == 0) continue;
    const Outcome own = partitioned->outcome_in(id, outcome.matches);
    explanation.partitions.emplace_back(
        parts->partition_name(),
        cycle::explain_group(group, *parts, &partitioned->fair_share_in(id), own).steps);
  }
  return explanation;
}

SubmitterExplanation Negotiation::explain_submitter(std::string_view name) {
  return cycle::explain_submitter(name, state_->parts);
}

std::vector<ResourceExplanation> Negotiation::explain_resources() {
  give_reasons();
  return cycle::explain_resources(state_->decided());
}

}  // namespace parley::cycle
