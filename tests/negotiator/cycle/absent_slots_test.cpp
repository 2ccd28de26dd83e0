#include <gmock/gmock.h>

#include <fmt/core.h>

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

}  // namespace
}  // namespace parley::test
