#include <gmock/gmock.h>

#include <fmt/core.h>

#include "tests/negotiator/cycle/test_pool.hpp"

namespace parley::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;

constexpr std::string_view kWithGpus = R"(MachineResources = "Cpus Memory Disk GPUs"; GPUs = 8)";

std::string capped(std::string_view cap, std::string_view more = "") {
  return fmt::format(
      "PARLEY_POLICY_VERSION = 1\nGROUP_NAMES = bio, bio.lab, chem\nGROUP_QUOTA_bio = 2\nGROUP_QUOTA_bio.lab "
      "= 1\n"
      "GROUP_QUOTA_chem = 2\nGROUP_ACCEPT_SURPLUS = true\nPARLEY_GROUP_MAX_bio = {}\n{}\n",
      cap, more);
}

TEST(Caps, BindAGroupWithItsSubgroupsHoweverItGetsItsShare) {
  for (const auto* more : {"", "GROUP_AUTOREGROUP = true", "PARLEY_FAIR_SHARE = dominant"}) {
    const TestPool pool{{capped("[ gpus = 4; Cpus = 40 ]", more),
                         partitionable_slot("slot1@n1", 64, kWithGpus),
                         jobs(1, 3, "bio.ada", "RequestGPUs = 1") +
                             jobs(2, 3, "bio.lab.bo", "RequestGPUs = 1") + jobs(3, 50, "bio.lab.bo")}};
    const cycle::Outcome outcome = pool.dry_run();
    EXPECT_THAT(outcome.groups[1].caps,
                ElementsAre(accounting::CapFigures{"cpus", 40, 40}, accounting::CapFigures{"gpus", 4, 4}))
        << more;
    for (const cycle::Rejection& each : outcome.rejections)
      EXPECT_EQ(each.reason, cycle::Reason::resource_cap);
  }
}

TEST(Caps, StopNoOtherJobAndNameTheResource) {
  const TestPool pool{{capped("[ GPUs = 2 ]"), partitionable_slot("slot1@n1", 16, kWithGpus),
                       jobs(1, 3, "bio.ada", "RequestGPUs = 1") + jobs(2, 5, "bio.ada") +
                           jobs(3, 6, "chem.cy", "RequestGPUs = 1")}};
  EXPECT_THAT(pool.matches_by_cluster(), ElementsAre(Pair(1, 2), Pair(2, 5), Pair(3, 6)));
  const TestPool alone{{capped("[ GPUs = 2 ]"), partitionable_slot("slot1@n1", 16, kWithGpus),
                        jobs(1, 3, "bio.ada", "RequestGPUs = 1")}};
  EXPECT_THAT(alone.idle_by_sentence(),
              ElementsAre(Pair(
                  "group bio holds 2 of the 2 that its cap on GPUs allows (2 matched in this cycle), and "
                  "the job needs 1 more",
                  1)));
}

TEST(Caps, CountWhatTheJobGetsAndNotWhatItRequests) {
  const TestPool whole{{capped("[ GPUs = 1 ]"), slot("a", std::string{kWithGpus} + "; Cpus = 8") + slot("b"),
                        jobs(1, 2, "bio.ada")}};
  EXPECT_THAT(whole.pairs(), ElementsAre("1.0 b"));
  EXPECT_THAT(whole.idle_by_sentence(),
              ElementsAre(Pair(HasSubstr("on GPUs allows, and the job needs 8 more"), 1)));

  const auto* rounding =
      "ConsumptionCpus = quantize(TARGET.RequestCpus, {4}); ConsumptionMemory = 1; ConsumptionDisk = 1";
  const TestPool rounded{
      {capped("[ Cpus = 10 ]"), partitionable_slot("slot1@n1", 32, rounding), jobs(1, 20, "bio.ada")}};
  EXPECT_THAT(rounded.matches_by_cluster(), ElementsAre(Pair(1, 2)));
}

