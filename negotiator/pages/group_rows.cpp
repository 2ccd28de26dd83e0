#include "negotiator/pages/group_rows.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <set>
#include <vector>

#include "negotiator/cycle/model/wording.hpp"
#include "negotiator/html/chart.hpp"
#include "negotiator/html/table.hpp"
#include "negotiator/pages/parts.hpp"

namespace parley::web {
namespace {

using accounting::GroupFigures;
using accounting::GroupId;

/// With more groups than this, branches start folded.
constexpr std::size_t kMaxUnfolded = 40;
constexpr int kDeepestIndent = 5;

Html tag(std::string_view style, const Html& content) {
  return Html{" <span class='tag {}'>{}</span>", style, content};
}

/// Rows of groups, whose figures lead to what makes them up.
class GroupTable {
 public:
  explicit GroupTable(std::string_view partition = "") : partition_{partition} {}

  void add_own(const Html& label, const GroupFigures& group) {
    add(Html{"{}{}", label, tags_of(group)}, group, true);
  }
  void add_branch(const Html& label, const GroupFigures& sums) { add(label, sums, false); }

  [[nodiscard]] Html html(const Excerpt& excerpt) const {
    return Html{"{}{}<div class='legend'>{}{}{}{}</div>{}",
                table_.html("No group is like that."),
                excerpt.links,
                swatch("use", "in use"),
                swatch("over", "in use above quota"),
                swatch("allocated", "allocated"),
                swatch("quota", "quota"),
                group_meanings()};
  }

 private:
  void add(const Html& label, const GroupFigures& group, bool is_own) {
    const Link page = link_to("group", group.name);
    const auto list = [&](const char* route) {
      return Link{route}.with("group", group.name).with("own", is_own ? "1" : "");
    };
    // Submitters and idle jobs are known for the whole pool only.
    const bool is_of_pool = partition_.empty();
    table_.add_row({label, quota_bar(group), (is_of_pool ? list("submitters") : page).around(group.in_use),
                    page.around(group.quota), page.around(group.allocated),
                    (is_of_pool ? list("jobs") : page).around(group.requested),
                    list("matches").with("partition", partition_).around(group.matches),
                    is_own ? plain(std::to_string(group.place + 1)) : Html{}});
  }

  std::string_view partition_;
  Table table_{{{"Group", Table::Kind::text},
                {"Use against quota", Table::Kind::bar},
                {"In use"},
                {"Quota"},
                {"Allocated"},
                {"Demand"},
                {"Matches"},
                {"Order"}}};
};

Html flat_table(std::vector<const GroupFigures*> groups, const Request& request,
                std::string_view partition = "") {
  std::ranges::sort(groups, {}, &GroupFigures::place);
  const Excerpt excerpt = Excerpt::page_of(groups.size(), request, "groups");
  GroupTable table{partition};
  for (const GroupFigures* group : excerpt.of(groups)) table.add_own(group_link(group->name), *group);
  return table.html(excerpt);
}

/// The state of the tree is in the address, so that a reload keeps it.
class Tree {
 public:
  Tree(const Visit& visit, GroupId top)
      : last_{visit.last}, groups_{visit.report.groups}, request_{visit.request}, top_{top} {
    const std::string names = request_.parameter("fold");
    for (const std::string_view name : ascii::items(names, ",")) toggled_.emplace(name);
    add_lines(top, 0);
  }

  [[nodiscard]] Html html() const {
    const Excerpt excerpt = Excerpt::page_of(lines_.size(), request_, "groups");
    GroupTable table;
    for (const auto& [id, depth, is_branch] : excerpt.of(lines_)) {
      const GroupFigures& group = groups_[id];
      const bool is_leaf = last_.branches[id].children.empty();
      const std::string name = depth == 0 ? group.name : group.name.substr(group.name.rfind('.') + 1);
      const Html link = link_to("group", group.name).around(is_branch || is_leaf ? name : name + " itself");
      const auto indented = [indent = std::min(depth, kDeepestIndent)](const Html& label) {
        return Html{"<span class='d{}'>{}</span>", indent, label};
      };
      if (is_branch) {
        table.add_branch(indented(Html{"{}<b>{}</b>{}", toggle(id), link, branch_tags(id)}),
                         last_.branches[id].sums);
      } else {
        table.add_own(indented(Html{"{}{}", depth == 0 ? Html{} : Html{"<span class='fold'></span>"}, link}),
                      group);
      }
    }
    return table.html(excerpt);
  }

 private:
  struct Line {
    GroupId id;
    int depth;
    bool is_branch;
  };

  [[nodiscard]] bool is_open(GroupId id) const {
    return id == top_ || (groups_.size() <= kMaxUnfolded) != toggled_.contains(groups_[id].name);
  }

  void add_lines(GroupId id, int depth) {
    const Branch& branch = last_.branches[id];
    lines_.push_back({id, depth, !branch.children.empty()});
    if (branch.children.empty() || !is_open(id)) return;
    const GroupFigures& own = groups_[id];
    bool owes_own_line = own.requested > 0 || own.in_use > 0;
    for (const GroupId child : branch.children) {
      if (own.place < last_.branches[child].sums.place && std::exchange(owes_own_line, false))
        lines_.push_back({id, depth + 1, false});
      add_lines(child, depth + 1);
    }
    if (owes_own_line) lines_.push_back({id, depth + 1, false});
  }

