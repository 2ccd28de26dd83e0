#include "negotiator/cycle/why/submitter_explanation.hpp"

#include <algorithm>

namespace parley::cycle {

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
  const bool is_exact = parts.inputs.settings.needs.by_request ||
                        std::ranges::any_of(parts.inputs.pool.queues, [&](const Queue& queue) {
                          return queue.takes_grants && queue.submitter == name;
                        });
  for (const QuotaLimits::Limit& quota :
       parts.limits.hard_quotas(submitter.group, is_exact ? QuotaRule::exact : QuotaRule::htcondor))
    explanation.hard_quotas.push_back(
        {tree[quota.group].name, quota.max, parts.usage.held_by_subtree(quota.group)});
  return explanation;
}

}  // namespace parley::cycle
