#include <gmock/gmock.h>

#include <fmt/core.h>

#include "tests/negotiator/cycle/plain_matcher.hpp"
#include "tests/negotiator/cycle/random_pool.hpp"
#include "tests/negotiator/cycle/seeds.hpp"

namespace parley::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::Pair;

constexpr std::string_view kQuotas = "GROUP_NAMES = a, b\nGROUP_QUOTA_a = 10\nGROUP_QUOTA_b = 22\n";

std::string machines(int count, int cores = 16) {
  std::string text;
  for (int i = 1; i <= count; ++i) text += partitionable_slot(fmt::format("slot1@n{}", i), cores);
  return text;
}

PoolText under_grants(PoolText text) {
  text.grants.all = true;
  return text;
}

/// How many jobs of each cluster each slot gets: "1 slot1@n1".
std::map<std::string, int> placed(const PoolText& text) {
  std::map<std::string, int> counts;
  for (const std::string& pair : TestPool{text}.pairs())
    ++counts[pair.substr(0, pair.find('.')) + pair.substr(pair.find(' '))];
  return counts;
}

std::map<std::string, std::uint64_t> idle(const PoolText& text) {
  return TestPool{text}.idle_by_sentence();
}

std::vector<cycle::Grant> grants_in(const TestPool& pool) {
  return cycle::negotiate(pool.snapshot, pool.settings, pool.ledger).plan().grants;
}

TEST(Grants, GiveEachMachineToOneSubmitterAndKeepTheRestForTheNextCycle) {
  const PoolText text =
      under_grants({std::string{kQuotas}, machines(2), jobs(1, 12, "a.ada") + jobs(2, 22, "b.bo")});
  EXPECT_THAT(placed(text), ElementsAre(Pair("1 slot1@n1", 10), Pair("2 slot1@n2", 16)));
  EXPECT_EQ(
      idle(text).at("slot1@n1 keeps room for the job, but its one match of this cycle is for other jobs"),
      6U);
}

TEST(Grants, PreferAMachineThatNobodyHasToABetterFit) {
  EXPECT_THAT(
      placed(under_grants({"", machines(3), jobs(1, 2, "ada") + jobs(2, 2, "bo") + jobs(3, 2, "cy")})),
      ElementsAre(Pair("1 slot1@n1", 2), Pair("2 slot1@n2", 2), Pair("3 slot1@n3", 2)));
}

TEST(Grants, DoNotGiveAwayTheShareOfOneThatMustWaitForTheMachine) {
  for (const char* config : {"", "PARLEY_POLICY_VERSION = 1\nPARLEY_FAIR_SHARE = dominant\n"}) {
    EXPECT_THAT(placed(under_grants({config, machines(1), jobs(1, 20, "ada") + jobs(2, 20, "bo")})),
                ElementsAre(Pair("1 slot1@n1", 8)));
  }
}

TEST(Grants, GoToTheQueueThatHasFirstCall) {
  TestPool pool{under_grants(
      {"DB_LIMIT = 9\n", machines(1), jobs(1, 2, "ada") + jobs(2, 1, "bo", R"(ConcurrencyLimits = "db")")})};
  pool.snapshot.slots.at(0).first_call = 1;
  EXPECT_THAT(pool.pairs(), ElementsAre("2.0 slot1@n1"));
  EXPECT_THAT(cycle::negotiate(pool.snapshot, pool.settings, pool.ledger).plan().deferrals,
              ElementsAre(cycle::Deferral{cycle::SlotPosition{0}, 0}));
}

TEST(Grants, LetNoFirstMatchPassAHardQuota) {
  PoolText text{"GROUP_NAMES = a\nGROUP_QUOTA_a = 2\n", slot("whole", "Cpus = 8") + machines(1),
                jobs(1, 1, "a.ada", "RequestCpus = 8")};
  EXPECT_EQ(placed(text).size(), 1U);
  text = under_grants(text);
  EXPECT_THAT(
      idle(text),
      ElementsAre(Pair("group a uses 0 of the 2 that its quota allows now, and the job needs 8 more", 1)));
  text.config += "GROUP_AUTOREGROUP_a = true\n";
  EXPECT_EQ(placed(text).size(), 1U);
}

TEST(Grants, LetSmallJobsUseACeilingBelowTheSizeOfAMachine) {
  PoolText text{"", machines(2), jobs(1, 1, "ada", "RequestCpus = 5") + jobs(2, 9, "ada"),
                ad(R"(Name = "ada@example.org"; Priority = 500; PriorityFactor = 1000; Ceiling = 4)"), true};
  EXPECT_THAT(placed(text), IsEmpty());
  EXPECT_THAT(placed(under_grants(text)), ElementsAre(Pair("2 slot1@n1", 4)));
}

