#include <gmock/gmock.h>

#include <fmt/core.h>

#include "tests/negotiator/cycle/test_pool.hpp"

namespace parley::test {
namespace {

std::string free_slots(int count) {
  std::string text;
  for (int i = 0; i < count; ++i) text += slot(fmt::format("s{:02}", i));
  return text;
}

/// The cluster of each match, in the order made.
std::string clusters_matched(const PoolText& text) {
  std::string clusters;
  for (const std::string& pair : TestPool{text}.pairs()) clusters += pair.substr(0, pair.find('.'));
  return clusters;
}

TEST(SkipMatchmaking, TakesAwayDemandButNotCharges) {
  const TestPool pool{
      {.config = "GROUP_NAMES = a\nGROUP_QUOTA_a = 3",
       .slots = claimed_slot("busy", "a.ada") + free_slots(4),
       .jobs = jobs(1, 4, "a.ada") + jobs(2, 4, "a.bo"),
       .submitters = submitter("a.ada", "submit", "SkipMatchmaking = true") + submitter("a.bo", "submit")}};
  const cycle::Outcome outcome = pool.dry_run();
  EXPECT_THAT(pool.pairs(outcome), testing::ElementsAre("2.0 s00", "2.1 s01"));
  EXPECT_EQ(outcome.groups.at(1).requested, 4);
  EXPECT_EQ(outcome.use.at("a.ada@example.org").weight, 1);
  const cycle::JobExplanation why =
      cycle::negotiate(pool.snapshot, pool.settings, pool.ledger).explain_job({});
  EXPECT_EQ(why.reason, "excluded");
  EXPECT_THAT(why.detail, testing::HasSubstr("a.ada@example.org from schedd submit has SkipMatchmaking"));
  EXPECT_THAT(why.notes, testing::IsEmpty());
}

std::string jobs_at_two_schedds() {
  return jobs(1, 2, "ada", "JobPrio = 9") + jobs(2, 2, "ada", "JobPrio = 1") +
         jobs(3, 2, "ada", "JobPrio = 5; " + at_schedd("two")) +
         jobs(4, 2, "ada", "JobPrio = -3; " + at_schedd("two"));
}

TEST(GlobalJobPrios, OrderASubmittersJobsAcrossSchedds) {
  EXPECT_EQ(clusters_matched({"", free_slots(7), jobs_at_two_schedds()}), "1122334");
  EXPECT_EQ(clusters_matched({"USE_GLOBAL_JOB_PRIOS = true", free_slots(7), jobs_at_two_schedds()}),
            "1133224");
}

TEST(GlobalJobPrios, AScheddThatListsNoneComesLast) {
  EXPECT_EQ(clusters_matched({.config = "USE_GLOBAL_JOB_PRIOS = true",
                              .slots = free_slots(7),
                              .jobs = jobs_at_two_schedds(),
                              .submitters = submitter("ada", "submit") +
                                            submitter("ada", "two", R"(JobPrioArray = "5,-3")")}),
            "3344112");
}

TEST(GlobalJobPrios, ALimitIsStillTheReasonWhenAHigherPriorityGotAllItWanted) {
  const TestPool pool{
      {"USE_GLOBAL_JOB_PRIOS = true\nGROUP_NAMES = a\nGROUP_QUOTA_a = 3\n"
       "NEGOTIATOR_CONSIDER_PREEMPTION = false",
       free_slots(9),
       jobs(1, 1, "a.ada", "JobPrio = 9") + jobs(2, 4, "a.ada", "JobPrio = 1") +
           jobs(3, 1, "a.ada", "JobPrio = 5; " + at_schedd("two"))}};
  const cycle::Outcome outcome = pool.dry_run();
  ASSERT_EQ(outcome.rejections.size(), 1U);
  EXPECT_EQ(outcome.rejections[0].reason, cycle::Reason::group_quota);
  EXPECT_EQ(outcome.rejections[0].jobs, 3U);
}

TEST(GlobalJobPrios, AreTheReasonOfJobsThatLaterTurnsLeaveOut) {
  const std::string groups = "GROUP_NAMES = a, b\nGROUP_QUOTA_a = 4\nGROUP_QUOTA_b = 4\n";
  const std::string stuck = jobs(1, 1, "a.ada", "JobPrio = 9; Requirements = false");
  const std::string low = jobs(2, 4, "a.ada", "JobPrio = 1");
  std::string held;
  for (int i = 0; i < 4; ++i) held += claimed_slot(fmt::format("busy{}", i), "a.ada");
  const PoolText later_round{
      groups + "GROUP_ACCEPT_SURPLUS = true", held + free_slots(4),
      stuck + low + jobs(3, 4, "b.bo", "Requirements = false") + jobs(4, 4, "a.ada", "JobStatus = 2")};
  const PoolText later_pass{groups + "GROUP_QUOTA_a = 8\nGROUP_QUOTA_ROUND_ROBIN_RATE = 1", free_slots(8),
                            stuck + low};
  for (PoolText text : {later_round, later_pass}) {
    EXPECT_EQ(clusters_matched(text), "2222") << text.config;
    text.config += "\nUSE_GLOBAL_JOB_PRIOS = true";
    const TestPool pool{text};
    const cycle::JobExplanation why =
        cycle::negotiate(pool.snapshot, pool.settings, pool.ledger).explain_job({.request = 4});
    EXPECT_EQ(why.reason, "job_prio") << text.config;
    ASSERT_EQ(why.obstacles.size(), 1U);
    EXPECT_EQ(why.obstacles[0].subject, "USE_GLOBAL_JOB_PRIOS");
    EXPECT_THAT(why.notes, testing::IsEmpty());
  }
}

TEST(GlobalJobPrios, AScheddListsOnlyTheHighest) {
  const PoolText text{"USE_GLOBAL_JOB_PRIOS = true\nMAX_GLOBAL_JOB_PRIOS = 2", free_slots(7),
                      jobs(1, 1, "ada", "JobPrio = 5") + jobs(2, 1, "ada", "JobPrio = -1") +
                          jobs(3, 1, "ada", "JobPrio = 10")};
  EXPECT_EQ(clusters_matched(text), "31");
  const cycle::Outcome outcome = TestPool{text}.dry_run();
  ASSERT_EQ(outcome.rejections.size(), 1U);
  EXPECT_EQ(outcome.rejections[0].reason, cycle::Reason::job_prio);
  EXPECT_EQ(outcome.rejections[0].subject, "MAX_GLOBAL_JOB_PRIOS");
}

TEST(GlobalJobPrios, AreNamedAsIgnoredUnderAnotherFairShare) {
  const TestPool pool{
      {"USE_GLOBAL_JOB_PRIOS = true\nPARLEY_POLICY_VERSION = 1\nPARLEY_FAIR_SHARE = dominant"}};
  EXPECT_THAT(pool.settings.warnings.at(0).message, testing::HasSubstr("USE_GLOBAL_JOB_PRIOS is ignored"));
}

}  // namespace
}  // namespace parley::test
