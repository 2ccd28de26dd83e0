#include "accounting/store/buffered_store.hpp"

#include <SQLiteCpp/Database.h>
#include <gmock/gmock.h>

#include "tests/faults/scratch_folder.hpp"

namespace parley::test {
namespace {

using namespace accounting;

constexpr std::int64_t kStart = 1'800'000'000;
constexpr std::string_view kAda = "ada@example.org";

class BooksTest : public InScratchFolder {
 protected:
  BufferedStore open(std::string_view name) {
    return BufferedStore{Store::open(folder / name), [this] { return uptime; }};
  }

  /// Returns Ada's account as the cycle found it.
  Account cycle(BufferedStore& books, double weight) const {
    const Ledger ledger = books.begin_cycle(now, tree, rules);
    CycleRecord record{.now = now, .use = {{std::string{kAda}, {1, weight}}}, .waiting = ledger.waiting};
    record.holdings.push_back({"<none>", std::string{kAda}, std::string{kWeight}, weight});
    record.waiting.try_emplace(std::string{kAda},
                               Waiter{.since = now, .slot = "slot1@n", .expires = now + 1000});
    books.end_cycle(record, tree, rules);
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

  static double charged(BufferedStore& books) {
    return books.store().usage(0, INT64_MAX).totals.at(0).amount;
  }

  GroupTree tree;
  PriorityRules rules;
  std::int64_t now = kStart;
  std::int64_t uptime = 500;
};

TEST_F(BooksTest, CyclesThatWereHeldCountAsIfTheyHadBeenStored) {
  BufferedStore sound = open("sound");
  BufferedStore troubled = open("troubled");
  for (int i = 0; i < 20; ++i, pass(600)) {
    if (i == 5 || i == 15) refuse_cycles("troubled", i == 5);
    ASSERT_EQ(cycle(troubled, i % 7), cycle(sound, i % 7)) << "cycle " << i;
    ASSERT_EQ(troubled.store_error().empty(), i < 5 || i >= 15) << "cycle " << i;
  }
  EXPECT_EQ(troubled.store().ledger().submitters, sound.store().ledger().submitters);
  EXPECT_EQ(troubled.store().latest_cycle()->number, 20);
  EXPECT_EQ(charged(troubled), charged(sound));
}

TEST_F(BooksTest, TimeThatAnotherWriterChargedIsNotChargedAgainForHeldCycles) {
  BufferedStore books = open("db");
  cycle(books, 4);
  refuse_cycles("db", true);
  for (int i = 0; i < 3; ++i) {
    pass(60);
    cycle(books, 4);
  }
  refuse_cycles("db", false);
  pass(60);
  BufferedStore other = open("db");
  cycle(other, 4);
  pass(60);
  EXPECT_EQ(cycle(books, 4).weight_seconds, 5 * 60 * 4);
  EXPECT_EQ(charged(books), 5 * 60 * 4);
}

TEST_F(BooksTest, ALongOutageIsThinnedOutButAllItsTimeIsCharged) {
  BufferedStore books = open("db");
  refuse_cycles("db", true);
  for (int i = 0; i < 400; ++i, pass(60)) {
    if (i == 50) now += 86'400;
    cycle(books, 2);
  }
  refuse_cycles("db", false);
  cycle(books, 2);
  EXPECT_EQ(books.store().latest_cycle()->number, 129);
  EXPECT_EQ(charged(books), 400 * 60 * 2);
}

TEST_F(BooksTest, AClockThatIsSetEitherWayChargesOnlyTheTimeThatPassed) {
  BufferedStore books = open("db");
  cycle(books, 3);
  int cycles = 0;
  for (const std::int64_t step : {3600, -3600, -86'400 * 365, 86'400 * 30, 86'400 * 5000, -100}) {
    pass(60);
    now += step;
    const Account account = cycle(books, 3);
    ++cycles;
    EXPECT_EQ(account.weight_seconds, cycles * 60 * 3) << step;
    EXPECT_LT(account.real_priority, 0.51) << step;
    EXPECT_EQ(charged(books), account.weight_seconds) << step;
    EXPECT_EQ(books.store().ledger().waiting.begin()->second.expires - now, 1000 - (cycles * 60)) << step;
  }
}

TEST_F(BooksTest, AClockThatIsSetBetweenRunsGivesNoNegativeOrAbsurdUsage) {
  for (const std::int64_t step : {0, 60, -86'400, 60, 86'400 * 5000, -86'400 * 5000, 60}) {
    now += step;
    BufferedStore books = open("db");
    EXPECT_THAT(cycle(books, 3).real_priority, testing::AllOf(testing::Ge(0.5), testing::Le(3))) << step;
  }
  BufferedStore books = open("db");
  EXPECT_EQ(books.store().ledger().submitters.begin()->second.weight_seconds, 3 * 60 * 3);
  EXPECT_EQ(charged(books), 3 * 60 * 3);
}

}  // namespace
}  // namespace parley::test
