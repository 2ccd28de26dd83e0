#include "accounting/store/buffered_store.hpp"

#include <SQLiteCpp/Database.h>
#include <gmock/gmock.h>

#include <cmath>
#include <ctime>

#include "tests/faults/scratch_folder.hpp"

namespace parley::test {
namespace {

using namespace accounting;

constexpr std::int64_t kStart = 1'800'000'000;
constexpr std::string_view kAda = "ada@example.org";

class BufferedStoreTest : public InScratchFolder {
 protected:
  BufferedStore open(std::string_view name) {
    return BufferedStore{Store::open(folder / name), [this] { return now - uptime; }};
  }

  /// Returns Ada's account as the cycle found it.
  Account cycle(BufferedStore& buffered, double weight) const {
    const Ledger ledger = buffered.begin_cycle(now, tree, rules);
    CycleRecord record{.now = now, .use = {{std::string{kAda}, {1, weight}}}, .waiting = ledger.waiting};
    record.holdings.push_back({"<none>", std::string{kAda}, std::string{kWeight}, weight});
    record.waiting.try_emplace(std::string{kAda},
                               Waiter{.since = now, .slot = "slot1@n", .expires = now + 1000});
    buffered.end_cycle(record, tree, rules);
    return account_of(ledger, kAda, tree, rules);
  }

  void pass(std::int64_t seconds) {
    now += seconds;
    uptime += seconds;
  }

  void refuse_cycles(std::string_view name, bool refuse) {
    SQLite::Database{folder / name, SQLite::OPEN_READWRITE}.exec(
        refuse ? "CREATE TRIGGER stop BEFORE INSERT ON cycles BEGIN SELECT raise(ABORT, 'no room'); END"
               : "DROP TRIGGER stop");
  }

  static double charged(BufferedStore& buffered) {
    return buffered.store().usage(0, INT64_MAX).totals.at(0).amount;
  }

