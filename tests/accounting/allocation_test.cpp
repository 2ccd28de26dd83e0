#include "accounting/groups/allocation.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <numeric>
#include <random>
#include <string>

#include "tests/accounting/support.hpp"

namespace parley::accounting {
namespace {

using Numbers = std::vector<double>;
using testing::DoubleEq;
using testing::ElementsAre;
using testing::Pointwise;

constexpr double kSlack = 1e-9;

double sum(const Numbers& numbers) {
  return std::reduce(numbers.begin(), numbers.end());
}

TEST(Quotas, DivideThePoolDownTheTree) {
  const std::string nested =
      "GROUP_NAMES = a, a.o, a.r\nGROUP_QUOTA_DYNAMIC_a = 0.75\nGROUP_QUOTA_DYNAMIC_a.o = "
      "0.5\nGROUP_QUOTA_a.r = 4";
  const std::string too_much = "GROUP_NAMES = a, b\nGROUP_QUOTA_a = 36\nGROUP_QUOTA_b = 12";
  struct Case {
    std::string why, configuration;
    bool oversubscribe;
    Numbers own;
  };
  const Case cases[] = {
      {"fractions are of what static quotas leave", nested, false, {6, 7, 7, 4}},
      {"oversubscribed, a parent keeps its whole quota", nested, true, {6, 18, 7, 4}},
      {"static quotas shrink to fit", too_much, false, {0, 18, 6}},
      {"unless oversubscribed", too_much, true, {0, 36, 12}},
      {"fractions past 1 shrink",
       "GROUP_NAMES = a, b\nGROUP_QUOTA_DYNAMIC_a = 1\nGROUP_QUOTA_DYNAMIC_b = 0.5",
       true,
       {0, 16, 8}},
      {"static wins over dynamic",
       "GROUP_NAMES = a\nGROUP_QUOTA_a = 0\nGROUP_QUOTA_DYNAMIC_a = 1",
       true,
       {24, 0}},
      {"nothing below a group without quota", "GROUP_NAMES = a, a.b\nGROUP_QUOTA_a.b = 5", true, {24, 0, 0}},
  };
  for (const auto& [why, configuration, oversubscribe, own] : cases) {
    Numbers found;
    for (const Quota& quota : assign_quotas(tree_of(configuration), 24, oversubscribe))
      found.push_back(quota.own);
    EXPECT_EQ(found, own) << why;
  }
}

TEST(Allocate, SharesSurplus) {
  const std::string flat =
      "GROUP_NAMES = a, b, c, z\nGROUP_QUOTA_a = 12\nGROUP_QUOTA_b = 4\nGROUP_QUOTA_c = "
      "8\nGROUP_ACCEPT_SURPLUS = true\n";
  const std::string nested =
      "GROUP_NAMES = a, b, a.x, a.y\nGROUP_QUOTA_a = 12\nGROUP_QUOTA_b = 12\nGROUP_QUOTA_a.x = "
      "6\nGROUP_QUOTA_a.y = 6\n"
      "GROUP_ACCEPT_SURPLUS = true\n";
  struct Case {
    std::string why, configuration;
    Numbers demand, allocated;
  };
  const Case cases[] = {
      {"all wants are met", flat, {1, 13, 5, 0, 2}, {1, 13, 5, 0, 2}},
      {"in proportion to quota", flat, {0, 99, 99, 0, 0}, {0, 18, 6, 0, 0}},
      {"what a cap leaves is offered again", flat, {0, 13, 99, 0, 0}, {0, 13, 11, 0, 0}},
      {"groups without quota come last", flat, {0, 99, 0, 0, 99}, {0, 24, 0, 0, 0}},
      {"and then share equally", flat, {99, 14, 0, 0, 99}, {5, 14, 0, 0, 5}},
      {"a group may refuse", flat + "GROUP_ACCEPT_SURPLUS_a = false", {0, 99, 99, 0, 0}, {0, 12, 12, 0, 0}},
      {"siblings come before cousins", nested, {0, 0, 99, 99, 0}, {0, 0, 12, 12, 0}},
      {"surplus flows down", nested, {0, 0, 2, 99, 99}, {0, 0, 2, 11, 11}},
      {"but not past a refusal",
       nested + "GROUP_ACCEPT_SURPLUS_a = false",
       {0, 0, 2, 99, 0},
       {0, 0, 2, 12, 0}},
      {"a refusing parent takes its children's spare",
       nested + "GROUP_ACCEPT_SURPLUS_a = false",
       {0, 99, 0, 2, 0},
       {0, 10, 0, 2, 0}},
  };
  for (const auto& [why, configuration, demand, allocated] : cases) {
    const GroupTree tree = tree_of(configuration);
    EXPECT_THAT(allocate(tree, assign_quotas(tree, 24, false), demand), Pointwise(DoubleEq(), allocated))
        << why;
  }
}

TEST(WholeSlots, GoToThoseWhoWaitedLongest) {
  const GroupTree tree = tree_of(
      "GROUP_NAMES = a, b, c\nGROUP_QUOTA_DYNAMIC_a = 0.25\nGROUP_QUOTA_DYNAMIC_b = 0.25\n"
      "GROUP_QUOTA_DYNAMIC_c = 0.5\nGROUP_ACCEPT_SURPLUS = true");
  const std::vector<Quota> quotas = assign_quotas(tree, 5, false);
  struct Case {
    std::string why;
    Numbers demand;
    std::vector<std::int64_t> last_remainder_slot;
    Numbers allocated;
    std::vector<bool> got_remainder_slot;
  };
  const Case cases[] = {
      {"at equal times the larger quota",
       {0, 9, 9, 9},
       {0, 0, 0, 0},
       {0, 1, 1, 3},
       {false, false, false, true}},
      {"then the larger want", {0, 8, 9, 9}, {0, 0, 0, 5}, {0, 1, 2, 2}, {false, false, true, false}},
      {"time comes first", {0, 8, 9, 9}, {0, 0, 6, 5}, {0, 2, 1, 2}, {false, true, false, false}},
  };
  for (const auto& [why, demand, last_remainder_slot, allocated, got_remainder_slot] : cases) {
    Numbers found = allocate(tree, quotas, demand);
    EXPECT_EQ(allocate_remainders(tree, quotas, demand, last_remainder_slot, found), got_remainder_slot)
        << why;
    EXPECT_EQ(found, allocated) << why;
  }
}

GroupTree random_tree(std::mt19937& random, std::size_t groups, bool all_accept) {
  std::vector<std::string> prefixes{""};
  std::string names = "GROUP_NAMES =";
  std::string knobs;
  for (std::size_t i = 0; i < groups; ++i) {
    const std::string name = prefixes[random() % prefixes.size()] + "g" + std::to_string(i);
    prefixes.push_back(name + ".");
    names += " " + name;
    if (random() % 3 == 0) knobs += "\nGROUP_QUOTA_" + name + " = " + std::to_string(random() % 200);
    if (random() % 4 != 0)
      knobs += "\nGROUP_QUOTA_DYNAMIC_" + name + " = 0." + std::to_string(random() % 100);
    if (all_accept || random() % 2 == 0) knobs += "\nGROUP_ACCEPT_SURPLUS_" + name + " = true";
  }
  return tree_of(names + knobs);
}

void check_random_pool(unsigned seed, std::size_t groups) {
  SCOPED_TRACE("seed " + std::to_string(seed));
  std::mt19937 random{seed};
  const bool all_accept = seed % 2 == 0;
  const GroupTree tree = random_tree(random, groups, all_accept);
  const auto pool = static_cast<double>(random() % (40 * tree.size()));
  Numbers demand(tree.size());
  for (double& wanted : demand) wanted = random() % 3 == 0 ? 0 : static_cast<double>(random() % 100);

  const std::vector<Quota> quotas = assign_quotas(tree, pool, false);
  const Numbers allocated = allocate(tree, quotas, demand);
  Numbers whole = allocated;
  allocate_remainders(tree, quotas, demand, std::vector<std::int64_t>(tree.size()), whole);

  EXPECT_LE(sum(allocated), pool + kSlack);
  EXPECT_LE(sum(whole), pool);
  if (all_accept) {
    EXPECT_NEAR(sum(allocated), std::min(pool, sum(demand)), kSlack) << "nothing that is wanted lies idle";
    EXPECT_GE(sum(whole), std::min(pool, sum(demand)) - 1) << "rounding error costs one slot at most";
  }
  Numbers subtree = allocated;
  for (auto id = static_cast<GroupId>(tree.size()); id-- > kRoot;) {
    EXPECT_GE(allocated[id], std::min(demand[id], quotas[id].own));
    EXPECT_LE(allocated[id], demand[id] + kSlack);
    EXPECT_GE(whole[id], std::floor(allocated[id]));
    EXPECT_LE(whole[id], demand[id]);
    EXPECT_EQ(whole[id], std::floor(whole[id]));
    EXPECT_TRUE(tree[id].accepts_surplus || subtree[id] <= quotas[id].subtree + kSlack) << tree[id].name;
    subtree[tree[id].parent] += subtree[id];
  }
}

TEST(Allocate, NeverExceedsThePoolOrDemand) {
  for (unsigned seed = 0; seed < 400; ++seed) check_random_pool(seed, seed % 25);
}

TEST(Allocate, HoldsForThousandsOfGroups) {
  check_random_pool(1, 2000);
  check_random_pool(2, 2000);
}

// With assertions on, this also shows that amounts of very different sizes do not trip the checks of
// conservation.
TEST(Allocate, GivesEachGroupItsQuotaWhateverTheAmounts) {
  constexpr double kAmounts[] = {0, 5e-324, 1e-9, 0.1, 3, 1e9, 1e17, 1e99, 1e300};
  for (unsigned seed = 0; seed < 2000; ++seed) {
    std::mt19937 random{seed};
    const auto amount = [&] { return kAmounts[random() % (std::size(kAmounts) - (seed % 2))]; };
    const GroupTree tree = random_tree(random, seed % 11, seed % 5 == 0);
    const std::vector<Quota> quotas = assign_quotas(tree, amount(), seed % 3 == 0);
    Numbers demand(tree.size());
    for (double& wanted : demand) wanted = amount();
    const Numbers allocated = allocate(tree, quotas, demand);
    for (GroupId id = kRoot; id < tree.size(); ++id)
      ASSERT_GE(allocated[id], std::min(demand[id], quotas[id].own)) << "seed " << seed;
  }
}

TEST(Allocate, GivesNothingInAnEmptyPool) {
  const GroupTree tree = tree_of("GROUP_NAMES = a\nGROUP_QUOTA_a = 4");
  EXPECT_THAT(allocate(tree, assign_quotas(tree, 0, true), Numbers{5, 5}), ElementsAre(0, 0));
}

}  // namespace
}  // namespace parley::accounting
