#include <fmt/core.h>
#include <gmock/gmock.h>

#include "negotiator/pool/files/file_pool.hpp"
#include "negotiator/pool/run_cycle.hpp"

namespace parley::pool {
namespace {

/// Three slots, and one request for ten jobs that is named 12.40. The last match does not reach the schedd.
class CountedPool final : public PoolSource, public Accounts {
 public:
  const cycle::Snapshot& fetch(const cycle::CycleSettings& settings, Stopwatch& watch) override {
    snapshot_ = files_.fetch(settings, watch);
    snapshot_.lists_every_job = false;
    cycle::Queue& queue = snapshot_.queues.at(0);
    queue.idle_weight = static_cast<double>(queue.idle_jobs = queue.requests.at(0).count = 10);
    return snapshot_;
  }
  cycle::Delivered deliver(const cycle::Plan& /*plan*/, Stopwatch& /*watch*/) override {
    return {true, true, false};
  }
  void add_to(cycle::Report& /*report*/, const cycle::Outcome& /*outcome*/) override {}

  accounting::Ledger begin_cycle(std::int64_t now, const cycle::CycleSettings& /*settings*/) override {
    return {.updated = now};
  }
  void end_cycle(accounting::CycleRecord record, const cycle::CycleSettings& /*settings*/) override {
    history = record.history.value();
  }
  [[nodiscard]] accounting::HistoryLimits history_limits() const override { return {3600, 1 << 30}; }

  accounting::CycleHistory history;

 private:
  static DumpTexts texts() {
    DumpTexts texts;
    for (const char* name : {"a", "b", "c"})
      texts.slots += fmt::format("Name = \"{}\"\nRequirements = true\n\n", name);
    texts.jobs = "ClusterId = 12\nProcId = 40\nJobStatus = 1\nUser = \"a@b\"\nRequirements = true\n";
    return texts;
  }

  FilePool files_{texts(), {}, 1000, 1};
  cycle::Snapshot snapshot_;
};

TEST(CountedHistory, NumbersTheJobsOfARequestOnFromItsFirst) {
  CountedPool pool;
  const cycle::CycleSettings settings{config::Configuration::parse("")};
  std::ignore = run_cycle(pool, pool, settings);

  const accounting::CycleHistory& history = pool.history;
  std::vector<std::string> found;
  found.reserve(history.matches.size() + history.waits.size());
  for (const auto& match : history.matches)
    found.push_back(fmt::format("{} of {}", match.proc, history.batches[match.batch].named.value_or(-1)));
  for (const auto& wait : history.waits) {
    found.push_back(fmt::format("{}-{} of {}: {}", wait.first_proc, wait.last_proc, wait.named.value_or(-1),
                                history.reasons[wait.reason].code));
  }
  EXPECT_THAT(found, testing::ElementsAre("40 of 40", "41 of 40", "42-42 of 40: next_cycle",
                                          "43-49 of 40: pool_busy"));
  EXPECT_FALSE(history.lists_every_job);
}

}  // namespace
}  // namespace parley::pool
