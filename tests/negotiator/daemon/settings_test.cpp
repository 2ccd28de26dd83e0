#include <gtest/gtest.h>

#include "negotiator/pool/schedule.hpp"
#include "negotiator/settings/log_settings.hpp"
#include "negotiator/settings/spool.hpp"

namespace parley::daemon {
namespace {

using config::Configuration;
using settings::log_destination;
using settings::spool_warning;
using std::chrono::seconds;

TEST(Schedule, KeepsTheIntervals) {
  struct Case {
    std::string_view why;
    pool::CycleIntervals intervals;
    int duration;
    bool requested;
    int want;
  };
  constexpr pool::CycleIntervals kUsual{seconds{60}, seconds{5}, seconds{20}};
  constexpr Case kCases[] = {
      {"the interval runs from start to start", kUsual, 10, false, 60},
      {"a long cycle is still followed by the delay", kUsual, 50, false, 70},
      {"a requested cycle waits only for the delay", kUsual, 1, true, 21},
      {"a requested cycle respects the minimum interval", {seconds{60}, seconds{5}, seconds{0}}, 1, true, 5},
      {"cycles never overlap", {seconds{1}, seconds{0}, seconds{0}}, 3, false, 3},
  };
  const pool::Schedule::Time start{seconds{1000}};
  for (const auto& [why, intervals, duration, requested, want] : kCases) {
    pool::Schedule schedule;
    EXPECT_LE(schedule.next(intervals).value(), start) << "the first cycle is due at once";
    schedule.started(start);
    if (requested) schedule.request_cycle();
    EXPECT_FALSE(schedule.next(intervals)) << "nothing is due during a cycle";
    schedule.finished(start + seconds{duration});
    EXPECT_EQ(schedule.next(intervals), start + seconds{want}) << why;
  }
}

TEST(Schedule, RetriesSoonWhileNoCollectorAnswers) {
  constexpr pool::CycleIntervals kIntervals{seconds{300}, seconds{5}, seconds{20}};
  const pool::Schedule::Time now{seconds{1000}};
  pool::Schedule schedule;
  for (const int wait : {1, 2, 4, 8, 16, 16}) {
    schedule.started(now);
    schedule.found_no_collector(now);
    EXPECT_EQ(schedule.next(kIntervals), now + seconds{wait});
  }
  schedule.started(now);
  schedule.finished(now);
  EXPECT_EQ(schedule.next(kIntervals), now + kIntervals.interval);
}

TEST(LogDestination, ReadsSizesAsHTCondorWritesThem) {
  struct Case {
    std::string_view why, text;
    std::size_t bytes, warnings;
  };
  constexpr Case kCases[] = {
      {"a bare number is bytes", "5000", 5000, 0},
      {"zero turns rotation off", "0", 0, 0},
      {"HTCondor's default has a unit", "10 Mb", 10 << 20, 0},
      {"the blank and the b are optional", "2k", 2048, 0},
      {"binary prefixes mean the same", "1 GiB", 1 << 30, 0},
      {"a time must not be taken for a size", "1 Day", 10 << 20, 1},
      {"minutes are not megabytes", "30 min", 10 << 20, 1},
  };
  for (const auto& [why, text, bytes, warning_count] : kCases) {
    const auto configuration = Configuration::parse("LOG = /l\nMAX_NEGOTIATOR_LOG = " + std::string{text});
    std::vector<Diagnostic> warnings;
    EXPECT_EQ(log_destination(configuration, warnings).max_bytes, bytes) << why;
    EXPECT_EQ(warnings.size(), warning_count) << why;
  }
}

TEST(LogDestination, RefusesWhatIsNoSize) {
  for (const std::string text : {"big", "-1", "10 parsecs"}) {
    std::vector<Diagnostic> warnings;
    const auto configuration = Configuration::parse("LOG = /l\nMAX_NEGOTIATOR_LOG = " + text);
    EXPECT_THROW(std::ignore = log_destination(configuration, warnings), InputError) << text;
  }
}

TEST(SpoolWarning, FollowsWhatPreenWouldDelete) {
  struct Case {
    std::string_view why, database, valid_files;
    bool warns;
  };
  constexpr Case kCases[] = {
      {"the default lies beside SPOOL", "/pool/spool/../parley/parley.db", "", false},
      {"a shared prefix is not containment", "/pool/spool2/parley.db", "", false},
      {"an unknown file is deleted", "/pool/spool/parley.db", "", true},
      {"so is an unknown folder", "/pool/spool/parley/parley.db", "", true},
      {"a listed folder is spared", "/pool/spool/parley/parley.db", "other, parley", false},
      {"the write-ahead log must be spared too", "/pool/spool/parley.db", "parley.db", true},
      {"a wildcard spares all three files", "/pool/spool/parley.db", "parley.db*", false},
  };
  for (const auto& [why, database, valid_files, warns] : kCases) {
    const auto configuration =
        Configuration::parse("SPOOL = /pool/spool/\nVALID_SPOOL_FILES = " + std::string{valid_files});
    EXPECT_EQ(spool_warning(configuration, database).has_value(), warns) << why;
  }
}

}  // namespace
}  // namespace parley::daemon