TEST(Caps, AllowAPreemptionOnlyIfTheGroupItselfGivesUpAsMuch) {
  const std::string config = capped("[ Cpus = 1 ]", "PREEMPTION_REQUIREMENTS = true");
  const std::string wanted = "Rank = TARGET.Owner == \"bio.bo\"";
  const TestPool pool{
      {config, claimed_slot("a", "chem.cy", wanted) + claimed_slot("b", "bio.ada", wanted) + slot("c"),
       jobs(1, 3, "bio.bo")}};
  EXPECT_THAT(pool.pairs(), ElementsAre("1.0 b"));
}

TEST(Caps, CountAVictimUntilItHasLeftAndItsSuccessorMeanwhile) {
  const std::string coming =
      R"(State = "Preempting"; PreemptingUser = "bio.ada@example.org"; RetirementTimeRemaining = 500)";
  const TestPool waiting{
      {capped("[ Cpus = 1 ]"), claimed_slot("a", "chem.cy", coming) + slot("b"), jobs(1, 1, "bio.bo")}};
  EXPECT_THAT(waiting.pairs(), IsEmpty());

  const std::string config = capped("[ Cpus = 1 ]", "GROUP_SORT_EXPR = AccountingGroup != \"chem\"");
  const TestPool losing{
      {config, claimed_slot("a", "bio.ada", "Rank = TARGET.Owner == \"chem.cy\"") + slot("b"),
       jobs(1, 1, "chem.cy", "Requirements = TARGET.Name == \"a\"") + jobs(2, 1, "bio.ada")}};
  EXPECT_THAT(losing.pairs(), ElementsAre("1.0 a"));
}

TEST(Caps, CountPendingMatches) {
  TestPool pool{
      {capped("[ Cpus = 3 ]"), slot("a") + partitionable_slot("slot1@n1", 8), jobs(1, 5, "bio.ada")}};
  pool.snapshot.slots.front().claims = 0;
  pool.snapshot.pending.push_back(
      {.submitter = "bio.lab.bo@example.org", .weight = 1, .amounts = {{"cpus", 1}}});
  EXPECT_THAT(pool.matches_by_cluster(), ElementsAre(Pair(1, 2)));
}

TEST(Caps, AllowNoReservationBeyondThem) {
  const auto reservations = [](std::string_view cap) {
    const auto* reserving = "PARLEY_RESERVATION_REQUIREMENTS = true\nPARLEY_RESERVATION_DELAY = 0";
    return TestPool{{capped(cap, reserving),
                     partitionable_slot("slot1@n1", 2) + claimed_slot("slot1_1@n1", "chem.cy", "Cpus = 6"),
                     jobs(1, 1, "bio.ada", "RequestCpus = 8")}}
        .dry_run()
        .reservations.size();
  };
  EXPECT_EQ(reservations("[ Cpus = 8 ]"), 1U);
  EXPECT_EQ(reservations("[ Cpus = 7 ]"), 0U);
}

TEST(Caps, BoundTheCoresOfAGrant) {
  PoolText text{capped("[ Cpus = 5 ]"), partitionable_slot("slot1@n1", 16), jobs(1, 3, "bio.ada")};
  text.grants.all = true;
  const TestPool pool{text};
  EXPECT_THAT(cycle::negotiate(pool.snapshot, pool.settings, pool.ledger).plan().grants,
              ElementsAre(testing::Field(&cycle::Grant::max_cores, 5)));
}

TEST(Caps, ThatCannotBeReadAreRefused) {
  for (const auto* cap :
       {"4", "[ GPUs = -1 ]", "[ GPUs = \"4\" ]", "[ GPUs = true ]", "[ Memory = Lots ]", "GPUs = 4"})
    EXPECT_THROW(TestPool{{capped(cap)}}, InputError) << cap;
  EXPECT_THROW(TestPool{{capped("[ GPUs = 4 ]", "PARLEY_POLICY_VERSION = 0")}}, InputError);
}

}  // namespace
}  // namespace parley::test
