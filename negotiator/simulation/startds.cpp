#include "negotiator/simulation/startds.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <functional>

#include "accounting/ledger/holding.hpp"
#include "negotiator/cycle/model/slot_weight.hpp"

namespace parley::simulation {
namespace {

using classad::Value;

/// The positions in kOfMachines. The machine's resources follow.
struct OfMachine {
  enum Position : std::uint8_t { dynamic_slots, entered_state, entered_activity, current_rank };
};
constexpr std::array kOfMachines{"NumDynamicSlots", "EnteredCurrentState", "EnteredCurrentActivity",
                                 "CurrentRank"};

/// The positions in kOfClaims. What is copied from the job follows.
struct OfClaim {
  enum Position : std::uint8_t {
    name,
    state,
    activity,
    partitionable,
    dynamic,
    slot_type,
    user,
    owner,
    submitter,
    schedd,
    group,
    negotiating_group,
    autoregroup,
    concurrency_limits,
    entered_state,
    entered_activity,
    job_start,
    current_rank,
    run_time,
    claim_run_time,
    retirement_left
  };
};
constexpr std::array kOfClaims{"Name",
                               "State",
                               "Activity",
                               "PartitionableSlot",
                               "DynamicSlot",
                               "SlotType",
                               "RemoteUser",
                               "RemoteOwner",
                               "AccountingGroup",
                               "RemoteScheddName",
                               "RemoteGroup",
                               "RemoteNegotiatingGroup",
                               "RemoteAutoregroup",
                               "ConcurrencyLimits",
                               "EnteredCurrentState",
                               "EnteredCurrentActivity",
                               "JobStart",
                               "CurrentRank",
                               "TotalJobRunTime",
                               "TotalClaimRunTime",
                               "RetirementTimeRemaining"};

static_assert(kOfMachines.size() == OfMachine::current_rank + 1);
static_assert(kOfClaims.size() == OfClaim::retirement_left + 1);

bool is_within(const match::Amounts& some, const match::Amounts& all) {
  return std::ranges::equal(some, all, std::less_equal{});
}

Value text_or_undefined(std::string_view text) {
  return text.empty() ? Value::undefined() : Value::string(text);
}

}  // namespace

Startds::Startds(const Machines& machines, const Workload& workload, const Model& model, Clock& clock)
    : machines_{machines},
      workload_{workload},
      model_{model},
      clock_{clock},
      consumption_{model.settings.rules, clock.evaluator()} {
  std::vector<classad::Name> names;
  const auto add = [&](std::string_view name) {
    if (std::ranges::count(names, classad::Name{name}) == 0) names.push_back(vocabulary_.name(name));
  };
  std::ranges::for_each(kOfClaims, add);
  std::ranges::for_each(model.site_job_attributes, add);
  std::ranges::for_each(model.system_job_attributes, add);
  // Only policies read these, and a site that turns them on has its startds copy them.
  add(attr::kSpreadSet.spelling());
  add(attr::kAllowedJobDuration.spelling());
  claim_layout_ = vocabulary_.layout(names);

  for (const MachineIndex index : machine_indexes()) {
    const Machine& each = machine(index);
    names.clear();
    std::ranges::for_each(kOfMachines, add);
    if (each.is_partitionable) {
      for (const match::Resource& resource : each.resources->list)
        names.push_back(vocabulary_.name(resource.name.spelling()));
    }
    const classad::Layout* layout = vocabulary_.layout(names);
    if (layout == nullptr)
      throw InputError{{}, fmt::format("slot {:.200} has a resource with a reserved name", each.name)};
    MachineState& state = states_.emplace_back(MachineState{each.amounts});
    state.layer.reset(*layout);
    state.ad = state.layer.over(each.ad);
    show_state_of(index);
  }
}

void Startds::show_state_of(MachineIndex index) {
  MachineState& state = states_[index.value()];
  const bool is_partitionable = machine(index).is_partitionable;
  state.layer.set(OfMachine::dynamic_slots,
                  is_partitionable ? Value::integer(std::ssize(state.claims)) : Value::undefined());
  state.layer.set(OfMachine::current_rank, Value::real(0));
  if (!is_partitionable || state.claims_made == 0) {
    state.layer.set(OfMachine::entered_state, Value::integer(clock_.now()));
    state.layer.set(OfMachine::entered_activity, Value::integer(clock_.now()));
  }
  for (std::size_t i = 0; is_partitionable && i < state.left.size(); ++i)
    state.layer.set(kOfMachines.size() + i, match::amount_value(state.left[i]));
}

bool Startds::both_agree(const classad::Ad& slot, const classad::Ad& job) {
  const classad::Expr& requirements = *model_.settings.rules.requirements;
  return clock_.evaluator().evaluate(requirements, slot, &job).holds() &&
         clock_.evaluator().evaluate(requirements, job, &slot).holds();
}

match::Amounts Startds::requests_of(const classad::Ad& job, const Machine& machine, const classad::Ad& slot,
                                    bool rounded) {
  classad::Evaluator& evaluator = clock_.evaluator();
  match::Amounts amounts;
  for (const match::Resource& resource : machine.resources->list) {
    const double least = resource.name == attr::kCpus ? 1 : 0;
    double amount = std::max(least, evaluator.attribute(resource.request, job, &slot).number().value_or(0));
    if (const auto rounding =
            rounded ? model_.roundings.find(resource.request.spelling()) : model_.roundings.end();
        rounding != model_.roundings.end())
      amount = std::max(least, evaluator.evaluate(*rounding->second, job, &slot).number().value_or(amount));
    amounts.push_back(amount);
  }
  return amounts;
}

std::optional<match::Amounts> Startds::offer(MachineIndex index, const classad::Ad& job,
                                             std::optional<double> max_cores) {
  const Machine& its = machine(index);
  const MachineState& state = states_[index.value()];
  if (!both_agree(state.ad, job)) return std::nullopt;
  if (!its.is_partitionable) return state.claims.empty() ? std::optional{its.amounts} : std::nullopt;
  auto amounts = its.has_consumption_policy ? consumption_.amounts(state.ad, *its.resources, job)
                                            : requests_of(job, its, state.ad, true);
  // A startd gives what was asked for if the rounded request no longer fits.
  if (!its.has_consumption_policy &&
      (!is_within(*amounts, state.left) || (max_cores && its.amount_of(attr::kCpus, *amounts) > *max_cores)))
    amounts = requests_of(job, its, state.ad, false);
  return amounts && is_within(*amounts, state.left) ? amounts : std::nullopt;
}

ClaimIndex Startds::claim(MachineIndex index, match::Amounts amounts, ClaimTerms terms) {
  if (unused_.empty()) {
    unused_.emplace_back(claims_.size());
    claims_.emplace_back().layer.reset(*claim_layout_);
  }
  const ClaimIndex made = unused_.back();
  unused_.pop_back();
  const Machine& its = machine(index);
  MachineState& host = states_[index.value()];
  assert(is_within(amounts, host.left));
  std::ranges::transform(host.left, amounts, host.left.begin(), std::minus{});
  host.claims.push_back(made);
  ++host.claims_made;
  show_state_of(index);

  if (const auto life = model_.claim_worklife)
    terms.reuses_until = std::min(terms.reuses_until, *life > 0 ? clock_.now() + *life + 1 : 0);
  ClaimState& state = claims_[made.value()];
  Claim& claim = state.claim = {.machine = index,
                                .terms = std::move(terms),
                                .amounts = std::move(amounts),
                                .since = clock_.now(),
                                .name = its.name};
  state.with_resources = its.ad;
  if (its.is_partitionable) {
    claim.name.insert(std::min(claim.name.find('@'), claim.name.size()),
                      fmt::format("_{}", host.claims_made));
    state.resources.reset(*its.resources->names);
    for (std::size_t i = 0; i < claim.amounts.size(); ++i)
      state.resources.set(i, match::amount_value(claim.amounts[i]));
    state.with_resources = state.resources.over(its.ad);
  }
  const auto weight = cycle::stated_weight(state.with_resources, model_.settings, clock_.evaluator()).weight;
  claim.weight = weight && accounting::is_usable_weight(*weight) ? *weight : 1;
  claim.ad = state.layer.over(state.with_resources);
  show_terms(state);
  return made;
}

void Startds::show_terms(ClaimState& state) {
  const Claim& claim = state.claim;
  const JobQueue& queue = workload_.queues[claim.terms.queue];
  const accounting::GroupTree& groups = model_.settings.groups;
  const accounting::GroupId group = groups.group_of(queue.submitter);
  const bool is_dynamic = machine(claim.machine).is_partitionable;
  match::Overlay& layer = state.layer;
  layer.set(OfClaim::name, Value::string(claim.name));
  layer.set(OfClaim::state, Value::string("Claimed"));
  layer.set(OfClaim::activity, Value::string("Busy"));
  layer.set(OfClaim::partitionable, Value::undefined());
  layer.set(OfClaim::dynamic, is_dynamic ? Value::boolean(true) : Value::undefined());
  layer.set(OfClaim::slot_type, Value::string(is_dynamic ? "Dynamic" : "Static"));
  layer.set(OfClaim::user, Value::string(queue.user));
  layer.set(OfClaim::owner, Value::string(queue.user));
  layer.set(OfClaim::schedd, text_or_undefined(queue.schedd));
  layer.set(OfClaim::group, Value::string(groups[group].name));
  layer.set(OfClaim::negotiating_group, Value::string(groups[claim.terms.negotiating_group].name));
  layer.set(OfClaim::autoregroup, Value::boolean(groups[group].autoregroup));
  layer.set(OfClaim::concurrency_limits, text_or_undefined(claim.terms.concurrency_limits));
  layer.set(OfClaim::entered_state, Value::integer(clock_.now()));
  layer.set(OfClaim::submitter,
            queue.submitter != queue.user ? Value::string(queue.submitter) : Value::undefined());
}

bool Startds::takes_next(ClaimIndex index, const classad::Ad& job) {
  const Claim& claim = (*this)[index];
  const Machine& its = machine(claim.machine);
  return both_agree(claim.ad, job) &&
         (!its.is_partitionable || is_within(requests_of(job, its, claim.ad, false), claim.amounts)) &&
         match::as_job_rank(clock_.evaluator().evaluate(*model_.settings.rules.rank, claim.ad, &job)) >=
             claim.rank;
}

void Startds::activate(ClaimIndex index, const classad::Ad& job) {
  constexpr classad::Name kRetirement{"MaxJobRetirementTime"};
  classad::Evaluator& evaluator = clock_.evaluator();
  Claim& claim = claims_[index.value()].claim;
  match::Overlay& layer = claims_[index.value()].layer;
  const auto names = claim_layout_->names();
  for (std::size_t i = kOfClaims.size(); i < names.size(); ++i) {
    const classad::Expr* copied = job.find(names[i]);
    copied != nullptr ? layer.set(i, *copied) : layer.set(i, Value::undefined());
  }
  claim.job_start = claim.retires = clock_.now();
  layer.set(OfClaim::entered_activity, Value::integer(clock_.now()));
  layer.set(OfClaim::job_start, Value::integer(clock_.now()));
  layer.set(OfClaim::current_rank, Value::real(claim.rank));
  refresh(index);

  claim.rank = match::as_job_rank(evaluator.evaluate(*model_.settings.rules.rank, claim.ad, &job));
  layer.set(OfClaim::current_rank, Value::real(claim.rank));
  // A job can only shorten the time that the slot allows it.
  double retirement = evaluator.attribute(kRetirement, claim.ad, &job).number().value_or(0);
  retirement =
      std::min(retirement, evaluator.attribute(kRetirement, job, &claim.ad).number().value_or(retirement));
  if (retirement > 0) claim.retires += static_cast<std::int64_t>(std::min<double>(retirement, kMaxSeconds));
}

void Startds::refresh(ClaimIndex index) {
  ClaimState& state = claims_[index.value()];
  state.layer.set(OfClaim::claim_run_time, Value::integer(clock_.now() - state.claim.since));
  state.layer.set(OfClaim::run_time, Value::integer(clock_.now() - state.claim.job_start));
  state.layer.set(OfClaim::retirement_left,
                  Value::integer(std::max<std::int64_t>(0, state.claim.retires - clock_.now())));
}

void Startds::release(ClaimIndex index) {
  const Claim& claim = (*this)[index];
  MachineState& host = states_[claim.machine.value()];
  std::erase(host.claims, index);
  std::ranges::transform(host.left, claim.amounts, host.left.begin(), std::plus{});
  // Fractions would otherwise add up to a little less than the whole.
  if (host.claims.empty()) host.left = machine(claim.machine).amounts;
  show_state_of(claim.machine);
  unused_.push_back(index);
}

}  // namespace parley::simulation
