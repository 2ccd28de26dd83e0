#include "negotiator/cycle/state/step_allowances.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/negotiator/cycle/test_pool.hpp"

namespace parley::test {
namespace {

using cycle::StepAllowances;
using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr int kSlots = 40;
constexpr std::uint64_t kAllowance = StepAllowances::kSteps + (kSlots * StepAllowances::kStepsPerSlot);
constexpr std::string_view kWarning = "the jobs of eve@example.org take more than";
constexpr std::string_view kPolicies = "PARLEY_POLICY_VERSION = 1\n";

/// Defines `Costly`, which is 0 and takes some 700,000 steps: much, but within the limit of one evaluation.
std::string costly(std::string_view leaf = "0") {
  std::string text = fmt::format("A0 = {}; ", leaf);
  for (int i = 1; i <= 17; ++i) text += fmt::format("A{0} = A{1} + A{1}; ", i, i - 1);
  return text + "Costly = A17; ";
}

std::string slots(std::string_view more = "") {
  std::string text;
  for (int i = 0; i < kSlots; ++i)
    text += slot(fmt::format("n{}", i), fmt::format("Memory = {}; {}", 2048 + i, more));
  return text;
}

/// Jobs that differ in `Salt`.
std::string unlike_jobs(int count, std::string_view user, std::string_view more) {
  std::string text;
  for (int i = 0; i < count; ++i) text += jobs(100 + i, 1, user, fmt::format("Salt = {}; {}", i + 2, more));
  return text;
}

/// A cycle, and the steps that its real pool took.
struct Metered {
  explicit Metered(PoolText text, unsigned threads = 1) : pool{with_threads(std::move(text), threads)} {
    evaluator = nullptr;
    cycle::Negotiation negotiation =
        cycle::negotiate(pool.snapshot, pool.settings, pool.ledger,
                         {.make_matcher = threads == 1 ? spy : match::make_indexed_matcher});
    negotiation.give_reasons();
    outcome = negotiation.conclude(all_delivered(negotiation.plan()));
    if (evaluator != nullptr) steps = evaluator->steps();
  }

  [[nodiscard]] std::ptrdiff_t matches_of(std::string_view user) const {
    return std::ranges::count_if(outcome.matches, [&](const cycle::Match& match) {
      return pool.snapshot.queues[match.queue].submitter.starts_with(user);
    });
  }

  TestPool pool;
  cycle::Outcome outcome;
  std::uint64_t steps = 0;

