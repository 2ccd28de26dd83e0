#include "negotiator/cycle/why/submitter_explanation.hpp"

#include <algorithm>

namespace parley::cycle {
namespace {

void add_hard_quotas(const Submitter& submitter, const CycleParts& parts, SubmitterExplanation& explanation) {
  const bool is_exact = parts.inputs.settings.needs.by_request ||
                        std::ranges::any_of(parts.inputs.pool.queues, [&](const Queue& queue) {
                          return queue.takes_grants && queue.submitter == submitter.name;
                        });
  for (const QuotaLimits::Limit& quota :
       parts.limits.hard_quotas(submitter.group, is_exact ? QuotaRule::exact : QuotaRule::htcondor)) {
    explanation.hard_quotas.push_back({parts.usage.tree()[quota.group].name, quota.max,
                                       parts.usage.held_by_subtree(quota.group), parts.partition_name()});
  }
}

}  // namespace

SubmitterExplanation explain_submitter(std::string_view name, CycleParts& parts) {
  const SubmitterId id = parts.usage.id_of(name);
  const Submitter& submitter = parts.usage[id];
  const accounting::GroupTree& tree = parts.usage.tree();
  SubmitterExplanation explanation{.group = tree[submitter.group].name,
                                   .priority = submitter.priority,
                                   .factor = submitter.factor,
                                   .share = parts.limits.first_share(id),
                                   .held = submitter.weight_held(),
                                   .ceiling = submitter.ceiling,
                                   .floor = submitter.floor};
  for (const ResourceCaps::CapId cap : parts.caps.binding(submitter.group)) {
    const Rejection figures = parts.caps.refusal_by(cap, parts.resources.nothing());
    explanation.caps.push_back(
        {figures.group, figures.limit, figures.held, "", ascii::lower(figures.subject)});
  }
  if (parts.partitions.empty()) add_hard_quotas(submitter, parts, explanation);
  for (const CycleParts* partition : parts.partitions) {
    const auto there = partition->usage.find(name);
    if (!there) continue;
    const Held held = partition->usage[*there].weight_held();
    if (held.total <= 0 && std::ranges::count(partition->demand.queues(), *there, &IdleQueue::submitter) == 0)
      continue;
    explanation.partitions.push_back(
        {partition->partition_name(), partition->limits.first_share(*there), held});
    add_hard_quotas(submitter, *partition, explanation);
  }
  return explanation;
}

}  // namespace parley::cycle
