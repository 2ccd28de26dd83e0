#include <gmock/gmock.h>

#include <cfloat>

#include <fmt/core.h>

#include "tests/negotiator/cycle/test_pool.hpp"

namespace parley::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

TEST(Negotiate, FollowsEachRule) {
  struct Case {
    std::string_view why;
    PoolText pool;
    std::vector<std::string> want;
  };
  const std::string quota_of_four = "GROUP_NAMES = physics\nGROUP_QUOTA_physics = 4\n";
  const std::string_view in_physics = R"(AccountingGroup = "physics.ada")";
  const Case cases[] = {
      {"an empty pool", {.jobs = jobs(1, 1, "ada")}, {}},
      {"an empty queue", {.slots = slot("a")}, {}},
      {"held jobs ask for nothing",
       {.slots = slot("a"), .jobs = jobs(1, 1, "ada", "JobStatus = 5") + jobs(2, 1, "ada")},
       {"2.0 a"}},
      {"a quota smaller than the only slot still gets its cores",
       {quota_of_four, partitionable_slot("p", 12), jobs(1, 6, "ada", in_physics)},
       {"1.0 p", "1.1 p", "1.2 p", "1.3 p"}},
      {"without a consumption policy, a live pool's slot takes one match",
       {quota_of_four, partitionable_slot("p", 12), jobs(1, 6, "ada", in_physics), "", true},
       {"1.0 p"}},
      {"jobs of no cores end with the slot's claim ids",
       {.slots = partitionable_slot("p", 2), .jobs = jobs(1, 5, "ada", "RequestCpus = 0; RequestMemory = 1")},
       {"1.0 p", "1.1 p"}},
      {"a job that asks for nothing at all cannot be carved",
       {.slots = partitionable_slot("p", 2),
        .jobs = jobs(1, 1, "ada", "RequestCpus = 0; RequestMemory = 0; RequestDisk = 0")},
       {}},
      {"an offline slot is the last resort",
       {.slots = slot("a", "Offline = true") + slot("b"), .jobs = jobs(1, 2, "ada")},
       {"1.0 b", "1.1 a"}},
      {"two schedds may both have a job 12.0",
       {.slots = slot("a") + slot("b"),
        .jobs = jobs(12, 1, "ada") + jobs(12, 1, "ada", R"(GlobalJobId = "other#12.0#1")")},
       {"12.0 a", "12.0 b"}},
      {"NegotiatorRequirements stand in for a slot's own",
       {.slots = slot("a", "NegotiatorRequirements = false") +
                 slot("b", "Start = false; NegotiatorRequirements = true"),
        .jobs = jobs(1, 2, "ada")},
       {"1.0 b"}},
      {"a slot about to shut down is left alone",
       {"NEGOTIATOR_TRIM_SHUTDOWN_THRESHOLD = 60",
        slot("a", fmt::format("DaemonShutdown = time() > {}", kNow + 30)) +
            slot("b", "DaemonShutdown = false"),
        jobs(1, 2, "ada")},
       {"1.0 b"}},
      {"a slot that works for another manager is left alone",
       {.slots = partitionable_slot("p", 2, R"(State = "Claimed"; WorkingCM = "cm2")"),
        .jobs = jobs(1, 1, "ada")},
       {}},
      {"unless MATCH_WORKING_CM_SLOTS",
       {"MATCH_WORKING_CM_SLOTS = true",
        partitionable_slot("p", 2, R"(State = "Claimed"; WorkingCM = "cm2")"), jobs(1, 1, "ada")},
       {"1.0 p"}},
      {"depth first, one match stands for all the jobs that fit",
       {"NEGOTIATOR_DEPTH_FIRST = true", partitionable_slot("p", 4) + partitionable_slot("q", 4),
        jobs(1, 4, "ada"), "", true},
       {"1.0 p"}},
      {"under autoregroup, policy sees the whole pool as the root's quota",
       {quota_of_four + "GROUP_AUTOREGROUP = true", slot("a", "Start = SubmitterGroupQuota == 1"),
        jobs(1, 1, "ada")},
       {"1.0 a"}},
      {"a slot that failed its validation takes nothing, though HTCondor 23.9.6 matches it",
       {.slots = slot("a", "Validated = false; Start = Validated ?: true"), .jobs = jobs(1, 1, "ada")},
       {}},
      {"a misspelt value must not lift a limit",
       {"DB_LIMIT = 1O", slot("a"), jobs(1, 1, "ada", R"(ConcurrencyLimits = "db")")},
       {}},
      {"a computed name tells alike jobs apart",
       {.slots = slot("a", R"(Start = TARGET[Key] == 1; Key = "ProcId")"), .jobs = jobs(1, 3, "ada")},
       {"1.1 a"}},
  };
  for (const auto& [why, pool, want] : cases) EXPECT_EQ(TestPool{pool}.pairs(), want) << why;
}

TEST(Negotiate, CountsClaimsWithPreemptionOffAndChargesThem) {
  TestPool pool{{"NEGOTIATOR_CONSIDER_PREEMPTION = false",
                 claimed_slot("a", "ada") + claimed_slot("b", "ada") + claimed_slot("c", "ada")}};
  const cycle::Outcome outcome = pool.dry_run();
  EXPECT_EQ(outcome.use.at("ada@example.org").weight, 3);

  age(pool.ledger, kNow, pool.settings.priorities);
  observe(pool.ledger, outcome.use, pool.settings.groups, pool.settings.priorities);
  age(pool.ledger, kNow + 60, pool.settings.priorities);
  EXPECT_EQ(pool.ledger.submitters.at("ada@example.org").weight_seconds, 180);
}

TEST(Negotiate, WeighsUseAsTheKnobsSay) {
  struct Case {
    std::string_view config;
    double want;
  };
  const std::string slots =
      claimed_slot("a", "ada", "Cpus = 4") + claimed_slot("b", "ada", R"(Cpus = 2; Activity = "Suspended")");
  for (const auto& [config, want] :
       {Case{"", 6}, Case{"NEGOTIATOR_USE_SLOT_WEIGHTS = false", 2},
        Case{"NEGOTIATOR_DISCOUNT_SUSPENDED_RESOURCES = true", 4}, Case{"SLOT_WEIGHT = 10", 6},
        Case{"SLOT_WEIGHT = 10\nFORCE_NEGOTIATOR_SLOT_WEIGHT = true", 20}}) {
    EXPECT_EQ(TestPool({std::string{config}, slots}).dry_run().use.at("ada@example.org").weight, want)
        << config;
  }
}

TEST(Negotiate, GivesRealSitesTheQuotasThatHTCondorDoes) {
  const std::map<std::string, std::map<std::string, double>> sites = {
      {"tier1.conf",
       {{"group_OPS", 16},
        {"group_ALPHA", 1593.6},
        {"group_ALPHA.prod.multicore", 956.16},
        {"group_BETA.multicore", 946.2},
        {"group_OTHER.astro", 159.36},
        {"group_OTHER.bio", 79.68}}},
      {"campus-gpu.conf",
       {{"engineering", 1472},
        {"engineering.vision", 576},
        {"medicine.imaging", 384},
        {"medicine.genomics", 576},
        {"teaching", 256}}},
      {"glidein.conf", {{"urgent", 2000}, {"production", 1400}, {"analysis", 600}}},
  };
  const std::string cores =
      partitionable_slot("p", 4000, R"(CondorVersion = "$CondorVersion: 23.9.6 $"; GLIDEIN_Site = "T1")");
  for (const auto& [file, quotas] : sites) {
    const TestPool pool{{fmt::format("include : {}/configs/{}", PARLEY_TEST_DATA, file), cores}};
    const cycle::Outcome outcome = pool.dry_run();
    for (const auto& [group, want] : quotas) {
      EXPECT_NEAR(outcome.groups.at(pool.settings.groups.find(group).value()).subtree_quota, want, 1e-9)
          << group;
    }
  }
}

TEST(Negotiate, AMatchIsNotYetUse) {
  const cycle::Outcome outcome = TestPool{{.slots = slot("a"), .jobs = jobs(1, 1, "ada")}}.dry_run();
  EXPECT_EQ(outcome.groups.at(0).in_use, 1);
  EXPECT_EQ(outcome.use.at("ada@example.org").weight, 0);
}

TEST(Negotiate, NamesTheAttributeThatGroupsLack) {
  const cycle::Outcome outcome = TestPool{
      {"GROUP_NAMES = physics\nGROUP_QUOTA_physics = 1\nGROUP_SORT_EXPR = ifThenElse(RequestCpus > 1, 0, 1)",
       slot("a")}}.dry_run();
  EXPECT_EQ(outcome.groups.at(1).sort_key, FLT_MAX);
  EXPECT_THAT(outcome.warnings, Contains(AllOf(HasSubstr("physics"), HasSubstr("RequestCpus"))));
}

TEST(Negotiate, RuinousRequirementsCostOnlyThatJobItsMatch) {
  std::string doubling = "E0 = TARGET.Memory";
  for (int i = 1; i <= 40; ++i) doubling += fmt::format("; E{0} = E{1} + E{1}", i, i - 1);
  std::string slots;
  for (int i = 0; i < 500; ++i) slots += slot(fmt::format("s{}", i), fmt::format("Memory = {}", 2000 + i));
  const std::string ruins[] = {
      doubling + "; Requirements = E40 > 0", doubling + "; ConcurrencyLimits = string(E40)",
      doubling + "; E0 = 1; Requirements = E40 > TARGET.Memory",
      R"(Requirements = regexp("(a+)+$", strcat("aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", TARGET.Name)))"};
  for (const std::string& ruin : ruins) {
    const TestPool pool{
        {.slots = slots, .jobs = jobs(1, 1, "ada", ruin) + jobs(2, 1, "ada") + jobs(3, 1, "bo")}};
    const cycle::Outcome outcome = pool.dry_run();
    EXPECT_THAT(pool.pairs(outcome), ElementsAre("2.0 s0", "3.0 s1"));
    EXPECT_THAT(outcome.warnings, ElementsAre(HasSubstr("job 1.0 of ada@example.org")));
  }
}

TEST(Negotiate, SortsJobsIntoClassesByValue) {
  const TestPool pool{
      {.slots = partitionable_slot("p", 64, R"(Start = split(GlobalJobId, "#")[0] == "submit")"),
       .jobs = jobs(1, 50, "ada")}};
  const cycle::Outcome outcome = pool.dry_run();
  EXPECT_THAT(outcome.matches, SizeIs(50));
  EXPECT_EQ(outcome.request_classes, 1U);
  EXPECT_THAT(outcome.warnings, IsEmpty());
}

TEST(Negotiate, RefusesTheWrongKindOfAdWithItsPlace) {
  const auto complaint = [](const PoolText& text) -> std::string {
    try {
      return std::to_string(TestPool{text}.pairs().size());
    } catch (const InputError& error) {
      return error.what();
    }
  };
  EXPECT_THAT(complaint({.slots = jobs(1, 1, "ada")}), HasSubstr("slots.ads:1: ad 1 has no Name"));
  EXPECT_THAT(complaint({.slots = slot("a", R"(MyType = "Scheduler")")}), HasSubstr("is of type Scheduler"));
  EXPECT_THAT(complaint({.slots = slot("a") + slot("a")}), HasSubstr("ad 2 repeats the Name"));
  EXPECT_THAT(complaint({.jobs = jobs(1, 2, "ada") + jobs(1, 2, "ada")}),
              HasSubstr("job submit#1.0 is there twice"));
  EXPECT_THAT(complaint({.jobs = slot("a")}), HasSubstr("jobs.ads:1: ad 1 has no integer JobStatus"));
  EXPECT_THAT(complaint({.slots = "Name = \"a\"\nRequirements = (1 +\n", .jobs = jobs(1, 1, "ada")}),
              HasSubstr("slots.ads:2:"));
}

TEST(Negotiate, CountsTrimmedSlotsPiesAndLimits) {
  const TestPool pool{
      {"NEGOTIATOR_CONSIDER_PREEMPTION = false",
       slot("a") + slot("b") + slot("c") + claimed_slot("d", "cy", R"(ConcurrencyLimits = "db")"),
       jobs(1, 1, "ada", R"(ConcurrencyLimits = "DB:2, a.b")") + jobs(2, 9, "bo")}};
  const cycle::Outcome outcome = pool.dry_run();
  EXPECT_EQ(outcome.trimmed_slots, 3U);
  EXPECT_EQ(outcome.sharing.pies, 1U);
  EXPECT_EQ(outcome.sharing.pie_spins, 1U);
  EXPECT_THAT(outcome.sharing.submitters_at_share_limit, testing::ElementsAre("bo@example.org"));
  EXPECT_THAT(outcome.concurrency_use, testing::ElementsAre(testing::Pair("a.b", 1), testing::Pair("db", 3)));
}

}  // namespace
}  // namespace parley::test
