#include "negotiator/cycle/why/full_limits.hpp"

#include <algorithm>
#include <limits>
#include <ranges>

namespace parley::cycle {
namespace {

double lightest_claim(const DecidedCycle& cycle, const CycleParts& parts, JobProbe& probe,
                      const SlotList& suitable) {
  const auto weight_of = [&](const match::Slot* slot) {
    const SlotPosition source = cycle.prospects.source_of(*slot);
    const bool is_reweighed = parts.table.has_own_weight();
    if (slot->resources == nullptr) return is_reweighed ? parts.table[source].weight : slot->weight;
    const Amounts need = probe.need_on(*slot, probe.job());
    return is_reweighed ? parts.slots.weight_on(source, need) : parts.slots.weight_on(*slot, need);
  };
  return std::ranges::min(suitable | std::views::transform(weight_of));
}

/// The ceiling and the hard quotas of those parts.
std::vector<Rejection> full_on_weight(const DecidedCycle& cycle, CycleParts& parts, JobPlace job,
                                      double cost) {
  const QuotaLimits& limits = parts.limits;
  const SubmitterId submitter = parts.usage.id_of(cycle.pool.queues[job.queue].submitter);
  const GroupId group = parts.usage[submitter].group;
  std::vector<Rejection> full;
  const bool is_dominant = parts.inputs.settings.needs.by_request;
  if (is_dominant || cycle.pool.queues[job.queue].takes_grants) {
    const GroupId turn = last_negotiating_group(parts.usage, submitter);
    for (const QuotaLimits::Limit& limit :
         is_dominant ? limits.exact_limits(submitter) : limits.exact_limits(submitter, turn)) {
      if (clearly_less(limit.max, limit.used + cost))
        full.push_back(limits.refusal_by(limit, submitter, cost));
    }
    return full;
  }
  if (limits.is_at_ceiling(job.queue, submitter)) full.push_back(limits.refusal(job.queue, submitter, cost));
  if (parts.usage.tree()[group].autoregroup) return full;
  // By HTCondor's rules a turn's first match may overshoot, so any whole unit of room may do.
  for (const QuotaLimits::Limit& quota : limits.hard_quotas(group, QuotaRule::htcondor)) {
    if (std::floor(quota.max) <= quota.used) full.push_back(limits.refusal_by(quota, submitter, cost));
  }
  return full;
}

}  // namespace

std::vector<Rejection> full_limits(const DecidedCycle& cycle, JobPlace job, JobProbe& probe,
                                   const SlotList& suitable) {
  if (suitable.empty()) return {};
  ConcurrencyGate gate = probe.concurrency_gate();
  const auto admits = [&](const match::Slot* slot) { return gate.admits(*slot); };
  std::vector<Rejection> full;
  if (!gate.is_open() || (std::ranges::none_of(suitable, admits) && !gate.gave_up()))
    full = gate.refusals_on(*suitable.front());

  const ResourceCaps& caps = cycle.parts.caps;
  const Amounts request = probe.request(probe.job());
  for (const ResourceCaps::CapId cap : caps.binding(cycle.parts.usage[probe.submitter()].group)) {
    if (caps.is_passed(cap, request)) full.push_back(caps.refusal_by(cap, request));
  }

  // A quota keeps the job from all the slots only if they are of one partition.
  const auto holder_of = [&](const match::Slot* slot) {
    return &cycle.parts.holding(cycle.prospects.source_of(*slot));
  };
  CycleParts* first = holder_of(suitable.front());
  const bool is_of_one = std::ranges::count(suitable, first, holder_of) == std::ssize(suitable);
  CycleParts& parts = is_of_one ? *first : cycle.parts;
  for (Rejection& limit : full_on_weight(cycle, parts, job, lightest_claim(cycle, parts, probe, suitable))) {
    if (is_of_one || limit.reason == Reason::ceiling) full.push_back(std::move(limit));
  }
  return full;
}

}  // namespace parley::cycle
