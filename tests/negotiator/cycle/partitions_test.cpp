#include <gmock/gmock.h>

#include <fmt/core.h>

#include "tests/negotiator/cycle/test_pool.hpp"

namespace parley::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;
using testing::StartsWith;
using testing::UnorderedElementsAre;

constexpr std::string_view kOwned = "Owned = true";
constexpr std::string_view kAccelerated =
    R"(Owned = true; MachineResources = "Cpus Memory Disk GPUs"; GPUs = 8)";

std::string partitioned(std::string_view more) {
  return fmt::format(
      "PARLEY_POLICY_VERSION = 1\nGROUP_NAMES = bio, chem\nGROUP_QUOTA_bio = 100\nGROUP_QUOTA_chem = 100\n"
      "PARLEY_PARTITIONS = own\nPARLEY_PARTITION_own = Owned\n{}\n",
      more);
}

std::string two_machines(int cores, std::string_view of_first = kOwned) {
  return partitionable_slot("slot1@n1", cores, of_first) + partitionable_slot("slot1@n2", cores);
}

std::string ceiling_of(std::string_view user, int ceiling) {
  return ad(fmt::format(R"(Name = "{}@example.org"; Priority = 500; PriorityFactor = 1000; Ceiling = {})",
                        user, ceiling));
}

TEST(Partitions, TakeASlotInTheirOrderAndADynamicSlotWithItsParent) {
  const std::string slots = partitionable_slot("slot1@n1", 1, "Owned = true; Fast = true") +
                            claimed_slot("slot1_1@n1", "ada") + slot("b", "Fast = true") + slot("c") +
                            slot("d");
  const auto config = partitioned("PARLEY_PARTITIONS = own, fast\nPARLEY_PARTITION_fast = Fast");
  std::vector<std::pair<std::string, std::size_t>> sizes;
  for (const auto& each : TestPool{{config, slots}}.dry_run().partitions)
    sizes.emplace_back(each.name, each.slots);
  EXPECT_THAT(sizes, ElementsAre(Pair("own", 2), Pair("fast", 1), Pair("default", 2)));
}

TEST(Partitions, InheritNoQuotaAndLendWhatTheOwnerLeaves) {
  const std::string demand = jobs(1, 3, "chem.cy") + jobs(2, 20, "bio.ada");
  const TestPool closed{{partitioned("own.GROUP_QUOTA_DYNAMIC_chem = 1"), two_machines(8), demand}};
  EXPECT_THAT(closed.matches_by_cluster(), ElementsAre(Pair(1, 3), Pair(2, 8)));
  EXPECT_THAT(
      closed.idle_by_sentence(),
      ElementsAre(Pair(
          "in partition own, group bio uses 0 of the 0 that its quota allows now, and the job needs 1 more",
          12)));
  const TestPool open{{partitioned("own.GROUP_QUOTA_DYNAMIC_chem = 1\nown.GROUP_ACCEPT_SURPLUS = true"),
                       two_machines(8), demand}};
  EXPECT_THAT(open.matches_by_cluster(), ElementsAre(Pair(1, 3), Pair(2, 13)));
}

TEST(Partitions, CountOnlyTheDemandThatSuitsThemAndInTheirOwnWeight) {
  const TestPool pool{
      {partitioned("own.SLOT_WEIGHT = GPUs\nown.GROUP_QUOTA_bio = 6"), two_machines(32, kAccelerated),
       jobs(1, 5, "bio.ada", "RequestGPUs = 2; RequestCpus = 3; Requirements = TARGET.GPUs >= 2") +
           jobs(2, 4, "bio.ada", "Requirements = TARGET.Owned =!= true")}};
  const cycle::Outcome outcome = pool.dry_run();
  const auto figures = [](const accounting::GroupFigures& group) {
    return std::tuple{group.quota, group.requested, group.in_use};
  };
  EXPECT_EQ(figures(outcome.partitions[0].groups[1]), std::tuple(6, 10, 6));
  EXPECT_EQ(figures(outcome.partitions[1].groups[1]), std::tuple(100, 4, 4));
  // A GPU there comes with four cores.
  EXPECT_EQ(figures(outcome.groups[1]), std::tuple(124, 19, 13));
}