  [[nodiscard]] Html toggle(GroupId id) const {
    if (id == top_) return {};
    std::set<std::string> names = toggled_;
    if (names.erase(groups_[id].name) == 0) names.insert(groups_[id].name);
    Link link = request_.link().with("fold", fmt::format("{}", fmt::join(names, ",")));
    link.fragment = fmt::format("g{}", id);
    return Html{"<a class='fold' id='{}' href='{}' aria-label='{} {}'>{}</a>",
                link.fragment,
                link.url(),
                is_open(id) ? "Fold" : "Unfold",
                groups_[id].name,
                is_open(id) ? "▾" : "▸"};
  }

  /// A closed branch also counts its groups that have a tag, and so does the top one, which may fill many
  /// pages.
  [[nodiscard]] Html branch_tags(GroupId id) const {
    const Branch& branch = last_.branches[id];
    Html tags = branch.sums.is_over_quota() ? tag("warn", plain("over quota")) : Html{};
    if (is_open(id) && id != top_) return tags;
    const auto count = [&](std::size_t groups, std::string_view only, std::string_view style,
                           std::string_view words) {
      const Link link = link_to(id == accounting::kRoot ? "groups" : "group",
                                id == accounting::kRoot ? "" : groups_[id].name)
                            .with("only", only);
      if (groups > 0)
        tags += Html{" <a class='tag {}' href='{}#groups'>{} {}</a>", style, link.url(),
                     cycle::count_text(groups, "group"), words};
    };
    count(branch.over_quota, "over", "warn", "over quota");
    count(branch.starved, "starved", "bad", "starved");
    return tags;
  }

  const LastCycle& last_;
  std::span<const GroupFigures> groups_;
  const Request& request_;
  GroupId top_;
  std::set<std::string> toggled_;
  std::vector<Line> lines_;
};

Html controls(const Request& request, bool is_tree) {
  const Link all = Link{request.link().route, {}, "groups"}.with("name", request.parameter("name"));
  const std::string only = request.parameter("only");
  return Html{
      "<form action='{}#groups'>{}<input name='filter' value='{}' placeholder='Part of a name' "
      "aria-label='Filter groups'>"
      "<button>Filter</button></form><p class='links'>{}{}{}{}</p>",
      all.route,
      all.query.empty() ? Html{}
                        : Html{"<input type='hidden' name='name' value='{}'>", request.parameter("name")},
      request.parameter("filter"),
      choice(all, "Tree", is_tree),
      choice(all.with("groups", "list"), "In negotiation order", request.parameter("groups") == "list"),
      choice(all.with("only", "over"), "Over quota", only == "over"),
      choice(all.with("only", "starved"), "Starved", only == "starved")};
}

}  // namespace

Html quota_bar(const GroupFigures& group) {
  const double whole = std::max({group.quota, group.allocated, group.in_use});
  if (!(whole > 0)) return {};
  return Html{
      "<svg aria-hidden='true'>{}{}{}<rect class='quota' x='{:.1f}%' y='-2' width='2' height='14'/></svg>",
      bar("allocated", group.allocated, whole), bar("over", group.is_over_quota() ? group.in_use : 0, whole),
      bar("use", std::min(group.in_use, group.quota), whole), std::min(99.0, 100 * group.quota / whole)};
}

Html tags_of(const GroupFigures& group) {
  return group.tag().empty() ? Html{} : tag(group.starved() ? "bad" : "warn", plain(group.tag()));
}

Html group_meanings() {
  return note(
      fmt::format("Figures are slot weight, after the cycle's matches. Demand is that of running and idle "
                  "jobs. {} HTCondor by default leaves a parent the quota that it gives its subgroups, so "
                  "the allocations can add up to more than the pool. {} {}",
                  accounting::kAllocatedMeaning, accounting::kOverQuotaMeaning, accounting::kStarvedMeaning));
}

Html group_table(const Visit& visit, GroupId top) {
  const Request& request = visit.request;
  const std::string filter = ascii::lower(ascii::trim(request.parameter("filter")));
  const std::string only = request.parameter("only");
  const bool is_tree = filter.empty() && only.empty() && request.parameter("groups") != "list";
  std::vector<const GroupFigures*> chosen;
  for (GroupId id = top; !is_tree && id < visit.report.groups.size(); ++id) {
    const GroupFigures& group = visit.report.groups[id];
    if ((only == "over" && !group.is_over_quota()) || (only == "starved" && !group.starved())) continue;
    if (visit.last.contains(top, id) && ascii::lower(group.name).find(filter) != std::string::npos)
      chosen.push_back(&group);
  }
  return Html{"<a id='groups'></a>{}{}", controls(request, is_tree),
              is_tree ? Tree{visit, top}.html() : flat_table(chosen, request)};
}

Html partition_table(const Visit& visit, const accounting::PartitionFigures& partition) {
  std::vector<const GroupFigures*> chosen;
  for (const GroupFigures& group : partition.groups) {
    if (takes_part(group)) chosen.push_back(&group);
  }
  return flat_table(chosen, visit.request, partition.name);
}

}  // namespace parley::web