TEST(Grants, StartOneJobWithConcurrencyLimitsOnEachMachine) {
  EXPECT_THAT(placed(under_grants(
                  {"DB_LIMIT = 9\n", machines(2), jobs(1, 20, "ada", R"(ConcurrencyLimits = "db")")})),
              ElementsAre(Pair("1 slot1@n1", 1), Pair("1 slot1@n2", 1)));
}

TEST(Grants, LeaveAScheddWithoutThemItsWholeMachine) {
  PoolText text{std::string{kQuotas}, machines(2),
                jobs(1, 12, "a.ada") + jobs(2, 1, "b.bo", R"(GlobalJobId = "bare#2.0#1")")};
  text.grants.names = {"submit"};
  const TestPool pool{text};
  const cycle::Outcome outcome = pool.dry_run();
  EXPECT_EQ(outcome.groups.at(*pool.settings.groups.find("a")).in_use, 10);
  EXPECT_EQ(outcome.groups.at(*pool.settings.groups.find("b")).in_use, 16);
  EXPECT_EQ(grants_in(pool).size(), 1U);
}

TEST(Grants, ShareOutWhatAHardLimitHasLeft) {
  const auto on = [](int machine) {
    return fmt::format(R"(Requirements = TARGET.Name == "slot1@n{}")", machine);
  };
  const TestPool pool{under_grants({std::string{kQuotas} + "GROUP_ACCEPT_SURPLUS_b = true", machines(3),
                                    jobs(1, 1, "a.ada", "RequestCpus = 4") + jobs(2, 1, "a.ada") +
                                        jobs(3, 1, "a.ada", on(2)) + jobs(4, 1, "b.cy", on(3))})};
  const std::vector<cycle::Grant> grants = grants_in(pool);
  ASSERT_EQ(grants.size(), 3U);
  EXPECT_THAT(grants[0].matches, ElementsAre(0, 1));
  EXPECT_EQ(grants[0].max_cores, 9);
  EXPECT_EQ(grants[1].max_cores, 1);
  EXPECT_EQ(grants[2].max_cores, std::nullopt);
}

TEST(Grants, CostWhatAStartdIsKnownToRoundTo) {
  TestPool pool{under_grants({std::string{kQuotas}, machines(2), jobs(1, 12, "a.ada")})};
  for (const cycle::SlotPosition each : pool.snapshot.slots.indexes())
    pool.snapshot.queues[0].rounded_costs[{each, 1}] = 4;
  EXPECT_EQ(pool.pairs().size(), 2U);
}

TEST(Grants, CountASpreadSetByWhereItsScheddSaysThatItRuns) {
  const std::string set = R"(SpreadSet = "web"; SpreadBy = { [Key="Rack";Hard=true] })";
  const PoolText text{
      "PARLEY_POLICY_VERSION = 1\nPARLEY_SPREAD_KEYS = Rack\n",
      claimed_slot("x", "ada", "Rack = 1") + slot("y", "Rack = 1") + slot("z", "Rack = 2"),
      jobs(1, 1, "ada", set + R"(; JobStatus = 2; RemoteHost = "x")") + jobs(2, 1, "ada", set)};
  EXPECT_THAT(TestPool{text}.pairs(), ElementsAre("2.0 y"));
  EXPECT_THAT(TestPool{under_grants(text)}.pairs(), ElementsAre("2.0 z"));
}

TEST(Grants, KeepAHardSpreadWhileOneOfItsMachinesGoesToAnother) {
  const std::string set = R"(SpreadSet = "web"; SpreadBy = { [Key="Name";Hard=true] })";
  EXPECT_THAT(placed(under_grants({"PARLEY_POLICY_VERSION = 1\nPARLEY_SPREAD_KEYS = Name\n", machines(3),
                                   jobs(1, 1, "ada") + jobs(2, 6, "bo", set)})),
              ElementsAre(Pair("1 slot1@n1", 1), Pair("2 slot1@n2", 1), Pair("2 slot1@n3", 1)));
}

TEST(Grants, HoldAHardSpreadBackWhileAJobOfItsSetIsPending) {
  for (const bool hard : {true, false}) {
    const std::string set = fmt::format(R"(SpreadSet = "web"; SpreadBy = {{ [Key="Name";Hard={}] }})", hard);
    TestPool pool{under_grants({"PARLEY_POLICY_VERSION = 1\nPARLEY_SPREAD_KEYS = Name\n", machines(3),
                                jobs(1, 2, "ada", set) + jobs(2, 1, "bo", set)})};
    pool.snapshot.pending = {{.submitter = "ada@example.org", .weight = 1, .spread_set = "Web"}};
    EXPECT_EQ(pool.pairs().size(), hard ? 1U : 3U);
  }
}

TEST(Grants, LetNoBackfilledClaimTakeAnotherJob) {
  const TestPool pool{under_grants(
      {"PARLEY_POLICY_VERSION = 1\nPARLEY_RESERVATION_REQUIREMENTS = RequestCpus > "
       "1\nPARLEY_RESERVATION_DELAY = 0\n",
       machines(1, 3) +
           claimed_slot("slot1_1@n1", "cy", fmt::format("JobStart = {}; AllowedJobDuration = 99", kNow)),
       jobs(1, 1, "ada", "RequestCpus = 4") + jobs(2, 2, "bo", "AllowedJobDuration = 50")})};
  const std::vector<cycle::Grant> grants = grants_in(pool);
  ASSERT_EQ(grants.size(), 1U);
  EXPECT_TRUE(grants[0].is_backfill);
}

/// Whether a hard quota or a ceiling is passed by more after the cycle than before it.
bool passes_a_limit(const TestPool& pool, const cycle::Outcome& outcome) {
  const accounting::GroupTree& tree = pool.settings.groups;
  const auto before = cycle::subtree_sums(tree, [&](auto id) { return outcome.groups[id].claimed; });
  const auto after = cycle::subtree_sums(tree, [&](auto id) { return outcome.groups[id].in_use; });
  for (accounting::GroupId id = 1; id < tree.size(); ++id) {
    const bool is_hard = !tree[id].accepts_surplus && !tree[id].autoregroup;
    if (is_hard && after[id] > std::max(before[id], outcome.groups[id].subtree_quota) + 1e-6) return true;
  }
  return std::ranges::any_of(outcome.submitters, [&](const cycle::SubmitterFigures& each) {
    return each.ceiling &&
           each.in_use >
               std::max(outcome.use.at(each.name).weight, static_cast<double>(*each.ceiling)) + 1e-6;
  });
}

TEST(GrantProperties, NoLimitIsPassedAndNoClaimIdIsSentTwice) {
  std::size_t passed_without = 0;
  std::size_t shared = 0;
  for (std::uint32_t seed = 0; seed < scaled(200); ++seed) {
    PoolText text = random_pool(seed, 24);
    // HTCondor goes on charging for a child that is preempted through its parent.
    text.config += "ALLOW_PSLOT_PREEMPTION = false\n";
    text.plain_pslots = true;
    const TestPool without{text};
    passed_without += passes_a_limit(without, without.dry_run()) ? 1 : 0;

    const TestPool pool{under_grants(text)};
    const cycle::Outcome outcome = pool.dry_run();
    ASSERT_FALSE(passes_a_limit(pool, outcome)) << "seed " << seed;
    std::set<cycle::SlotPosition> spent;
    std::size_t granted = 0;
    for (const cycle::Grant& grant : grants_in(pool)) {
      const cycle::Match& first = outcome.matches[grant.matches.front()];
      const bool has_policy = pool.snapshot.slots[first.slot].ad.defines(classad::Name{"ConsumptionCpus"});
      ASSERT_TRUE(spent.insert(first.slot).second || has_policy) << "seed " << seed;
      granted += grant.matches.size();
      if (grant.matches.size() == 1) continue;
      ++shared;
      for (const std::size_t i : grant.matches) {
        const cycle::Match& match = outcome.matches[i];
        ASSERT_TRUE(match.queue == first.queue && match.slot == first.slot && match.victims.empty() &&
                    match.concurrency_limits.empty())
            << "seed " << seed;
      }
    }
    ASSERT_EQ(granted, outcome.matches.size()) << "seed " << seed;
  }
  EXPECT_GT(passed_without, scaled(20));
  EXPECT_GT(shared, scaled(50));
}

TEST(GrantProperties, AnotherScheddsGrantsChangeNoDecision) {
  const std::string fits_nothing =
      jobs(99, 1, "zed", R"(GlobalJobId = "other#99.0#1"; Requirements = false)");
  for (std::uint32_t seed = 0; seed < scaled(200); ++seed) {
    PoolText text = random_pool(seed, 24);
    text.plain_pslots = true;
    text.jobs += fits_nothing;
    const auto before = TestPool{text}.pairs();
    text.grants.names = {"other"};
    ASSERT_EQ(TestPool{text}.pairs(), before) << "seed " << seed;
  }
}

}  // namespace
}  // namespace parley::test
