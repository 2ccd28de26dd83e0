#include <fmt/format.h>

#include "accounting/groups/group_order.hpp"
#include "accounting/groups/group_tree.hpp"
#include "negotiator/check/parts.hpp"

namespace parley::check {
namespace {

using accounting::Group;
using accounting::GroupTree;
using config::Configuration;

constexpr std::string_view kSortKnob = "GROUP_SORT_EXPR";
constexpr std::string_view kHtcondorOrder =
    R"(ifThenElse(AccountingGroup=?="<none>",3.4e+38,ifThenElse(GroupQuota>0,GroupResourcesInUse/GroupQuota,3.3e+38)))";

void check_fractions(Inspection& inspection, const GroupTree& tree, const Group& parent) {
  double sum = 0;
  std::string last_knob;
  for (const accounting::GroupId child : parent.children) {
    if (tree[child].is_static || tree[child].setting == 0) continue;
    sum += tree[child].setting;
    last_knob = "GROUP_QUOTA_DYNAMIC_" + tree[child].name;
  }
  constexpr double kRounding = 1e-5;
  if (sum <= 1 + kRounding) return;
  const std::string whose =
      parent.name == accounting::kRootName ? "the top-level groups" : "the subgroups of " + parent.name;
  inspection.warn(last_knob,
                  fmt::format("the fractions of {} sum to {:g}, so each is scaled down", whose, sum),
                  fmt::format("make them sum to 1 or less; dividing each by {:g} keeps today's quotas", sum));
}

void check_one_quota(Inspection& inspection, const Group& group) {
  const std::string dynamic = "GROUP_QUOTA_DYNAMIC_" + group.name;
  const std::string fixed = "GROUP_QUOTA_" + group.name;
  if (!group.is_static) return;
  if (!inspection.original().raw(dynamic).empty()) {
    inspection.warn(dynamic, fmt::format("{} has no effect, because {} is set too", dynamic, fixed),
                    "remove one of the two");
  } else if (group.setting > 0 && group.setting < 1) {
    inspection.warn(fixed,
                    fmt::format("{} is {:g} of one slot's weight, not of the pool", fixed, group.setting),
                    "for a fraction of the parent's quota, rename it to " + dynamic);
  }
}

void check_order(Inspection& inspection, const Configuration& knobs, const GroupTree& tree) {
  if (knobs.place_of(kSortKnob) && knobs.text(kSortKnob)) {
    classad::ExprPool pool;
    const classad::Expr* order = knobs.expression(kSortKnob, pool);
    const std::string unknown = order == nullptr ? "" : accounting::unknown_names(*order);
    if (unknown.empty()) return;
    const auto macro = bare_macro_in(knobs, kSortKnob);
    inspection.warn(
        kSortKnob, fmt::format("{} may give no number{}", kSortKnob, unknown),
        macro ? fmt::format("write $({})", *macro)
              : "use only ClassAd functions and AccountingGroup, GroupQuota, GroupResourcesAllocated, "
                "GroupResourcesInUse and GroupDominantShare");
  } else if (tree.size() > 1 && !ascii::iequals(knobs.text("PARLEY_FAIR_SHARE").value_or(""), "dominant")) {
    // The knob to set is on no line yet, so the warning points at the list of groups.
    Diagnostic warning = knobs.diagnostic(
        "GROUP_NAMES",
        "GROUP_SORT_EXPR is not set, and the defaults differ: Parley orders groups by use "
        "against allocation, HTCondor by use against quota",
        fmt::format("set it; for HTCondor's order, write {} = {}", kSortKnob, kHtcondorOrder));
    warning.knob = kSortKnob;
    inspection.add(Severity::warning, warning);
  }
}

}  // namespace

void check_groups(Inspection& inspection) {
  // check_quotes() warns of it. Advice on a group whose name has a quote would mislead.
  if (has_quoted_item(inspection.original(), "GROUP_NAMES")) inspection.hide("GROUP_NAMES");
  inspection.attempt([&](const Configuration& knobs) {
    std::vector<Diagnostic> warnings;
    const GroupTree tree{knobs, warnings};
    inspection.warn(warnings);
    for (const Group& group : tree.groups()) {
      check_fractions(inspection, tree, group);
      check_one_quota(inspection, group);
    }
    check_order(inspection, knobs, tree);
  });
}

void check_groups_of(std::string_view partition, Inspection& view) {
  view.attempt([&](const Configuration& knobs) {
    std::vector<Diagnostic> of_pool;
    const GroupTree tree = GroupTree{knobs, of_pool}.in_partition(knobs, partition);
    for (const Group& group : tree.groups()) {
      check_fractions(view, tree, group);
      check_one_quota(view, group);
      if (group.setting == 0 || group.parent == accounting::kRoot || tree[group.parent].setting > 0) continue;
      const std::string knob = fmt::format("GROUP_QUOTA_{}{}", group.is_static ? "" : "DYNAMIC_", group.name);
      const std::string& parent = tree[group.parent].name;
      view.warn(knob, fmt::format("{} has no effect, because {} has no quota in the partition", knob, parent),
                fmt::format("set {}.GROUP_QUOTA_{}", partition, parent));
    }
    check_order(view, knobs, tree);
  });
}

}  // namespace parley::check
