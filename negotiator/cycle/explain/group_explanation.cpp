#include "negotiator/cycle/explain/group_explanation.hpp"

#include <fmt/core.h>

#include <map>

namespace parley::cycle {
namespace {

using accounting::GroupFigures;
using accounting::GroupId;
using accounting::kRoot;

constexpr double kNegligible = 1e-9;

class GroupTeller {
 public:
  GroupTeller(const CycleSettings& settings, const Plan& plan, GroupId id)
      : settings_{settings}, tree_{settings.groups}, plan_{plan}, id_{id}, group_{plan.groups[id]} {}

  std::vector<GroupStep> run(const Snapshot& pool) && {
    id_ == kRoot ? add("quota", group_.subtree_quota, "is the whole pool") : add_quota();
    if (!tree_[id_].children.empty())
      add("quota", group_.quota, "of that is for its own submitters, of whom the next steps tell");
    add("demand", group_.requested, "is the weight of its running and idle jobs");
    settings_.policies.sharing == Sharing::dominant ? add_dominant_share() : add_rounds();
    add_reservations();
    add_idle_jobs(pool);
    add("use", group_.in_use, "after the cycle; {:.6g} was claimed before, and {} jobs were matched",
        group_.claimed, group_.matches);
    add_subgroups();
    return std::move(steps_);
  }

 private:
  template <typename... Values>
  void add(std::string_view step, double value, fmt::format_string<Values...> format, Values&&... values) {
    steps_.push_back({step, value, fmt::format(format, std::forward<Values>(values)...)});
  }

  void add_quota() {
    const GroupId parent_id = tree_[id_].parent;
    const double received = plan_.groups[parent_id].subtree_quota;
    const std::string parent = parent_id == kRoot ? "the pool" : group_.parent;
    double fixed = 0;
    double fractions = 0;
    for (const GroupId sibling : tree_[parent_id].children)
      (tree_[sibling].is_static ? fixed : fractions) += tree_[sibling].setting;

    add("configured", group_.setting, "by GROUP_QUOTA_{}{}", group_.is_static ? "" : "DYNAMIC_", group_.name);
    if (!group_.is_static) {
      add("quota", group_.subtree_quota, "is that fraction of the {:.6g} of {}{}{}", received, parent,
          fixed > 0 ? fmt::format(", less {:.6g} in fixed quotas", std::min(fixed, received)) : "",
          fractions > 1 + kNegligible
              ? fmt::format(", scaled down since the fractions sum to {:.6g}", fractions)
              : "");
    } else if (group_.subtree_quota < group_.setting - kNegligible) {
      add("quota", group_.subtree_quota, "is scaled down, since fixed quotas sum to {:.6g} and {} has {:.6g}",
          fixed, parent, received);
    } else {
      add("quota", group_.subtree_quota, "as configured; {} has {:.6g}", parent, received);
    }
  }

  void add_rounds() {
    add_allocation();
    add_caps();
    add("order", static_cast<double>(group_.place + 1),
        "is its place among {} groups, by the sort key {:.6g}", tree_.size(), group_.sort_key);
  }

  void add_dominant_share() {
    add("share", group_.dominant_share,
        "is its dominant share; among siblings, the lowest share for its quota gets the next match");
    add_caps();
  }

  void add_reservations() {
    for (const Reservation& each : plan_.reservations) {
      if (each.group == group_.name)
        add("reserved", 1, "job, {}.{}, counts as if it ran on {}", each.job.cluster, each.job.proc,
            each.job.slot);
    }
  }

  void add_allocation() {
    const double surplus = group_.allocated - group_.quota;
    if (surplus > kNegligible) {
      add("allocation", group_.allocated, "is its quota and {:.6g} of others' surplus", surplus);
    } else if (surplus < -kNegligible) {
      add("allocation", group_.allocated, "leaves {:.6g} of its quota as surplus for others", -surplus);
    } else if (group_.requested <= group_.allocated + kNegligible) {
      add("allocation", group_.allocated, "is its quota, which meets its demand");
    } else {
      add("allocation", group_.allocated, "is its quota; {}",
          group_.accepts_surplus ? "no surplus reached it" : "it does not accept surplus");
    }
    if (group_.autoregroup)
      steps_.back().detail += "; by autoregroup its jobs also get what the pool has left";
  }

  [[nodiscard]] std::vector<double> with_subgroups(double GroupFigures::* figure) const {
    std::vector<double> sums(tree_.size());
    for (auto id = static_cast<GroupId>(tree_.size()); id-- > kRoot;) {
      sums[id] += plan_.groups[id].*figure;
      if (id != kRoot) sums[tree_[id].parent] += sums[id];
    }
    return sums;
  }

  void add_subgroups() {
    if (tree_[id_].children.empty()) return;
    const std::vector<double> use = with_subgroups(&GroupFigures::in_use);
    const std::vector<double> demand = with_subgroups(&GroupFigures::requested);
    for (const GroupId child : tree_[id_].children) {
      add("subgroup", use[child], "is used by {}, of a quota of {:.6g} and a demand of {:.6g}",
          tree_[child].name, plan_.groups[child].subtree_quota, demand[child]);
    }
    add("total", use[id_], "is used with the subgroups, of a quota of {:.6g} and a demand of {:.6g}",
        group_.subtree_quota, demand[id_]);
  }

  void add_caps() {
    const std::vector<double> subtree_use = with_subgroups(&GroupFigures::in_use);
    const bool dominant = settings_.policies.sharing == Sharing::dominant;
    if (id_ == kRoot || (!dominant && !settings_.strict_quotas)) return;
    for (GroupId above = dominant ? id_ : tree_[id_].parent; above != kRoot; above = tree_[above].parent) {
      const GroupFigures& ancestor = plan_.groups[above];
      if (ancestor.accepts_surplus || (dominant && ancestor.autoregroup)) continue;
      add("cap", ancestor.is_static && !dominant ? ancestor.setting : ancestor.subtree_quota,
          "binds all of {}, which accepts no surplus and uses {:.6g}", ancestor.name, subtree_use[above]);
    }
  }

  void add_idle_jobs(const Snapshot& pool) {
    std::map<Reason, std::pair<std::uint64_t, const Rejection*>> tallies;
    for (const Rejection& rejection : plan_.rejections) {
      if (tree_.group_of(pool.queues[rejection.queue].submitter) != id_) continue;
      tallies.try_emplace(rejection.reason, 0, &rejection).first->second.first += rejection.jobs;
    }
    for (const auto& [reason, tally] : tallies) {
      const auto& [jobs, first] = tally;
      const ResourceRequest& request = pool.queues[first->queue].requests[first->request];
      add("idle", static_cast<double>(jobs), "by {}, such as job {}.{}: {}", code_of(reason), request.cluster,
          request.proc, sentence_of(*first));
    }
  }

  const CycleSettings& settings_;
  const accounting::GroupTree& tree_;
  const Plan& plan_;
  GroupId id_;
  const GroupFigures& group_;
  std::vector<GroupStep> steps_;
};

}  // namespace

std::vector<GroupStep> tell_group(const Snapshot& pool, const CycleSettings& settings, const Plan& plan,
                                  GroupId group) {
  return GroupTeller{settings, plan, group}.run(pool);
}

}  // namespace parley::cycle
