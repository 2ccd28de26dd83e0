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

  cycle::Delivered deliver(const cycle::Plan& plan, Stopwatch& /*watch*/) override {
    if (fails) throw std::runtime_error{"the pool is gone"};
    has_delivered = true;
    cycle::Delivered delivered(plan.matches.size(), false);
    delivered.at(0) = true;
    return delivered;
  }

  void tell_reasons(std::span<const cycle::Rejection> reasons, Stopwatch& /*watch*/) override {
    EXPECT_TRUE(has_delivered);
    reasons_told = reasons.size();
  }

  void add_to(cycle::Report& report, const cycle::Outcome& /*outcome*/) override {
    report.warnings.emplace_back("the schedd hung up");
  }

  bool fails = false;
  bool has_delivered = false;
  std::size_t reasons_told = 0;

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

TEST(RunCycle, TellsTheReasonsAfterDeliveryAndStoresWhatWasDelivered) {
  const cycle::CycleSettings settings{config::Configuration::parse("")};
  FlakyPool source;
  RecordingAccounts accounts;
  const cycle::Report report = run_cycle(source, accounts, settings);
  EXPECT_EQ(source.reasons_told, 1U);
  EXPECT_EQ(report.rejections.size(), 2U);
  EXPECT_EQ(report.matches.size(), 1U);
  EXPECT_THAT(report.warnings, testing::ElementsAre("the schedd hung up"));
  ASSERT_EQ(accounts.records.size(), 1U);
  EXPECT_EQ(accounts.records[0].matches, 1U);
  EXPECT_EQ(accounts.records[0].groups.at(0).in_use, 1);
}

TEST(RunCycle, StoresNothingIfAStepFails) {
  FlakyPool source;
  source.fails = true;
  RecordingAccounts accounts;
  const cycle::CycleSettings settings{config::Configuration::parse("")};
  EXPECT_THROW(std::ignore = run_cycle(source, accounts, settings), std::runtime_error);
  EXPECT_THAT(accounts.records, testing::IsEmpty());
}

}  // namespace
}  // namespace parley::pool