TEST(Partitions, ShareCeilingsAndCaps) {
  const std::string gpu_job = "RequestGPUs = 1; RequestCpus = 2";
  for (const auto* weight : {"", "own.SLOT_WEIGHT = GPUs"}) {
    const std::string config = partitioned(fmt::format("own.GROUP_QUOTA_DYNAMIC_bio = 1\n{}\n", weight));
    const std::string slots =
        partitionable_slot("slot1@n1", 8, kAccelerated) +
        partitionable_slot("slot1@n2", 16, fmt::format("{}; Owned = false", kAccelerated));
    const auto started = [&](PoolText text) {
      text.grants.all = true;
      return TestPool{text}.dry_run().matches.size();
    };
    EXPECT_EQ(started({config, slots, jobs(1, 20, "bio.ada", gpu_job), ceiling_of("bio.ada", 12)}), 6U)
        << weight;
    EXPECT_EQ(started({config, slots, jobs(1, 20, "bio.ada", gpu_job), ceiling_of("bio.ada", 6)}), 3U)
        << weight;
    EXPECT_EQ(
        started({config + "PARLEY_GROUP_MAX_bio = [ GPUs = 5 ]", slots, jobs(1, 20, "bio.ada", gpu_job)}),
        5U);
  }
}

TEST(Partitions, ShareConcurrencyLimits) {
  const std::string slots = slot("a", kOwned) + slot("b", kOwned) + slot("c") + slot("d");
  EXPECT_THAT(TestPool({partitioned("own.GROUP_QUOTA_bio = 2\nDB_LIMIT = 3"), slots,
                        jobs(1, 4, "bio.ada", R"(ConcurrencyLimits = "db")")})
                  .pairs(),
              ElementsAre("1.0 a", "1.1 b", "1.2 c"));
}

TEST(Partitions, ADeferredJobWaitsOnlyIfNoLaterPartitionHasRoom) {
  PoolText text{partitioned("GROUP_NAMES =\nDB_LIMIT = 2"), two_machines(8),
                jobs(1, 1, "ada") + jobs(2, 1, "bo", R"(ConcurrencyLimits = "db:2")") + jobs(3, 1, "cy")};
  text.grants.all = true;
  const TestPool pool{text};
  const cycle::Negotiation negotiation = cycle::negotiate(pool.snapshot, pool.settings, pool.ledger);
  EXPECT_THAT(pool.pairs(), ElementsAre("1.0 slot1@n1", "2.0 slot1@n2"));
  EXPECT_THAT(negotiation.plan().deferrals, ElementsAre(cycle::Deferral{cycle::SlotPosition{0}, 2}));
}

TEST(Partitions, ADeferredJobPreemptsNobodyButItsLikeMay) {
  for (const auto* way : {"PARLEY_PREEMPTION = cheapest", "NEGOTIATOR_CONSIDER_PREEMPTION = true"}) {
    const std::string busy = partitionable_slot("slot1@n2", 0) + claimed_slot("slot1_1@n2", "dee");
    PoolText text{partitioned(fmt::format("GROUP_NAMES =\nPREEMPTION_REQUIREMENTS = true\n{}", way)),
                  partitionable_slot("slot1@n1", 2, kOwned) + busy, jobs(1, 1, "ada") + jobs(2, 1, "bo")};
    text.grants.all = true;
    EXPECT_THAT(TestPool{text}.pairs(), ElementsAre("1.0 slot1@n1")) << way;
    text.jobs = jobs(1, 1, "ada") + jobs(2, 2, "bo");
    EXPECT_THAT(TestPool{text}.pairs(), ElementsAre("1.0 slot1@n1", StartsWith("2.1 "))) << way;
  }
}

