#include "negotiator/cycle/why/full_limits.hpp"

#include <algorithm>
#include <limits>

namespace parley::cycle {
namespace {

double lightest_claim(const DecidedCycle& cycle, JobProbe& probe, const SlotList& suitable) {
  double lightest = std::numeric_limits<double>::max();
  for (const match::Slot* slot : suitable) {
    lightest = std::min(lightest, slot->resources == nullptr ? slot->weight
                                                             : cycle.parts.slots.weight_on(
                                                                   *slot, probe.need_on(*slot, probe.job())));
  }
  return lightest;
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

  const QuotaLimits& limits = cycle.parts.limits;
  const SubmitterId submitter = probe.submitter();
  const GroupId group = cycle.parts.usage[submitter].group;
  const double cost = lightest_claim(cycle, probe, suitable);
  const bool is_dominant = probe.settings().needs.by_request;
  if (is_dominant || cycle.pool.queues[job.queue].takes_grants) {
    const GroupId turn = last_negotiating_group(cycle.parts.usage, submitter);
    for (const QuotaLimits::Limit& limit :
         is_dominant ? limits.exact_limits(submitter) : limits.exact_limits(submitter, turn)) {
      if (clearly_less(limit.max, limit.used + cost))
        full.push_back(limits.refusal_by(limit, submitter, cost));
    }
    return full;
  }
  if (limits.is_at_ceiling(job.queue, submitter)) full.push_back(limits.refusal(job.queue, submitter, cost));
  if (cycle.parts.usage.tree()[group].autoregroup) return full;
  // By HTCondor's rules a turn's first match may overshoot, so any whole unit of room may do.
  for (const QuotaLimits::Limit& quota : limits.hard_quotas(group, QuotaRule::htcondor)) {
    if (std::floor(quota.max) <= quota.used) full.push_back(limits.refusal_by(quota, submitter, cost));
  }
  return full;
}

}  // namespace parley::cycle
