#include <fmt/core.h>
#include <gmock/gmock.h>
#include <hwy/targets.h>

#include "tests/negotiator/cycle/plain_matcher.hpp"
#include "tests/negotiator/cycle/random_pool.hpp"

namespace parley::test {
namespace {

/// The matches and the reasons.
std::vector<std::string> decisions(PoolText text, unsigned threads,
                                   match::MatcherFactory matcher = match::make_indexed_matcher) {
  text.config += fmt::format("NEGOTIATOR_NUM_THREADS = {}\n", threads);
  const TestPool pool{text};
  const cycle::Outcome outcome = pool.dry_run(matcher);
  std::vector<std::string> lines = pool.pairs(outcome);
  for (const cycle::Rejection& rejection : outcome.rejections) lines.push_back(sentence_of(rejection));
  return lines;
}

TEST(Threads, TheirNumberChangesNoDecision) {
  for (std::uint32_t seed = 1; seed < 5; ++seed) {
    // Work is shared out a thousand slots at a time.
    PoolText text = random_pool(seed, 1200);
    text.jobs = random_pool(seed, 6).jobs;
    const auto serial = decisions(text, 1);
    ASSERT_GT(serial.size(), 5U);
    for (const unsigned threads : {2, 7}) ASSERT_EQ(decisions(text, threads), serial) << "seed " << seed;
  }
}

TEST(Threads, ABadExpressionThatOnlyTheEmptyPoolReadsIsRefusedOnAnyNumber) {
  const PoolText text{"NEGOTIATOR_CONSIDER_PREEMPTION = false\n",
                      slot("a") + claimed_slot("b", "bo", "Start = 1 + + ("), jobs(1, 1, "ada")};
  for (const unsigned threads : {1, 2}) EXPECT_THROW(decisions(text, threads), InputError) << threads;
}

TEST(InstructionSets, EachDecidesAsThePlainMatcherDoes) {
  const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  ASSERT_FALSE(targets.empty());
  for (std::uint32_t seed = 1; seed < 12; ++seed) {
    const PoolText text = random_pool(seed, 120);
    const auto plain = decisions(text, 1, PlainMatcher::make);
    for (const std::int64_t target : targets) {
      hwy::SetSupportedTargetsForTest(target);
      EXPECT_EQ(decisions(text, 2), plain) << hwy::TargetName(target) << ", seed " << seed;
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Classes, MultiplyOnlyWhereAValueMattersAndThenNameIt) {
  const auto outcome_under = [](std::string_view start) {
    return TestPool{{.slots = slot("a", fmt::format("Start = {}", start)), .jobs = jobs(1, 400, "ada")}}
        .dry_run();
  };
  const cycle::Outcome by_schedd = outcome_under(R"(split(TARGET.GlobalJobId, "#")[0] != Name)");
  EXPECT_EQ(by_schedd.request_classes, 1U);
  EXPECT_EQ(by_schedd.divisive_attribute, "");

  const cycle::Outcome by_job = outcome_under(R"(TARGET.GlobalJobId != Name && TARGET.ProcId >= 0)");
  EXPECT_EQ(by_job.divisive_attribute, "GlobalJobId");
  EXPECT_THAT(by_job.warnings, testing::ElementsAre(testing::HasSubstr("GlobalJobId")));
}

}  // namespace
}  // namespace parley::test