TEST(Partitions, ADeferredJobNamesALimitThatALaterPartitionHasFilled) {
  const std::string limited = R"(ConcurrencyLimits = "db"; Requirements = TARGET.Owned )";
  const auto reasons = [&](std::string_view limit, const std::string& priorities) {
    PoolText text{
        partitioned(fmt::format("own.GROUP_QUOTA_bio = 4\nown.GROUP_QUOTA_chem = 4\n"
                                "GROUP_SORT_EXPR = ifThenElse(AccountingGroup == \"chem\", 1, 2)\n{}",
                                limit)),
        two_machines(8),
        jobs(1, 1, "chem.cy") + jobs(2, 1, "bio.ada", limited + "=?= true") +
            jobs(3, 1, "bio.ada", limited + "=!= true"),
        priorities};
    text.grants.all = true;
    std::vector<cycle::Reason> all;
    for (const cycle::Rejection& each : TestPool{text}.dry_run().rejections) all.push_back(each.reason);
    return all;
  };
  using enum cycle::Reason;
  EXPECT_THAT(reasons("", ""), ElementsAre(one_match_a_cycle));
  EXPECT_THAT(reasons("PARLEY_GROUP_MAX_bio = [ Cpus = 1 ]", ""), ElementsAre(resource_cap));
  EXPECT_THAT(reasons("DB_LIMIT = 1", ""), ElementsAre(concurrency_limit));
  EXPECT_THAT(reasons("", ceiling_of("bio.ada", 1)), ElementsAre(ceiling));
}

TEST(Partitions, MeetAFloorOnlyOnce) {
  const std::string priorities =
      ad(R"(Name = "ada@example.org"; Priority = 500000; PriorityFactor = 1000; Floor = 1)");
  const std::string slots = claimed_slot("a", "ada", kOwned) + slot("b");
  EXPECT_THAT(
      TestPool({partitioned("GROUP_NAMES ="), slots, jobs(1, 1, "ada") + jobs(2, 1, "bo"), priorities})
          .pairs(),
      ElementsAre("2.0 b"));
}

TEST(Partitions, ReadAPrefixAsALocalNameIsRead) {
  const TestPool pool{{partitioned(
      "ROUNDS = 2\nGROUP_QUOTA_MAX_ALLOCATION_ROUNDS = $(ROUNDS)\nOWN.ROUNDS = 5\n"
      "own.GROUP_QUOTA_bio = $(GROUP_QUOTA_bio) / 4\nNEGOTIATOR.own.GROUP_QUOTA_DYNAMIC_chem = 0.5\n"
      "own.PRIORITY_HALFLIFE = 1\ndefault.NEGOTIATOR_DEPTH_FIRST = true")}};
  const cycle::CycleSettings& own = pool.settings.in_force(0);
  EXPECT_EQ(std::tuple(own.allocation_rounds, own.groups[1].setting, own.groups[2].setting,
                       own.groups[2].is_static),
            std::tuple(5, 25, 0.5, false));
  EXPECT_EQ(own.priorities.halflife, 86400);
  const cycle::CycleSettings& rest = pool.settings.in_force(1);
  EXPECT_EQ(std::tuple(rest.allocation_rounds, rest.groups[1].setting, rest.depth_first, own.depth_first),
            std::tuple(2, 100, true, false));
}

TEST(Partitions, WithAFaultyExpressionOrNoSlotsCostOnlyAWarning) {
  for (const auto* expression : {"Owned +", "Name + 1", "false", ""}) {
    const TestPool pool{
        {partitioned(
             fmt::format("PARLEY_PARTITIONS = bad, own\nPARLEY_PARTITION_bad = {}\nown.GROUP_QUOTA_chem = 2",
                         expression)),
         two_machines(2), jobs(1, 9, "chem.cy")}};
    const cycle::Outcome outcome = pool.dry_run();
    EXPECT_EQ(outcome.matches.size(), 4U) << expression;
    std::vector<std::string> warnings = outcome.warnings;
    for (const Diagnostic& each : pool.settings.warnings) warnings.push_back(each.message);
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("partition bad")));
  }
}

