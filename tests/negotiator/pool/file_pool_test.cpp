#include "negotiator/pool/files/file_pool.hpp"

#include <gmock/gmock.h>
#include <unistd.h>

#include <fmt/core.h>

#include "negotiator/pool/run_cycle.hpp"
#include "negotiator/process/replace_file.hpp"

namespace parley::pool {
namespace {

cycle::Report run_on(std::string_view slot_requirements, std::string_view job_requirements) {
  const auto path = [](std::string_view name) {
    return fmt::format("{}parley-{}-{}.ads", testing::TempDir(), getpid(), name);
  };
  const FileInputs inputs{.slots = path("slots"), .jobs = path("jobs")};
  const std::shared_ptr<void> clean_up{nullptr, [&](void* /*unused*/) {
                                         std::filesystem::remove(inputs.slots);
                                         std::filesystem::remove(inputs.jobs);
                                       }};
  constexpr std::string_view kJob =
      "ClusterId = {}\nProcId = 0\nJobStatus = 1\nUser = \"a@b\"\nRequirements = {}\n\n";
  replace_file(inputs.slots, fmt::format("Name = \"s\"\nRequirements = {}\n", slot_requirements));
  replace_file(inputs.jobs, fmt::format(kJob, 1, job_requirements) + fmt::format(kJob, 2, "true"));
  FilePool source{inputs};
  ScratchAccounts accounts;
  return run_cycle(source, accounts, cycle::CycleSettings{config::Configuration::parse("")},
                   Reasons::after_delivery);
}

TEST(FilePool, AJobPastALimitOfTheParserCostsOnlyItself) {
  const std::string deep = std::string(600, '(') + "true" + std::string(600, ')');
  const cycle::Report report = run_on("true", deep);
  ASSERT_EQ(report.matches.size(), 1U);
  EXPECT_EQ(report.matches[0].cluster, 2);
  EXPECT_THAT(report.warnings, testing::ElementsAre(testing::ContainsRegex("jobs.ads:5:.*nesting limit")));

  EXPECT_THROW(run_on(deep, "true"), InputError) << "a slot's is the administrator's to mend";
  EXPECT_THROW(run_on("true", "(true"), InputError) << "a damaged file is never half used";
}

}  // namespace
}  // namespace parley::pool
