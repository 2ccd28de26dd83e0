#include "negotiator/cycle/explain/group_explanation.hpp"

#include <algorithm>
#include <map>

namespace parley::cycle {
namespace {

using accounting::GroupFigures;
using accounting::kRoot;

class GroupExplainer {
 public:
  GroupExplainer(GroupId id, const accounting::GroupTree& tree, const Outcome& outcome,
                 GroupExplanation& steps)
      : id_{id}, tree_{tree}, outcome_{outcome}, group_{outcome.groups[id]}, steps_{steps} {}

  void add_quota_and_demand() {
    id_ == kRoot ? steps_.add("quota", group_.subtree_quota, "is the whole pool") : add_quota();
    if (!tree_[id_].children.empty())
      steps_.add("quota", group_.quota, "of that is for its own submitters, of whom the next steps tell");
    steps_.add("demand", group_.requested, "is the weight of its running and idle jobs");
  }

  void add_jobs_and_use(std::span<const Queue> queues) {
    for (const Reservation& each : outcome_.reservations) {
      if (each.group == group_.name)
        steps_.add("reserved", 1, "job, {}.{}, counts as if it ran on {}", each.job.cluster, each.job.proc,
                   each.job.slot);
    }
    add_idle_jobs(queues);
    steps_.add("use", group_.in_use, "after the cycle; {:.6g} was claimed before, and {} jobs were matched",
               group_.claimed, group_.matches);
    if (!tree_[id_].children.empty()) add_subgroups();
  }

 private:
  void add_quota() {
    constexpr double kNegligible = GroupExplanation::kNegligible;
    const GroupId parent_id = tree_[id_].parent;
    const double received = outcome_.groups[parent_id].subtree_quota;
    const std::string parent = parent_id == kRoot ? "the pool" : group_.parent;
    double fixed = 0;
    double fractions = 0;
    for (const GroupId sibling : tree_[parent_id].children)
      (tree_[sibling].is_static ? fixed : fractions) += tree_[sibling].setting;

    steps_.add("configured", group_.setting, "by GROUP_QUOTA_{}{}", group_.is_static ? "" : "DYNAMIC_",
               group_.name);
    if (!group_.is_static) {
      steps_.add("quota", group_.subtree_quota, "is that fraction of the {:.6g} of {}{}{}", received, parent,
                 fixed > 0 ? fmt::format(", less {:.6g} in fixed quotas", std::min(fixed, received)) : "",
                 fractions > 1 + kNegligible
                     ? fmt::format(", scaled down since the fractions sum to {:.6g}", fractions)
                     : "");
    } else if (group_.subtree_quota < group_.setting - kNegligible) {
      steps_.add("quota", group_.subtree_quota,
                 "is scaled down, since fixed quotas sum to {:.6g} and {} has {:.6g}", fixed, parent,
                 received);
    } else {
      steps_.add("quota", group_.subtree_quota, "as configured; {} has {:.6g}", parent, received);
    }
  }

  void add_idle_jobs(std::span<const Queue> queues) {
    std::map<Reason, std::pair<std::uint64_t, const Rejection*>> tallies;
    for (const Rejection& rejection : outcome_.rejections) {
      if (tree_.group_of(queues[rejection.queue].submitter) != id_) continue;
      tallies.try_emplace(rejection.reason, 0, &rejection).first->second.first += rejection.jobs;
    }
    for (const auto& [reason, tally] : tallies) {
      const auto& [jobs, first] = tally;
      const ResourceRequest& request = queues[first->queue].requests[first->request];
      steps_.add("idle", static_cast<double>(jobs), "by {}, such as job {}.{}: {}", code_of(reason),
                 request.cluster, request.proc, sentence_of(*first));
    }
  }

  void add_subgroups() {
    const auto use = subtree_sums(tree_, [&](GroupId id) { return outcome_.groups[id].in_use; });
    const auto demand = subtree_sums(tree_, [&](GroupId id) { return outcome_.groups[id].requested; });
    for (const GroupId child : tree_[id_].children) {
      steps_.add("subgroup", use[child], "is used by {}, of a quota of {:.6g} and a demand of {:.6g}",
                 tree_[child].name, outcome_.groups[child].subtree_quota, demand[child]);
    }
    steps_.add("total", use[id_], "is used with the subgroups, of a quota of {:.6g} and a demand of {:.6g}",
               group_.subtree_quota, demand[id_]);
  }

  GroupId id_;
  const accounting::GroupTree& tree_;
  const Outcome& outcome_;
  const GroupFigures& group_;
  GroupExplanation& steps_;
};

}  // namespace

GroupExplanation explain_group(GroupId group, const CycleInputs& inputs, const FairShare& fair_share,
                               const Outcome& outcome) {
  GroupExplanation explanation;
  GroupExplainer explainer{group, inputs.settings.groups, outcome, explanation};
  explainer.add_quota_and_demand();
  fair_share.explain(group, outcome, explanation);
  explainer.add_jobs_and_use(inputs.pool.queues);
  return explanation;
}

}  // namespace parley::cycle
