#include <SQLiteCpp/Database.h>
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <sqlite3.h>

#include <map>
#include <random>

#include "accounting/store/history_recording.hpp"
#include "accounting/store/past.hpp"
#include "accounting/store/schema.hpp"
#include "accounting/store/trends.hpp"
#include "accounting/store/usage_history.hpp"

namespace parley::accounting {
namespace {

constexpr std::int64_t kFirstTime = 1'800'000'000;
constexpr std::int64_t kOneDay = 86'400;

class RecordTest : public testing::Test {
 protected:
  RecordTest() { migrate(database, kNoFormat); }

  /// The cycles are a minute apart.
  void record(CycleHistory history) {
    ++cycles;
    history.queues = {{"schedd", "ada@d", "<none>", 1}};
    record_history(database, cycles, {.now = time_of(cycles), .history = history, .history_limits = limits},
                   60);
  }

  /// Each cycle has a cluster and slots of its own.
  void record_matches(std::int64_t count) {
    CycleHistory history{.batches = {{.cluster = cycles + 1}}};
    for (int i = 0; i < 10; ++i) history.slots.push_back(fmt::format("slot{}@node{}", i, cycles + 1));
    for (std::int64_t i = 0; i < count; ++i)
      history.matches.push_back({0, static_cast<std::uint32_t>(i % 10), i});
    record(history);
  }

  static std::int64_t time_of(std::int64_t cycle) { return kFirstTime + (cycle * 60); }
  std::int64_t number(const char* query) { return database.execAndGet(query).getInt64(); }

  /// How many instructions SQLite runs for it.
  std::int64_t steps_of(const auto& work) {
    std::int64_t steps = 0;
    const auto count = [](void* counter) { return ++*static_cast<std::int64_t*>(counter), 0; };
    sqlite3_progress_handler(database.getHandle(), 1, count, &steps);
    work();
    sqlite3_progress_handler(database.getHandle(), 0, nullptr, nullptr);
    return steps;
  }

