#include "negotiator/pool/files/file_pool.hpp"

#include <gmock/gmock.h>
#include <unistd.h>

#include <fmt/core.h>

#include "negotiator/pool/run_cycle.hpp"
#include "negotiator/process/replace_file.hpp"

namespace parley::pool {
namespace {

using testing::ContainsRegex;
using testing::ElementsAre;

const std::string kDeep = std::string(600, '(') + "true" + std::string(600, ')');
const std::string kHuge = '"' + std::string(5'000'000, 'x') + '"';
const std::string kSlot = "Name = \"s\"\nRequirements = true\n";

/// Of two jobs, the first has `job_line` too.
cycle::Report run_on(std::string_view slots, std::string_view job_line, std::string_view config = "") {
  const auto path = [](std::string_view name) {
    return fmt::format("{}parley-{}-{}.ads", testing::TempDir(), getpid(), name);
  };
  const FileInputs inputs{.slots = path("slots"), .jobs = path("jobs")};
  const std::shared_ptr<void> clean_up{nullptr, [&](void* /*unused*/) {
                                         std::filesystem::remove(inputs.slots);
                                         std::filesystem::remove(inputs.jobs);
                                       }};
  constexpr std::string_view kJob =
      "ClusterId = {}\nProcId = 0\nJobStatus = 1\nUser = \"a@b\"\nRequirements = true\n{}\n\n";
  replace_file(inputs.slots, slots);
  replace_file(inputs.jobs, fmt::format(kJob, 1, job_line) + fmt::format(kJob, 2, ""));
  FilePool source{inputs};
  ScratchAccounts accounts;
  return run_cycle(source, accounts, cycle::CycleSettings{config::Configuration::parse(config)});
}

TEST(FilePool, ACostlyJobPrioIsNotWorkedOut) {
  const auto first_with = [](int doublings) {
    std::string lines = fmt::format("A0 = -1\nJobPrio = A{}", doublings);
    for (int i = 0; i < doublings; ++i) lines += fmt::format("\nA{0} = A{1} + A{1}", i + 1, i);
    return run_on(kSlot, lines).matches.at(0).cluster;
  };
  EXPECT_EQ(first_with(4), 2);
  EXPECT_EQ(first_with(14), 1);
}

TEST(FilePool, JobsGoInASchedulersOrder) {
  struct Case {
    std::string_view why, first_job;
    std::int64_t winner;
  };
  constexpr Case cases[] = {
      {"the older job wins a tie", "JobPrio = 0", 1},
      {"a missing priority is 0", "PostJobPrio2 = -1", 2},
      {"so is one that is no number", "PreJobPrio1 = \"-1\"", 1},
      {"a fraction is dropped", "JobPrio = -0.9", 1},
      {"PreJobPrio1 comes first", "PreJobPrio1 = -1\nPreJobPrio2 = 9", 2},
      {"then PreJobPrio2", "PreJobPrio2 = -1\nJobPrio = 9", 2},
      {"then JobPrio", "JobPrio = -1\nPostJobPrio1 = 9", 2},
      {"then PostJobPrio1", "PostJobPrio1 = -1\nPostJobPrio2 = 9", 2},
  };
  for (const auto& [why, first_job, winner] : cases)
    EXPECT_EQ(run_on(kSlot, first_job).matches.at(0).cluster, winner) << why;
}

TEST(FilePool, AJobPastALimitCostsOnlyItself) {
  for (const std::string& line : {"Requirements = " + kDeep, "Requirements = " + kHuge, "User = " + kHuge}) {
    const cycle::Report report = run_on(kSlot, line);
    ASSERT_EQ(report.matches.size(), 1U);
    EXPECT_EQ(report.matches[0].cluster, 2);
    EXPECT_THAT(report.warnings, ElementsAre(ContainsRegex("jobs.ads:1: job 1.0: .* limit")));
  }
  EXPECT_EQ(run_on(kSlot, "Note = " + kHuge).matches.at(0).cluster, 1) << "nothing reads that value";
  EXPECT_THROW(run_on(kSlot, "Requirements = (true"), InputError) << "a damaged file is never half used";
}

TEST(FilePool, ASlotPastALimitIsChargedButNotMatched) {
  const std::string_view limit = "LICENSE_LIMIT = 1";
  const std::string with_claimed =
      kSlot + "\nName = \"c\"\nState = \"Claimed\"\nRemoteUser = \"z@b\"\nConcurrencyLimits = \"license\"\n";
  for (const std::string& value : {kDeep, kHuge}) {
    const std::string line = "Note = " + value + "\n";
    const cycle::Report report = run_on(kSlot + line, "");
    EXPECT_THAT(report.matches, testing::IsEmpty());
    EXPECT_THAT(report.warnings, ElementsAre(ContainsRegex("slots.ads:1: s: Note .* not matched")));
    EXPECT_EQ(run_on(with_claimed + line, R"(ConcurrencyLimits = "license")", limit).matches.at(0).cluster,
              2);
  }
}

}  // namespace
}  // namespace parley::pool
