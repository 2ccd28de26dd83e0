#include <gmock/gmock.h>

#include <fmt/core.h>

#include "negotiator/cycle/answers/inquiry.hpp"
#include "tests/negotiator/cycle/test_pool.hpp"

namespace parley::test {
namespace {

TEST(ShutdownThreshold, LooksAheadByTheSlotsOwnClock) {
  const std::pair<std::string_view, bool> cases[] = {
      {"DaemonShutdown = CurrentTime > 1059", true},
      {"DaemonShutdown = CurrentTime > 1060", false},
      {"DaemonShutdownFast = CurrentTime > 1059", true},
      {"DaemonShutdown = true; DaemonShutdownFast = Missing", true},
      {"DaemonShutdown = true; DaemonShutdownFast = false", false}};
  for (const auto& [lines, is_left_out] : cases) {
    const TestPool pool{{"NEGOTIATOR_TRIM_SHUTDOWN_THRESHOLD = 60",
                         slot("a", fmt::format("MyCurrentTime = 1000; {}", lines)), jobs(1, 1, "ada")}};
    EXPECT_EQ(pool.pairs().empty(), is_left_out) << lines;
  }
}

TEST(ShutdownThreshold, ReadsTheNegotiatorsAd) {
  TestPool pool{{"NEGOTIATOR_TRIM_SHUTDOWN_THRESHOLD = 2 * LastNegotiationCycleDuration0",
                 slot("a", "MyCurrentTime = 1000; DaemonShutdown = CurrentTime > 1059"), jobs(1, 1, "ada")}};
  EXPECT_THAT(pool.dry_run().warnings, testing::ElementsAre(testing::HasSubstr("gives no number")));
  EXPECT_EQ(pool.pairs().size(), 1U);
  for (const auto& [duration, matches] : {std::pair{29, 1U}, {30, 0U}}) {
    pool.snapshot.negotiator = classad::AdBuilder{pool.arena}
                                   .set("LastNegotiationCycleDuration0", classad::Value::integer(duration))
                                   .build();
    EXPECT_EQ(pool.pairs().size(), matches);
  }
}

PoolText with_a_sleeping_machine() {
  return {"NEGOTIATOR_PRE_JOB_RANK = Offline =?= true",
          partitionable_slot("asleep", 8, "Offline = true") + partitionable_slot("awake", 8),
          jobs(1, 3, "ada")};
}

TEST(OfflineSlots, TakeOneMatchHoweverTheOthersAreCarved) {
  PoolText text = with_a_sleeping_machine();
  const auto wanted = testing::ElementsAre("1.0 asleep", "1.1 awake", "1.2 awake");
  EXPECT_THAT(TestPool{text}.pairs(), wanted);
  text.grants = {.all = true};
  EXPECT_THAT(TestPool{text}.pairs(), wanted);
}

TEST(OfflineSlots, LeaveTheirJobsWaitingAndTheirCoresIdle) {
  using About = cycle::Question::About;
  const TestPool pool{with_a_sleeping_machine()};
  cycle::Inquiry inquiry{pool.snapshot, pool.settings, pool.ledger};
  const cycle::Answer jobs = inquiry.answer({About::submitter, "ada"});
  EXPECT_EQ(jobs["idle_jobs"], 3);
  EXPECT_EQ(jobs["matched"], 2);
  ASSERT_EQ(jobs["reasons"].size(), 1U);
  EXPECT_EQ(jobs["reasons"][0]["reason"], "offline");
  EXPECT_EQ(jobs["reasons"][0]["example"], "1.0");
  const cycle::Answer cores = inquiry.answer({About::pool})["resources"][0];
  EXPECT_EQ(cores["matched"], 2);
  EXPECT_EQ(cores["causes"][0]["cause"], "offline");
  EXPECT_EQ(cores["causes"][0]["amount"], 8);
}

TEST(OfflineSlots, EndNoReservation) {
  const std::string busy =
      partitionable_slot("slot1@a", 0) + claimed_slot("slot1_1@a", "bo", "DynamicSlot = true");
  PoolText text{
      "PARLEY_POLICY_VERSION = 1\nPARLEY_RESERVATION_REQUIREMENTS = true\nPARLEY_RESERVATION_DELAY = 0", busy,
      jobs(1, 1, "ada")};
  const accounting::Waiting waiting = TestPool{text}.dry_run().waiting;
  for (const bool is_offline : {true, false}) {
    text.slots = busy + slot("b", fmt::format("Offline = {}", is_offline));
    TestPool pool{text};
    pool.ledger.waiting = waiting;
    EXPECT_EQ(pool.dry_run().reservations.size(), is_offline ? 1U : 0U);
  }
}

TEST(SlotConstraint, MovesAReservationOffASlotThatLeavesThePool) {
  PoolText text{
      "PARLEY_POLICY_VERSION = 1\nPARLEY_RESERVATION_REQUIREMENTS = true\nPARLEY_RESERVATION_DELAY = 0\n",
      partitionable_slot("slot1@a", 0) + claimed_slot("slot1_1@a", "bo", "DynamicSlot = true") +
          partitionable_slot("slot1@b", 0) + claimed_slot("slot1_1@b", "bo", "DynamicSlot = true"),
      jobs(1, 1, "ada")};
  const accounting::Waiting before = TestPool{text}.dry_run().waiting;
  ASSERT_EQ(before.at("ada@example.org").slot, "slot1@a");

  text.config += R"(NEGOTIATOR_SLOT_CONSTRAINT = Name != "slot1@a")";
  for (const accounting::Waiting& waiting : {before, accounting::Waiting{}}) {
    TestPool pool{text};
    pool.ledger.waiting = waiting;
    EXPECT_EQ(pool.dry_run().waiting.at("ada@example.org").slot, "slot1@b");
  }
}

}  // namespace
}  // namespace parley::test
