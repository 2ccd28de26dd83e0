#include "negotiator/cycle/state/quota_limits.hpp"

namespace parley::cycle {
namespace {

/// The nearest group, from `own` up, that accepts no surplus and has no room for the cost.
std::optional<GroupId> full_group(const CycleState& cycle, GroupId own, double cost) {
  const accounting::GroupTree& tree = cycle.settings.groups;
  for (GroupId group = own; group != accounting::kRoot; group = tree[group].parent) {
    if (!tree[group].accepts_surplus && cycle.standings.subtree_use(group) + cost > cycle.cap_of(group))
      return group;
  }
  return std::nullopt;
}

}  // namespace

Rejection limit_of_turns(const CycleState& cycle, const IdleQueue& backlog, const GroupLimit& group,
                         double cost) {
  const Submitter& submitter = cycle.standings[backlog.submitter];
  const auto held = [&](Reason reason, const std::string& subject, double used, double limit) {
    return Rejection{.reason = reason, .subject = subject, .used = used, .limit = limit, .cost = cost};
  };
  if (submitter.ceiling && !cycle.has_headroom(submitter)) {
    return held(Reason::ceiling, submitter.name, submitter.use, static_cast<double>(*submitter.ceiling));
  }
  if (backlog.done) return {.reason = Reason::next_cycle};

  const CycleSettings& settings = cycle.settings;
  const bool regroups = submitter.group == accounting::kRoot ? settings.groups.any_autoregroup()
                                                             : settings.groups[submitter.group].autoregroup;
  if (settings.has_groups() && !regroups) {
    if (group.used + cost > group.limit || !backlog.share || settings.ignore_user_priorities) {
      if (const auto full = full_group(cycle, submitter.group, cost)) {
        return held(Reason::group_quota, settings.groups[*full].name, cycle.standings.subtree_use(*full),
                    cycle.cap_of(*full));
      }
      return held(Reason::group_quota, settings.groups[submitter.group].name, group.used, group.limit);
    }
  }
  if (settings.ignore_user_priorities) return {.reason = Reason::next_cycle};
  return held(Reason::fair_share, submitter.name, submitter.use, backlog.share.value_or(0));
}

}  // namespace parley::cycle