TEST(Partitions, KeepOutTheJobsThatTheirOwnConstraintRefuses) {
  const auto config =
      partitioned("own.GROUP_QUOTA_bio = 9\nown.NEGOTIATOR_JOB_CONSTRAINT = Welcome =?= true");
  const TestPool pool{{config, slot("a", kOwned) + slot("b", kOwned) + slot("c"),
                       jobs(1, 2, "bio.ada") + jobs(2, 1, "bio.ada", "Welcome = true") +
                           jobs(3, 1, "bio.ada", "Requirements = Owned")}};
  EXPECT_THAT(pool.pairs(), ElementsAre("2.0 a", "1.0 c"));
  EXPECT_THAT(pool.idle_by_sentence(),
              UnorderedElementsAre(Pair(HasSubstr("own.NEGOTIATOR_JOB_CONSTRAINT leaves"), 1),
                                   Pair(HasSubstr("room"), 1)));
}

TEST(Partitions, WakeAnOfflineSlotAndMatchWhatOnlyABusySlotTakes) {
  const auto config = partitioned("own.GROUP_QUOTA_bio = 9");
  EXPECT_THAT(TestPool({config, slot("a", "Owned = true; Offline = true") + claimed_slot("b", "bo"),
                        jobs(1, 1, "bio.ada")})
                  .pairs(),
              ElementsAre("1.0 a"));
  const std::string half_full =
      partitionable_slot("slot1@n1", 2, kOwned) + claimed_slot("slot1_1@n1", "bo", "Cpus = 6");
  EXPECT_THAT(TestPool({config, half_full, jobs(1, 1, "bio.ada", "Requirements = TARGET.Cpus < 4")}).pairs(),
              ElementsAre("1.0 slot1@n1"));
}

TEST(Partitions, HaveOneListOfReservationsAndLetAReservedJobRunElsewhere) {
  const auto config = partitioned(
      "own.GROUP_ACCEPT_SURPLUS = true\nPARLEY_RESERVATION_REQUIREMENTS = true\nPARLEY_RESERVATION_DELAY = "
      "0");
  const auto busy = [](int number, std::string_view more) {
    return partitionable_slot(fmt::format("slot1@n{}", number), 2, more) +
           claimed_slot(fmt::format("slot1_1@n{}", number), "dee", "Cpus = 6");
  };
  const std::string large =
      jobs(1, 1, "bio.ada", "RequestCpus = 8") + jobs(2, 1, "chem.cy", "RequestCpus = 8");
  const cycle::Outcome full = TestPool{{config, busy(1, kOwned) + busy(2, ""), large}}.dry_run();
  ASSERT_EQ(full.reservations.size(), 1U);
  EXPECT_EQ(full.reservations[0].job.slot, "slot1@n1");

  TestPool freed{{config, busy(1, kOwned) + partitionable_slot("slot1@n2", 16), large}};
  freed.ledger.waiting = full.waiting;
  const cycle::Outcome next = freed.dry_run();
  EXPECT_EQ(next.matches.size(), 2U);
  EXPECT_THAT(next.reservations, IsEmpty());
  EXPECT_THAT(next.rejections, IsEmpty());

  TestPool later{{config, busy(1, kOwned) + busy(2, ""), large}};
  later.ledger.waiting = full.waiting;
  later.ledger.waiting.at("bio.ada@example.org").slot = "slot1@n2";
  EXPECT_EQ(later.dry_run().waiting.at("bio.ada@example.org").slot, "slot1@n2");
}

}  // namespace
}  // namespace parley::test
