#include "negotiator/cycle/why/group_explanation.hpp"

#include <algorithm>
#include <utility>

#include "config/partitions.hpp"
#include "negotiator/cycle/model/wording.hpp"

namespace parley::cycle {
namespace {

using accounting::GroupFigures;
using accounting::kRoot;

class GroupExplainer {
 public:
  GroupExplainer(GroupId id, const CycleParts& parts, const Outcome& outcome, GroupExplanation& steps)
      : id_{id},
        parts_{parts},
        usage_{parts.usage},
        tree_{usage_.tree()},
        outcome_{outcome},
        group_{outcome.groups[id]},
        steps_{steps} {}

  void add_quota_and_demand() {
    if (id_ == kRoot) {
      steps_.add("quota", group_.subtree_quota, "is the whole {}", whole());
    } else if (!parts_.partitions.empty()) {
      steps_.add("quota", group_.subtree_quota,
                 "is the sum of its quotas in the partitions, in the pool's weight");
    } else {
      add_quota();
    }
    if (!tree_[id_].children.empty())
      steps_.add("quota", group_.quota, "of that is for its own submitters, of whom the next steps tell");
    steps_.add("demand", group_.requested, "is the weight of its running and idle jobs{}",
               parts_.inputs.part != nullptr ? " that suit the partition" : "");
  }

  void add_caps() {
    for (GroupId id = id_; id != kRoot; id = tree_[id].parent) {
      for (const auto& [resource, limit, held] : outcome_.groups[id].caps) {
        steps_.add("cap", limit, "is the most that all of {} may hold of {}; it holds {}", tree_[id].name,
                   resource_text(resource), amount_text(resource, held));
      }
    }
  }

  void add_jobs_and_use(std::span<const Queue> queues) {
    for (const Reservation& each : outcome_.reservations) {
      if (each.group == group_.name)
        steps_.add("reserved", 1, "job, {}.{}, counts as if it ran on {}", each.job.cluster, each.job.proc,
                   each.job.slot);
    }
    add_idle_jobs(queues);
    Held held = usage_.held_by_group(id_);
    held.total -= std::exchange(held.reserved, 0);
    steps_.add("use", group_.in_use, "counts against it after the cycle{}{}", held.total > 0 ? ": " : "",
               parts_text(held));
    if (!tree_[id_].children.empty()) add_subgroups();
  }

 private:
  [[nodiscard]] std::string_view whole() const {
    return parts_.inputs.part != nullptr ? "partition" : "pool";
  }

  void add_quota() {
    const std::string partition = parts_.partition_name();
    const bool is_listed = !partition.empty() && partition != config::kDefaultPartition;
    if (!partition.empty() && group_.setting == 0)
      return steps_.add("quota", 0, "since it has none in this partition");
    constexpr double kNegligible = GroupExplanation::kNegligible;
    const GroupId parent_id = tree_[id_].parent;
    const double received = outcome_.groups[parent_id].subtree_quota;
    const std::string parent = parent_id == kRoot ? fmt::format("the {}", whole()) : group_.parent;
    double fixed = 0;
    double fractions = 0;
    for (const GroupId sibling : tree_[parent_id].children)
      (tree_[sibling].is_static ? fixed : fractions) += tree_[sibling].setting;

    steps_.add("configured", group_.setting, "by {}GROUP_QUOTA_{}{}", is_listed ? partition + "." : "",
               group_.is_static ? "" : "DYNAMIC_", group_.name);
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
    const auto is_own = [&](std::uint32_t queue) { return tree_.group_of(queues[queue].submitter) == id_; };
    for (const auto& [reason, tally] : tally_reasons(outcome_.rejections, is_own)) {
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
  const CycleParts& parts_;
  const UsageTracker& usage_;
  const accounting::GroupTree& tree_;
  const Outcome& outcome_;
  const GroupFigures& group_;
  GroupExplanation& steps_;
};

}  // namespace

GroupExplanation explain_group(GroupId group, const CycleParts& parts, const FairShare* fair_share,
                               const Outcome& outcome) {
  GroupExplanation explanation;
  GroupExplainer explainer{group, parts, outcome, explanation};
  explainer.add_quota_and_demand();
  if (fair_share != nullptr) fair_share->explain(group, outcome, explanation);
  explainer.add_caps();
  explainer.add_jobs_and_use(parts.inputs.pool.queues);
  return explanation;
}

}  // namespace parley::cycle
