#include "negotiator/pool/run_cycle.hpp"

#include <gmock/gmock.h>

#include <fmt/core.h>

#include "negotiator/pool/files/file_pool.hpp"

namespace parley::pool {
namespace {

/// Two slots and three jobs, behind a schedd that gets only the first match.
class FlakyPool final : public PoolSource {
 public:
  const cycle::Snapshot& fetch(const cycle::CycleSettings& settings, Stopwatch& watch) override {
    return files_.fetch(settings, watch);
  }

  cycle::Delivered deliver(const cycle::Plan& plan, std::span<const cycle::Rejection> reasons,
                           Stopwatch& /*watch*/) override {
    if (fails) throw std::runtime_error{"the pool is gone"};
    reasons_delivered = reasons.size();
    cycle::Delivered delivered(plan.matches.size(), false);
    delivered.at(0) = true;
    return delivered;
  }

  void add_to(cycle::Report& report, const cycle::Outcome& /*outcome*/) override {
    report.warnings.emplace_back("the schedd hung up");
  }

  bool fails = false;
  std::size_t reasons_delivered = 0;

 private:
  static DumpTexts texts() {
    DumpTexts texts;
    for (const char* name : {"a", "b"})
      texts.slots += fmt::format("Name = \"{}\"\nRequirements = true\n\n", name);
    for (int proc = 0; proc < 3; ++proc)
      texts.jobs += fmt::format(
          "ClusterId = 1\nProcId = {}\nJobStatus = 1\nUser = \"a@b\"\nRequirements = true\n\n", proc);
    return texts;
  }

  FilePool files_{texts(), {}, 1000, 1};
};

class RecordingAccounts final : public Accounts {
 public:
  accounting::Ledger begin_cycle(std::int64_t now, const cycle::CycleSettings& /*settings*/) override {
    return {.updated = now};
  }
  void end_cycle(accounting::CycleRecord record, const cycle::CycleSettings& /*settings*/) override {
    records.push_back(std::move(record));
  }

  std::vector<accounting::CycleRecord> records;
};

TEST(RunCycle, ReportsAndStoresWhatWasDeliveredWheneverTheReasonsAreGiven) {
  struct Case {
    Reasons reasons;
    std::size_t delivered;
    std::size_t reported;
  };
  const cycle::CycleSettings settings{config::Configuration::parse("")};
  for (const auto& [reasons, delivered, reported] :
       {Case{Reasons::before_delivery, 1, 2}, Case{Reasons::after_delivery, 0, 2},
        Case{Reasons::skipped, 0, 0}}) {
    SCOPED_TRACE(static_cast<int>(reasons));
    FlakyPool source;
    RecordingAccounts accounts;
    const cycle::Report report = run_cycle(source, accounts, settings, reasons);
    EXPECT_EQ(source.reasons_delivered, delivered);
    EXPECT_EQ(report.rejections.size(), reported);
    EXPECT_EQ(report.matches.size(), 1U);
    EXPECT_THAT(report.warnings, testing::ElementsAre("the schedd hung up"));
    ASSERT_EQ(accounts.records.size(), 1U);
    EXPECT_EQ(accounts.records[0].matches, 1U);
    EXPECT_EQ(accounts.records[0].groups.at(0).in_use, 1);
  }
}

TEST(RunCycle, StoresNothingIfAStepFails) {
  FlakyPool source;
  source.fails = true;
  RecordingAccounts accounts;
  const cycle::CycleSettings settings{config::Configuration::parse("")};
  EXPECT_THROW(std::ignore = run_cycle(source, accounts, settings, Reasons::before_delivery),
               std::runtime_error);
  EXPECT_THAT(accounts.records, testing::IsEmpty());
}

}  // namespace
}  // namespace parley::pool
