#include <fmt/core.h>
#include <gmock/gmock.h>

#include <string>

#include "classad/evaluator.hpp"
#include "classad/expr_pool.hpp"

namespace parley::classad {
namespace {

struct Counter final : Meter {
  void charge(std::uint64_t more) override { steps += more; }
  std::uint64_t steps = 0;
};

/// `leaf + leaf + ...`, which takes some thousand steps.
std::string sum_of(std::string_view leaf) {
  std::string text{leaf};
  for (int i = 0; i < 3000; ++i) text += fmt::format(" + {}", leaf);
  return text;
}

TEST(Blame, FallsOnTheAdThatMakesTheWork) {
  struct Case {
    std::string_view why;
    std::string job, slot;  ///< One of them has the `Test` that is evaluated.
    bool is_the_jobs;
  };
  const std::string costly = sum_of("1");
  const std::string pattern = R"x("(a|aa)+$")x";
  const std::string subject = fmt::format(R"("{}b")", std::string(16, 'a'));
  const std::string bulky = fmt::format(R"("{}")", std::string(100'000, 'a'));
  const std::string small = "1 + 1 + 1 + 1 + 1 + 1 + 1 + 1 + 1 + 1 + 1 + 1 + 1 + 1 + 1 + 1";
  const Case cases[] = {
      {"its own expression", "Test = " + costly, "", true},
      {"the slot's expression", "A = 1 + 1", "Test = TARGET.A + " + costly, false},
      {"its attribute, read by the slot", "A = " + costly, "Test = TARGET.A", true},
      {"the slot's attribute, read a few times", "Test = isError(TARGET.A) ? 0 : TARGET.A", "A = " + costly,
       false},
      {"the slot's attribute, read over and over", "Test = " + sum_of("TARGET.A"), "A = " + small, true},
      {"its attribute, read over and over", "A = " + small, "Test = " + sum_of("TARGET.A"), false},
      {"its attribute, read by a computed name", "A = " + costly, R"(Test = TARGET["A"])", true},
      {"its nested ad", "A = [B = " + costly + "]", "Test = TARGET.A.B", true},
      {"an item of its list", "A = {" + costly + "}", "Test = TARGET.A[0]", true},
      {"its list, in the slot's function", "A = {" + costly + "}", "Test = member(0, TARGET.A)", true},
      {"its list, selected from", "A = {" + costly + "}", "Test = TARGET.A.B", true},
      {"its expression, in the slot's ads", "A = " + costly, "Test = countMatches(TARGET.A, {[B = 1]})",
       true},
      {"its text, in the slot's eval()", "A = \"" + costly + '"', "Test = eval(TARGET.A)", true},
      {"its pattern", "A = " + pattern, "Test = regexp(TARGET.A, " + subject + ")", true},
      {"the slot's pattern", "A = " + subject, "Test = regexp(" + pattern + ", TARGET.A)", false},
      {"its bulky text", "A = " + bulky, "Test = stringListMember(\"x\", TARGET.A)", true},
      {"the slot's huge text", "Test = stringListMember(\"x\", TARGET.A)", "A = " + bulky, false},
      {"what follows a call with its text", "A = \"x\"", "Test = regexp(TARGET.A, \"y\") || " + costly,
       false},
  };
  for (const auto& [why, job_text, slot_text, is_the_jobs] : cases) {
    ExprPool pool;
    const auto ad = [&](const std::string& text) {
      return *pool.parse("[Pad = 0; " + text + "]", Syntax::new_strings).as<Record>()->ad;
    };
    const Ad job = ad(job_text);
    const Ad slot = ad(slot_text);
    Evaluator evaluator;
    Counter counter;
    evaluator.watch({&job, &counter});
    constexpr Name kTest{"Test"};
    job.defines(kTest) ? evaluator.attribute(kTest, job, &slot) : evaluator.attribute(kTest, slot, &job);

    const double part = static_cast<double>(counter.steps) / static_cast<double>(evaluator.steps());
    EXPECT_GT(evaluator.steps(), 2000U) << why;
    EXPECT_NEAR(part, is_the_jobs ? 1 : 0, 0.3) << why;
  }
}

}  // namespace
}  // namespace parley::classad