  GroupTree tree;
  PriorityRules rules;
  std::int64_t now = kStart;
  std::int64_t uptime = 500;
};

TEST_F(BufferedStoreTest, CyclesThatWereHeldCountAsIfTheyHadBeenStored) {
  BufferedStore sound = open("sound");
  BufferedStore failing = open("failing");
  for (int i = 0; i < 20; ++i, pass(600)) {
    if (i == 5 || i == 15) refuse_cycles("failing", i == 5);
    ASSERT_EQ(cycle(failing, i % 7), cycle(sound, i % 7)) << "cycle " << i;
    ASSERT_EQ(failing.store_error().empty(), i < 5 || i >= 15) << "cycle " << i;
  }
  EXPECT_EQ(failing.store().ledger().submitters, sound.store().ledger().submitters);
  EXPECT_EQ(failing.store().latest_cycle()->number, 20);
  EXPECT_EQ(charged(failing), charged(sound));
}

TEST_F(BufferedStoreTest, HeldCyclesGiveUpTheirOldestHistoriesAndTheRecordSaysSo) {
  BufferedStore buffered = open("db");
  refuse_cycles("db", true);
  for (std::int64_t cluster = 0; cluster < 5; ++cluster, pass(60)) {
    CycleHistory history{
        .queues = {{}}, .slots = {"slot"}, .batches = {{.cluster = cluster}}, .matches = {{}}};
    history.reasons.push_back({.sentence = std::string(25 << 20, 'x')});
    buffered.end_cycle({.now = now, .history = std::move(history), .history_limits = {3600, 1 << 30}}, tree,
                       rules);
  }
  refuse_cycles("db", false);
  ASSERT_EQ(buffered.catch_up(), 0);
  EXPECT_EQ(buffered.store().latest_cycle()->number, 5);
  std::vector<std::int64_t> clusters;
  for (const PastMatch& match : buffered.store().matches({}, 10).matches)
    clusters.push_back(match.job.cluster);
  EXPECT_THAT(clusters, testing::ElementsAre(3, 4));
  EXPECT_EQ(buffered.store().coverage(0, now).lost_cycles, 3);
}

TEST_F(BufferedStoreTest, KeepsTheErrorUntilTheCyclesAreStored) {
  BufferedStore buffered = open("db");
  refuse_cycles("db", true);
  cycle(buffered, 1);
  ASSERT_TRUE(buffered.last_error());
  EXPECT_FALSE(buffered.last_error()->transient()) << "a trigger's refusal is a broken constraint";
  EXPECT_EQ(buffered.store_error(), (folder / "db").string() + ": cannot use the database: no room");
  EXPECT_EQ(buffered.catch_up(), 1);
  refuse_cycles("db", false);
  EXPECT_EQ(buffered.catch_up(), 0);
  EXPECT_FALSE(buffered.last_error());
}

TEST_F(BufferedStoreTest, CyclesThatCanNeverBeStoredDoNotBlockLaterOnes) {
  BufferedStore buffered = open("db");
  cycle(buffered, 4);
  for (int i = 0; i < 2; ++i) {
    pass(60);
    now += 3600;  // The clock is set too.
    std::ignore = buffered.begin_cycle(now, tree, rules);
    buffered.end_cycle({.now = now, .groups = {{.name = "a", .quota = NAN}}}, tree, rules);
    ASSERT_THAT(buffered.store_error(), testing::HasSubstr("constraint failed"));
  }
  pass(60);
  cycle(buffered, 4);
  EXPECT_EQ(buffered.store_error(), "");
  EXPECT_EQ(buffered.refused_cycles(), 2);
  EXPECT_EQ(buffered.store().latest_cycle()->number, 2);
  EXPECT_EQ(charged(buffered), 3 * 60 * 4);
}

TEST_F(BufferedStoreTest, TimeThatAnotherWriterChargedIsNotChargedAgainForHeldCycles) {
  BufferedStore buffered = open("db");
  cycle(buffered, 4);
  refuse_cycles("db", true);
  for (int i = 0; i < 3; ++i) {
    pass(60);
    cycle(buffered, 4);
  }
  refuse_cycles("db", false);
  pass(60);
  BufferedStore other = open("db");
  cycle(other, 4);
  pass(60);
  EXPECT_EQ(cycle(buffered, 4).weight_seconds, 5 * 60 * 4);
  EXPECT_EQ(charged(buffered), 5 * 60 * 4);
}

TEST_F(BufferedStoreTest, ACycleThatAnotherWriterOvertakesChargesNothingTwice) {
  BufferedStore buffered = open("db");
  cycle(buffered, 4);
  pass(60);
  const CycleRecord slow{.now = now,
                         .use = {{std::string{kAda}, {1, 4}}},
                         .holdings = {{"<none>", std::string{kAda}, std::string{kWeight}, 4}}};
  pass(100);  // Reading the pool takes this long, which is no step of the clock.
  BufferedStore other = open("db");
  cycle(other, 4);
  std::ignore = buffered.begin_cycle(slow.now, tree, rules);
  EXPECT_TRUE(buffered.is_charged_ahead());
  buffered.end_cycle(slow, tree, rules);
  pass(40);
  EXPECT_EQ(cycle(buffered, 4).weight_seconds, 200 * 4);
  EXPECT_FALSE(buffered.is_charged_ahead());
  EXPECT_EQ(charged(buffered), 200 * 4);
}

TEST_F(BufferedStoreTest, ALongOutageIsThinnedOutButAllItsTimeIsCharged) {
  BufferedStore buffered = open("db");
  refuse_cycles("db", true);
  for (int i = 0; i < 400; ++i, pass(60)) {
    if (i == 50) now += 86'400;
    cycle(buffered, 2);
  }
  refuse_cycles("db", false);
  cycle(buffered, 2);
  EXPECT_EQ(buffered.store().latest_cycle()->number, 129);
  EXPECT_EQ(charged(buffered), 400 * 60 * 2);
}

TEST_F(BufferedStoreTest, AClockThatIsSetEitherWayChargesOnlyTheTimeThatPassed) {
  BufferedStore buffered = open("db");
  cycle(buffered, 3);
  int cycles = 0;
  for (const std::int64_t step : {3600, -3600, -86'400 * 365, 86'400 * 30, 86'400 * 5000, -100}) {
    pass(60);
    now += step;
    const Account account = cycle(buffered, 3);
    ++cycles;
    EXPECT_EQ(account.weight_seconds, cycles * 60 * 3) << step;
    EXPECT_LT(account.real_priority, 0.51) << step;
    EXPECT_EQ(charged(buffered), account.weight_seconds) << step;
    EXPECT_TRUE(buffered.store().usage(0, INT64_MAX).gaps.empty()) << step;
    EXPECT_EQ(buffered.store().ledger().waiting.begin()->second.expires - now, 1000 - (cycles * 60)) << step;
  }
}

TEST_F(BufferedStoreTest, AClockThatIsSetBetweenRunsGivesNoNegativeOrAbsurdUsage) {
  for (const std::int64_t ahead : {86'400 * 2, 0, 86'400 * 5000, 0}) {
    BufferedStore buffered = open("db");
    buffered.store().follow_clock_set_back();
    now = std::max<std::int64_t>(buffered.store().ledger().updated, std::time(nullptr)) + ahead;
    for (int i = 0; i < 2; ++i, pass(60))
      EXPECT_THAT(cycle(buffered, 3).real_priority, testing::AllOf(testing::Ge(0.5), testing::Le(3)));
  }
  BufferedStore buffered = open("db");
  // The system clock may tick between two readings.
  EXPECT_NEAR(charged(buffered), 4 * 60 * 3, 30);
  EXPECT_EQ(buffered.store().ledger().submitters.begin()->second.weight_seconds, charged(buffered));
}

}  // namespace
}  // namespace parley::test