 private:
  static PoolText with_threads(PoolText text, unsigned threads) {
    // With the usual pre-job rank, a search would stop at the first slot.
    text.config =
        fmt::format("NEGOTIATOR_NUM_THREADS = {}\nNEGOTIATOR_PRE_JOB_RANK = 0\n{}", threads, text.config);
    return text;
  }
  // On one thread, the real pool's matcher is made first.
  static std::unique_ptr<match::Matcher> spy(const match::MatcherInputs& inputs) {
    if (evaluator == nullptr) evaluator = &inputs.evaluator;
    return match::make_indexed_matcher(inputs);
  }
  static inline const classad::Evaluator* evaluator = nullptr;
};

struct Attack {
  std::string_view name;
  std::string config, slots, job;
};

void PrintTo(const Attack& attack, std::ostream* out) {  // NOLINT(readability-identifier-naming)
  *out << attack.name;
}

class CostlyJobs : public testing::TestWithParam<Attack> {};

TEST_P(CostlyJobs, StopOnlyTheirSubmitter) {
  const Attack& attack = GetParam();
  const Metered cycle{{attack.config, attack.slots, unlike_jobs(200, "eve", attack.job) + jobs(1, 1, "zoe")}};
  EXPECT_EQ(cycle.matches_of("zoe"), 1);
  EXPECT_LT(cycle.steps, kAllowance + (kAllowance / 10));
  EXPECT_THAT(cycle.outcome.warnings, Contains(HasSubstr(kWarning)));
  EXPECT_THAT(cycle.outcome.warnings, testing::Not(Contains(HasSubstr("zoe"))));
  ASSERT_FALSE(cycle.outcome.rejections.empty());
  EXPECT_EQ(cycle.outcome.rejections.back().reason, cycle::Reason::evaluation_limit);
  EXPECT_THAT(sentence_of(cycle.outcome.rejections.back()), HasSubstr(kWarning));
}

std::vector<Attack> attacks() {
  const std::string of_slot = costly("TARGET.Memory * Salt");
  const std::string alone = costly("Salt - Salt * RequestCpus");
  const std::string never = "; Requirements = false";
  const std::string policies{kPolicies};
  const std::string search = R"x(regexp("(a|aa)+$", strcat("aaaaaaaaaaaaaaaaaa", TARGET.Name)))x";
  std::string columns = "Requirements = false";
  for (int i = 1; i < 20; ++i) columns += fmt::format(" && {} + {} > 0", search, i);
  std::string claimed;
  std::string partitionable;
  for (int i = 0; i < kSlots; ++i) {
    claimed += claimed_slot(fmt::format("c{}", i), "bo", "Rank = 1");
    partitionable += partitionable_slot(fmt::format("p{}", i), 64);
  }
  return {
      {"Requirements", "", slots(), of_slot + "Requirements = Costly < 0"},
      {"Rank", "", slots(), of_slot + "Rank = Costly"},
      {"Request", "", slots(), alone + "RequestDisk = Costly" + never},
      {"ReadBySlots", "", slots("Start = TARGET.Costly =!= 0"), alone},
      {"Pattern", "", slots(), "Requirements = " + search + " =?= Salt"},
      {"PatternInAColumn", "", slots(), columns},
      {"RunningAway", "", slots(), alone + "Requirements = Costly + Costly + Costly > 0"},
      {"JobConstraint", "NEGOTIATOR_JOB_CONSTRAINT = Costly =!= 1", slots(), alone},
      {"ConcurrencyLimits", "", slots(), alone + R"(ConcurrencyLimits = strcat("a", Costly))" + never},
      {"DepthFirst", "NEGOTIATOR_DEPTH_FIRST = true", partitionable,
       costly("TARGET.Memory * Salt") + "RequestMemory = isUndefined(TARGET.Memory) ? 1 : 1 + Costly * 0"},
      {"Dominant", policies + "PARLEY_FAIR_SHARE = dominant", slots(), of_slot + "Requirements = Costly < 0"},
      {"Cheapest", policies + "PARLEY_PREEMPTION = cheapest", claimed, of_slot + "Requirements = Costly < 0"},
      {"Reservations", policies + "PARLEY_RESERVATION_REQUIREMENTS = Costly > 0", slots(), alone},
      {"ReservationsInTheEmptyPool", policies + "PARLEY_RESERVATION_REQUIREMENTS = Salt > 0", partitionable,
       of_slot + "Requirements = Costly < 0"},
      {"Spread", policies + "PARLEY_SPREAD_KEYS = Name", slots(),
       alone + R"(SpreadSet = strcat("s", Costly); SpreadBy = {[Key = "Name"]})"},
      {"Duration", policies + "PARLEY_RESERVATION_REQUIREMENTS = RequestCpus > 64", partitionable,
       alone + "AllowedJobDuration = Costly"},
  };
}

INSTANTIATE_TEST_SUITE_P(StepAllowances, CostlyJobs, testing::ValuesIn(attacks()),
                         testing::PrintToStringParamName());

TEST(StepAllowances, DoNotDependOnTheNumberOfThreads) {
  const PoolText text{.slots = slots(),
                      .jobs = unlike_jobs(30, "eve", costly("TARGET.Memory * Salt") + "Rank = Costly")};
  const Metered serial{text, 1};
  const Metered parallel{text, 3};
  EXPECT_GT(serial.matches_of("eve"), 0);
  EXPECT_THAT(serial.outcome.warnings, Contains(HasSubstr(kWarning)));
  EXPECT_EQ(parallel.pool.pairs(parallel.outcome), serial.pool.pairs(serial.outcome));
  EXPECT_EQ(parallel.outcome.warnings, serial.outcome.warnings);
}

TEST(StepAllowances, AreOnePerSubmitterWhateverItsSchedds) {
  std::string queues;
  for (int i = 0; i < 20; ++i) {
    queues +=
        jobs(1, 1, "eve",
             costly("TARGET.Memory * Salt") +
                 fmt::format(R"(Salt = {0}; GlobalJobId = "s{0}#1.0#1"; Requirements = Costly < 0)", i + 2));
  }
  const Metered cycle{{.slots = slots(), .jobs = queues}};
  ASSERT_EQ(cycle.pool.snapshot.queues.size(), 20U);
  EXPECT_LT(cycle.steps, kAllowance + (kAllowance / 10));
  EXPECT_THAT(cycle.outcome.warnings, testing::ElementsAre(HasSubstr(kWarning)));
}

// Eve's search is ended halfway through the slots, and zoe's identical job then takes it up.
TEST(StepAllowances, LeaveASharedSearchWhole) {
  const std::string job = costly("TARGET.Memory * Salt") + "Salt = 1; Requirements = Costly > 0";
  const Metered cycle{
      {.slots = slots(),
       .jobs = jobs(1, 1, "eve", job + "; Salt = 0") + jobs(2, 1, "eve", job) + jobs(3, 1, "zoe", job)}};
  EXPECT_THAT(cycle.outcome.warnings, testing::ElementsAre(HasSubstr(kWarning)));
  EXPECT_THAT(cycle.pool.pairs(cycle.outcome), testing::ElementsAre(testing::StartsWith("3.0 ")));
}

// Both jobs have a `Costly` of 0, but eve's takes so long that reading it twice hits the limit of an
// evaluation.
TEST(StepAllowances, KeepOneSubmittersErrorsFromAnother) {
  const TestPool pool{{.slots = slots("Start = TARGET.Costly + Memory > TARGET.Costly"),
                       .jobs = jobs(1, 1, "eve", costly("0 + 0")) + jobs(2, 1, "zoe", "Costly = 0")}};
  EXPECT_THAT(pool.pairs(), testing::ElementsAre(testing::StartsWith("2.0 ")));
}

TEST(StepAllowances, AreNotSpentByOthersExpressions) {
  struct Case {
    std::string_view why;
    std::string config, slot, job;
  };
  const std::string of_job = costly("TARGET.Salt * Memory");
  const std::string search = R"x(regexp("(a|aa)+$", strcat("aaaaaaaaaaaaaaaaaa", Salt)))x";
  const Case cases[] = {
      {"START", "", of_job + "Start = Costly > 0", ""},
      {"a slot's attribute that the job reads", "", of_job, "Requirements = TARGET.Costly > 0"},
      {"the administrator's rank", "NEGOTIATOR_PRE_JOB_RANK = Costly", of_job, ""},
      {"the administrator's constraint",
       fmt::format("NEGOTIATOR_JOB_CONSTRAINT = !{0} && !{0} && !{0}", search), "", ""},
  };
  for (const auto& [why, config, slot, job] : cases) {
    const int count = slot.empty() ? 200 : 4;
    const Metered cycle{{config, slots(slot), unlike_jobs(count, "ada", job)}};
    EXPECT_GT(cycle.steps, kAllowance) << why;
    EXPECT_EQ(cycle.matches_of("ada"), std::min(count, kSlots)) << why;
    EXPECT_THAT(cycle.outcome.warnings, IsEmpty()) << why;
  }
}

TEST(StepBudget, LetsNoCostlySlotsHideTheOthers) {
  std::string pool;
  for (int i = 0; i < 20; ++i)
    pool += slot(fmt::format("bad{}", i), costly("0 + 0") + "Speed = Costly + Costly");
  pool += slot("good", "Speed = 5");
  for (const std::string_view requirements : {"TARGET.Speed > 1", "TARGET.Speed is 5"}) {
    const Metered cycle{
        {.slots = pool, .jobs = jobs(1, 1, "ada", fmt::format("Requirements = {}", requirements))}};
    EXPECT_THAT(cycle.pool.pairs(cycle.outcome), testing::ElementsAre("1.0 good")) << requirements;
    EXPECT_LT(cycle.steps, 5'000'000U) << requirements;
  }
}

TEST(StepBudget, GivesUpAJobThatRunsAwayAtOnce) {
  const Metered cycle{
      {.slots = slots(),
       .jobs = jobs(1, 1, "eve", costly("TARGET.Memory * 1") + "Requirements = Costly + Costly < 0") +
               jobs(2, 1, "eve")}};
  EXPECT_EQ(cycle.matches_of("eve"), 1);
  EXPECT_LT(cycle.steps, 4'100'000U);
}

TEST(StepAllowances, AreNotSpentByAPatternInEachJob) {
  const Metered cycle{
      {.slots = slot("a"),
       .jobs = unlike_jobs(
           20'000, "ada",
           R"x(Requirements = regexp(strcat("^(node|worker)-", Salt, "[.]example[.](org|com|net)$"), TARGET.Name))x")}};
  EXPECT_THAT(cycle.outcome.warnings, testing::Not(Contains(HasSubstr("ada"))));
  EXPECT_GT(cycle.steps, kAllowance);
}

TEST(StepAllowances, AreNotSpentByAnyNumberOfOrdinaryJobs) {
  std::string pool;
  for (int i = 0; i < 1000; ++i) pool += slot(fmt::format("n{}", i));
  std::string requirements = "Requirements = TARGET.Name is Salt";
  for (int i = 0; i < 30; ++i) requirements += fmt::format(" || TARGET.Memory == {}", i);
  const Metered cycle{{.slots = pool, .jobs = unlike_jobs(700, "ada", requirements)}};
  EXPECT_THAT(cycle.outcome.warnings, testing::Not(Contains(HasSubstr("ada"))));
  EXPECT_GT(cycle.steps, StepAllowances::kSteps + (1000 * StepAllowances::kStepsPerSlot));
}

}  // namespace
}  // namespace parley::test