  SQLite::Database database{":memory:", SQLite::OPEN_READWRITE};
  HistoryLimits limits{.max_seconds = kOneDay, .max_bytes = 1 << 30};
  std::int64_t cycles = 0;
};

TEST_F(RecordTest, CountsTheJobsThatChosenCyclesLeftIdle) {
  using testing::ElementsAre;
  using testing::Pair;
  const auto wait = [&](std::int64_t first, std::int64_t last, const char* code) {
    record({.waits = {{.cluster = 1, .first_proc = first, .last_proc = last}}, .reasons = {{code}}});
  };
  wait(0, 9, "a");
  wait(4, 9, "a");
  wait(4, 9, "unseen");
  wait(7, 9, "b");
  const std::int64_t chosen[] = {1, 2, 4, 5};
  const WaitTrend trend = read_wait_trend(database, {}, chosen);
  EXPECT_THAT(trend.times, ElementsAre(time_of(1), time_of(2), time_of(4)));
  EXPECT_THAT(trend.by_code, ElementsAre(Pair("a", ElementsAre(10, 6, 0)), Pair("b", ElementsAre(0, 0, 3))));
  EXPECT_EQ(read_wait_trend(database, {.code = "b", .submitter = "ada@d"}, chosen).by_code.size(), 1);
  EXPECT_EQ(read_wait_trend(database, {.submitter = "ada"}, chosen).by_code.size(), 0);
  database.exec("UPDATE history_queues SET group_name = 'ab.c'");
  for (const auto& [group, codes] : {std::pair{"ab", 2}, {"ab.c", 2}, {"a", 0}, {"ab.c.d", 0}})
    EXPECT_EQ(read_wait_trend(database, {.group = group}, chosen).by_code.size(), codes) << group;
}

TEST_F(RecordTest, FindsTheLatestMatchesWithoutReadingTheOthers) {
  for (int i = 0; i < 200; ++i) record_matches(10);
  std::vector<PastMatch> latest;
  const std::int64_t steps = steps_of([&] { latest = read_latest_matches(database, {}, 12); });
  ASSERT_EQ(latest.size(), 12);
  EXPECT_EQ(std::pair(latest.front().job.cluster, latest.front().job.proc), std::pair(200L, 9L));
  EXPECT_EQ(std::pair(latest.back().job.cluster, latest.back().job.proc), std::pair(199L, 8L));
  EXPECT_LT(steps * 10, steps_of([&] { std::ignore = read_matches(database, {}, 10'000); }));
}

TEST_F(RecordTest, GivesTheWeightOfEachHourOrDay) {
  using testing::ElementsAre;
  using testing::FieldsAre;
  using testing::Pair;
  const std::string weight{kWeight};
  const Holding quota{"<none>", "", std::string{kQuota}, 50};
  write_holdings(
      database,
      std::vector<Holding>{
          quota, {"a.x", "ada@d", weight, 4}, {"a", "bo@d", weight, 2}, {"a", "bo@d", "gpu/" + weight, 1}});
  charge_usage(database, 1800, 5400);
  write_holdings(database, {&quota, 1});
  charge_usage(database, 5400, 9000);
  const auto step = [](std::int64_t first, std::int64_t last, double mean, double offered = 50) {
    const auto seconds = static_cast<double>(last - first);
    return FieldsAre(first, last, ElementsAre(Pair("a", mean * seconds)), offered * seconds);
  };
  EXPECT_THAT(read_weight_trend(database, {0, 9000}, false),
              ElementsAre(step(1800, 3600, 6), step(3600, 7200, 3),
                          FieldsAre(7200, 9000, testing::IsEmpty(), 90'000)));
  EXPECT_THAT(read_weight_trend(database, {0, 9000}, true), ElementsAre(step(1800, 9000, 3)));
  EXPECT_THAT(read_weight_trend(database, {2700, 3600, "", "ada@d"}, false),
              ElementsAre(step(2700, 3600, 4)));
  EXPECT_THAT(read_weight_trend(database, {0, 3600, "GPU"}, false), ElementsAre(step(1800, 3600, 1, 0)));
}

TEST_F(RecordTest, GivesEveryJobTheReasonThatEachCycleGaveIt) {
  constexpr std::int64_t kJobs = 12;
  const std::vector<CycleHistory::Reason> reasons{{"a", "x"}, {"a", "y"}, {"b", "x"}};
  struct Truth {
    std::size_t reason = 0;  ///< Past the last one for a job that does not wait.
    std::int64_t since = 1;
  };
  std::mt19937 random{1};
  std::vector<Truth> jobs(kJobs);
  std::map<std::int64_t, std::vector<Truth>> truths;
  for (std::int64_t cycle = 1; cycle <= 60; ++cycle) {
    const std::size_t reason = random() % (reasons.size() + 1);
    const std::size_t first = random() % kJobs;
    for (Truth& job : std::span{jobs}.subspan(first, random() % (kJobs - first + 1))) {
      if (job.reason != reason) job = {reason, cycle};
    }
    CycleHistory history{.reasons = reasons};
    for (std::int64_t proc = 0; proc < kJobs; ++proc) {
      if (jobs[proc].reason == reasons.size()) continue;
      if (proc == 0 || jobs[proc - 1].reason != jobs[proc].reason)
        history.waits.push_back({.first_proc = proc, .reason = jobs[proc].reason});
      history.waits.back().last_proc = proc;
    }
    record(history);
    truths[cycle] = jobs;
  }
  for (const auto& [cycle, truth] : truths) {
    for (std::int64_t proc = 0; proc < kJobs; ++proc) {
      std::vector<std::string> found;
      for (const PastWait& wait : read_job_past(database, {.proc = proc}, time_of(cycle)).waits) {
        if (wait.holds_in(cycle))
          found.push_back(fmt::format("{}{} {}", wait.reason.code, wait.reason.subject, wait.began));
      }
      std::vector<std::string> wanted;
      if (const auto [reason, since] = truth[proc]; reason < reasons.size())
        wanted.push_back(fmt::format("{}{} {}", reasons[reason].code, reasons[reason].subject, since));
      ASSERT_EQ(found, wanted) << "job " << proc << " in cycle " << cycle;
    }
  }
}

TEST_F(RecordTest, UnchangedReasonsWriteOnlyTheRowOfTheCycle) {
  // The numbers that are inferred for two requests of one cluster can overlap.
  CycleHistory history{.waits = {{0, 7, 0, 99, 0, 0}, {0, 7, 5, 50, 5, 0}, {0, 7, 40, 200, 40, 1}},
                       .reasons = {{"a", "x", "uses 1"}, {"b", "x", "uses 1"}}};
  record(history);
  const int before = database.getTotalChanges();
  history.reasons[0].sentence = "uses 2";
  record(history);
  EXPECT_EQ(database.getTotalChanges() - before, 1);
}

TEST_F(RecordTest, AQuestionTakesNoMoreStepsInALargerRecord) {
  const auto steps = [&] {
    const std::int64_t last = time_of(cycles);
    const auto of_matches = [&](const MatchFilter& filter, std::size_t wanted) {
      return steps_of([&] { EXPECT_EQ(read_matches(database, filter, 1000).matches.size(), wanted); });
    };
    return std::vector{of_matches({.job = JobFilter{.cluster = 2, .proc = 3}}, 1),
                       of_matches({.slot = SlotFilter{"slot1@NODE2"}}, 10), of_matches({.since = last}, 100),
                       steps_of([&] { std::ignore = read_coverage(database, 0, last); }),
                       steps_of([&] { std::ignore = read_job_past(database, {.cluster = 2}, time_of(2)); })};
  };
  while (cycles < 3) record_matches(100);
  const std::vector<std::int64_t> small = steps();
  while (cycles < 300) record_matches(100);
  const std::vector<std::int64_t> large = steps();
  for (std::size_t i = 0; i < small.size(); ++i) EXPECT_LE(large[i], small[i] * 11 / 10) << "question " << i;
}

TEST_F(RecordTest, APageEndsBetweenCycles) {
  while (cycles < 3) record_matches(100);
  const MatchPage page = read_matches(database, {}, 150);
  EXPECT_EQ(page.matches.size(), 200);
  EXPECT_EQ(page.next_since, time_of(3));
  EXPECT_EQ(read_matches(database, {.since = time_of(3)}, 150).next_since, std::nullopt);
}

TEST_F(RecordTest, TheSizeLevelsOffAtItsLimit) {
  limits.max_bytes = 400'000;
  while (cycles < 100) record_matches(1000);
  const std::int64_t bytes = number("PRAGMA page_count") * number("PRAGMA page_size");
  EXPECT_THAT(bytes, testing::AllOf(testing::Gt(350'000), testing::Lt(450'000)));
  EXPECT_EQ(read_matches(database, {}, 1'000'000).matches.size(),
            1000 * number("SELECT count(*) FROM history_cycles"));
}

TEST_F(RecordTest, ACycleDatedInTheFutureDoesNotKeepLaterOnes) {
  record({});
  database.exec("UPDATE history_cycles SET time = time + 100000000");
  limits.max_seconds = 150;
  while (cycles < 10) record({});
  EXPECT_EQ(number("SELECT count(*) FROM history_cycles"), 3);
}

TEST_F(RecordTest, ALargeCycleLeavesAtOnceAndIsSweptUpByParts) {
  record_matches(50'000);
  limits.max_seconds = 1;
  record({});
  EXPECT_THAT(read_matches(database, {.slot = SlotFilter{"node1"}}, 1).matches, testing::IsEmpty());
  EXPECT_GE(number("SELECT count(*) FROM history_matches"), 30'000);
  record({});
  record({});
  EXPECT_EQ(number("SELECT (SELECT count(*) FROM history_matches) + (SELECT count(*) FROM history_slots)"),
            0);
}

TEST_F(RecordTest, ADayOfUsageTakesNoMoreStepsAfterAYear) {
  const std::int64_t start = kFirstTime - (kFirstTime % kOneDay);
  write_holdings(database, std::vector<Holding>{{"a", "ada@d", "cpus", 2}});
  const auto steps = [&] {
    return steps_of([&] {
      EXPECT_EQ(read_usage(database, start + (10 * kOneDay), start + (11 * kOneDay), {}).totals.at(0).amount,
                2 * kOneDay);
    });
  };
  charge_usage(database, start, start + (20 * kOneDay));
  const std::int64_t after_weeks = steps();
  charge_usage(database, start + (20 * kOneDay), start + (365 * kOneDay));
  EXPECT_LE(steps(), after_weeks * 11 / 10);
}

}  // namespace
}  // namespace parley::accounting
