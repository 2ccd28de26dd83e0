#include "negotiator/daemon/web/group_rows.hpp"

#include <algorithm>
#include <map>
#include <vector>

#include "negotiator/html/chart.hpp"

namespace parley::web {
namespace {

using accounting::GroupFigures;

/// With more groups than this, branches start folded.
constexpr std::size_t kMaxUnfolded = 40;
constexpr int kDeepestIndent = 5;

/// One group or a whole branch.
struct Entry {
  GroupFigures sums;  ///< Its `place` is the earliest of the groups' places in the negotiation order.
  std::size_t starved = 0;
  Html html{};
};

Html bars(const GroupFigures& group) {
  const double whole = std::max({group.quota, group.allocated, group.in_use});
  if (!(whole > 0)) return {};
  return Html{"{}{}{}<rect class='quota' x='{:.1f}%' y='-2' width='2' height='18'/>",
              bar("allocated", group.allocated, whole),
              bar("over", group.in_use > group.quota ? group.in_use : 0, whole),
              bar("use", std::min(group.in_use, group.quota), whole), 100 * group.quota / whole};
}

Html cells(std::string_view order, int depth, const Html& label, const GroupFigures& group) {
  return Html{
      "<span>{}</span><span class='d{}' title='{}'>{}</span><svg aria-hidden='true'>{}</svg>"
      "<span>{}</span><span>{}</span><span>{}</span><span>{}</span><span>{}</span>",
      order,
      std::min(depth, kDeepestIndent),
      group.name,
      label,
      bars(group),
      figure(group.in_use),
      figure(group.quota),
      figure(group.allocated),
      figure(group.requested),
      figure(static_cast<double>(group.matches))};
}

Entry single(const GroupFigures& group, std::string_view name, int depth) {
  const Html label{"{}{}", name, group.starved() ? Html{" <span class='tag bad'>starved</span>"} : Html{}};
  return {group, group.starved() ? 1U : 0U,
          Html{"<div class='row'>{}</div>\n", cells(std::to_string(group.place + 1), depth, label, group)}};
}

class Tree {
 public:
  explicit Tree(std::span<const GroupFigures> groups) : unfolded_{groups.size() <= kMaxUnfolded} {
    for (const GroupFigures& group : groups) children_[group.parent].push_back(&group);
  }

  Html html() {
    Html rows;
    for (const GroupFigures* root : children_[""]) rows += entry_of(*root, 0).html;
    return rows;
  }

 private:
  Entry entry_of(const GroupFigures& group, int depth) {
    const std::string name = group.name.substr(group.name.rfind('.') + 1);
    const auto family = children_.extract(group.name);
    if (family.empty()) return single(group, depth == 0 ? "Whole pool" : name, depth);

    std::vector<Entry> members;
    members.reserve(family.mapped().size() + 1);
    for (const GroupFigures* child : family.mapped()) members.push_back(entry_of(*child, depth + 1));
    const std::size_t subgroups = members.size();
    if (group.requested > 0 || group.in_use > 0)
      members.push_back(single(group, depth == 0 ? "(in no group)" : "(its own jobs)", depth + 1));
    std::ranges::sort(members, {}, [](const Entry& each) { return each.sums.place; });

    Entry branch = sum_of(members);
    branch.sums.name = group.name;
    // The members' quotas are not summed, because with oversubscription they can exceed the branch's quota.
    branch.sums.quota = group.subtree_quota;
    if (depth == 0) {
      branch.html = Html{"<div class='row'>{}</div>\n{}",
                         cells("", 0, Html{"<b>Whole pool</b>"}, branch.sums), branch.html};
      return branch;
    }
    Html label{"{}", name};
    if (!unfolded_) label += Html{" <span class='note'>({})</span>", subgroups};
    if (!unfolded_ && branch.starved > 0)
      label += Html{" <span class='tag bad'>{} starved</span>", branch.starved};
    branch.html = Html{"<details{}><summary class='row'>{}</summary>\n{}</details>", unfolded_ ? " open" : "",
                       cells("", depth, label, branch.sums), branch.html};
    return branch;
  }

  static Entry sum_of(const std::vector<Entry>& members) {
    Entry branch{.sums = {.place = members.front().sums.place}};
    for (const Entry& member : members) {
      branch.sums.requested += member.sums.requested;
      branch.sums.allocated += member.sums.allocated;
      branch.sums.in_use += member.sums.in_use;
      branch.sums.matches += member.sums.matches;
      branch.starved += member.starved;
      branch.html += member.html;
    }
    return branch;
  }

  std::map<std::string_view, std::vector<const GroupFigures*>> children_;
  bool unfolded_;
};

Html with_heading(const Html& other_view, const Html& rows) {
  return Html{
      "<div class='legend'>{}{}{}{}{}</div><div class='row head'><span>Order</span><span>Group</span>"
      "<span>Use against quota</span><span>In use</span><span>Quota</span><span>Allocated</span>"
      "<span>Demand</span><span>Matches</span></div>\n{}",
      swatch("use", "in use"),
      swatch("over", "in use above quota"),
      swatch("allocated", "allocated"),
      swatch("quota", "quota"),
      other_view,
      rows};
}

}  // namespace

Html group_tree(std::span<const GroupFigures> groups) {
  return with_heading(Html{"<a href='?groups=list'>Show as a list, in negotiation order</a>"},
                      Tree{groups}.html());
}

Html group_list(std::span<const GroupFigures> groups) {
  std::multimap<std::size_t, const GroupFigures*> by_place;
  for (const GroupFigures& group : groups) by_place.emplace(group.place, &group);
  Html rows;
  for (const auto& [place, group] : by_place)
    rows += single(*group, group->parent.empty() ? "(in no group)" : group->name, 0).html;
  return with_heading(Html{"<a href='./'>Show as a tree</a>"}, rows);
}

}  // namespace parley::web
