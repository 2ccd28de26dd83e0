#include <gmock/gmock.h>

#include <cfloat>
#include <string>

#include "accounting/groups/group_figures.hpp"
#include "accounting/groups/group_order.hpp"
#include "tests/accounting/support.hpp"

namespace parley::accounting {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;

TEST(GroupTree, IsBreadthFirstWithSiblingsByName) {
  const GroupTree tree = tree_of("GROUP_NAMES = b.x, B, a-z, a.Y.q, a, a.Y, a.x");
  std::vector<std::string> names;
  for (const Group& group : tree.groups()) names.push_back(group.name);
  EXPECT_THAT(names, ElementsAre("<none>", "a", "a-z", "B", "a.x", "a.Y", "b.x", "a.Y.q"));
  EXPECT_EQ(tree[tree.find("B.X").value()].parent, tree.find("b"));
}

TEST(GroupTree, SaysWhatItLeavesOut) {
  struct Case {
    std::string why, names;
    std::size_t groups;
    std::string warning;
  };
  const Case cases[] = {
      {"a repeat in other case", "a, A", 2, "A is listed more than once"},
      {"no parent", "a, b.c", 2, "b.c is ignored"},
      {"a parent that was itself ignored", "b.c, b.c.d", 1, "b.c.d is ignored"},
      {"the root is no parent by name", "a, <none>.x", 2, "<none>.x is ignored"},
      {"the root is there already", "<none>", 1, "is the root"},
      {"a group without quota stays", "z", 2, "group z has no quota"},
  };
  for (const auto& [why, names, groups, warning] : cases) {
    std::vector<Diagnostic> warnings;
    EXPECT_EQ(GroupTree(config::Configuration::parse("GROUP_NAMES = " + names), warnings).size(), groups)
        << why;
    EXPECT_THAT(warnings, Contains(Field(&Diagnostic::message, HasSubstr(warning)))) << why;
  }
}

TEST(GroupTree, FlagsFallBackOnThePlainKnobAndNotOnTheParent) {
  const GroupTree tree = tree_of(
      "GROUP_NAMES = a, a.b\nGROUP_ACCEPT_SURPLUS = true\nGROUP_ACCEPT_SURPLUS_a = "
      "false\nGROUP_AUTOREGROUP_a = true");
  EXPECT_FALSE(tree[1].accepts_surplus);
  EXPECT_TRUE(tree[2].accepts_surplus);
  EXPECT_FALSE(tree[2].autoregroup);
  EXPECT_TRUE(tree.any_surplus() && tree.any_autoregroup());
  EXPECT_FALSE(tree_of("GROUP_NAMES = a").any_surplus()) << "the root's own flag does not count";
}

TEST(GroupTree, PlacesSubmitters) {
  const GroupTree tree = tree_of("GROUP_NAMES = a, a.b");
  struct Case {
    std::string_view why, submitter, group;
  };
  constexpr Case kCases[] = {
      {"the whole path", "a.b.user@example.org", "a.b"},
      {"case does not matter", "A.B.user@d", "a.b"},
      {"as far as the path is defined", "a.nosuch.b.user@d", "a"},
      {"the last component is the user", "a.b@d", "a"},
      {"a user named like a group", "a@d.b", "<none>"},
      {"an unknown group", "nosuch.user@d", "<none>"},
      {"no domain", "a.user", "a"},
  };
  for (const auto& [why, submitter, group] : kCases)
    EXPECT_EQ(tree[tree.group_of(submitter)].name, group) << why;
}

GroupOrder order_by(std::string_view expression, const std::string& more = "") {
  const GroupSortInputs sort_inputs[] = {{0, 0, 0}, {10, 8, 4}, {20, 20, 2}};
  classad::ExprPool pool;
  classad::Evaluator evaluator;
  return order_groups(tree_of("GROUP_NAMES = a, b\n" + more), sort_inputs,
                      pool.parse(expression, classad::Syntax::new_strings), evaluator);
}

TEST(GroupOrder, PutsTheLowestKeyFirst) {
  struct Case {
    std::string_view why, expression;
    std::vector<GroupId> order;
  };
  const Case cases[] = {
      {"the starvation ratio",
       "GroupResourcesAllocated > 0 ? GroupResourcesInUse / GroupResourcesAllocated : 9",
       {2, 1, 0}},
      {"ties keep tree order", "1", {0, 1, 2}},
      {"booleans are keys", R"(AccountingGroup != "b")", {2, 0, 1}},
      {"keys are doubles", "GroupQuota > 0 ? 16777216 : 16777217", {1, 2, 0}},
      {"a number can exceed the key of no number", "GroupQuota > 0 ? undefined : 1e39", {1, 2, 0}},
  };
  for (const auto& [why, expression, order] : cases) EXPECT_EQ(order_by(expression).order, order) << why;
}

TEST(GroupOrder, PutsTheRootLastUnderAutoregroup) {
  const GroupOrder result = order_by("GroupQuota", "GROUP_AUTOREGROUP_a = true");
  EXPECT_THAT(result.order, ElementsAre(1, 2, 0));
  EXPECT_THAT(result.keys, ElementsAre(0, 10, 20));
  EXPECT_TRUE(result.warnings.empty());
}

TEST(GroupOrder, NamesTheGroupAndTheCauseOfAKeyThatIsNoNumber) {
  struct Case {
    std::string_view why, expression, cause;
  };
  constexpr Case kCases[] = {
      {"a job's attribute", "GroupQuota / RequestCpus", "undefined; groups have no attribute RequestCpus"},
      {"the same through MY", "MY.GroupQuota + MY.Owner", "no attribute Owner"},
      {"there is no target", "TARGET.GroupQuota", "no attribute TARGET.GroupQuota"},
      {"a misspelt function", "iff(GroupQuota)", "error; there is no function iff"},
      {"a string", "AccountingGroup", R"("a", not a number)"},
      {"NaN has no place in an order", R"(real("NaN"))", "NaN"},
  };
  for (const auto& [why, expression, cause] : kCases) {
    const GroupOrder result = order_by(expression);
    EXPECT_THAT(result.keys, Each(double{FLT_MAX})) << why;
    EXPECT_THAT(result.warnings, Contains(AllOf(HasSubstr("group a "), HasSubstr(cause)))) << why;
  }
}

TEST(GroupFigures, AStarvedGroupLacksWhatItWantsAndIsDue) {
  struct Case {
    std::string_view why;
    double requested, allocated, in_use;
    bool starved;
  };
  constexpr Case kCases[] = {
      {"below its allocation", 10, 8, 5, true},
      {"at its allocation, though it wants more", 10, 8, 8, false},
      {"a fraction buys no slot", 10, 8.5, 8, false},
      {"it wants slots and has none", 10, 0, 0, true},
      {"at its quota, though it is allocated more", 50, 40, 20, false},
      {"no demand", 0, 0, 0, false},
      {"the root under autoregroup is allocated more than it wants", 3, 100, 3, false},
  };
  for (const auto& [why, requested, allocated, in_use, starved] : kCases) {
    EXPECT_EQ((GroupFigures{.quota = 20, .requested = requested, .allocated = allocated, .in_use = in_use}
                   .starved()),
              starved)
        << why;
  }
}

}  // namespace
}  // namespace parley::accounting
