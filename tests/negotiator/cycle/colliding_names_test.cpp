#include "tests/classad/colliding_names.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/negotiator/cycle/plain_matcher.hpp"
#include "tests/negotiator/cycle/test_pool.hpp"

namespace parley::test {
namespace {

/// With the two names in place of {0} and {1}.
std::string named(std::string_view text) {
  return fmt::format(fmt::runtime(text), kOneName, kOtherName);
}

TEST(CollidingNames, AreToldApartByEveryCache) {
  struct Case {
    std::string_view why;
    PoolText pool;
    std::vector<std::string> pairs;
  };
  const std::string two_slots = slot("a", named("{0} = 1; {1} = 2")) + slot("b", named("{0} = 2; {1} = 1"));
  const std::string reading_both = named("Start = TARGET.{0} =!= 1 && TARGET.{1} =!= 2");
  // Signatures are used from the third binding on.
  std::string by_signature;
  for (int i = 1; i <= 3; ++i)
    by_signature += jobs(i, 1, "ada", named("Requirements = TARGET.{1} is ") + std::to_string(i + 10));
  const Case cases[] = {
      {"columns",
       {.slots = two_slots,
        .jobs = jobs(1, 1, "ada", named("Requirements = TARGET.{1} > 5")) +
                jobs(2, 1, "ada", named("Requirements = TARGET.{0} > 1"))},
       {"2.0 b"}},
      {"signatures",
       {.slots = slot("a", named("{1} = 1; {0} = 1")) + slot("b", named("{1} = 1; {0} = 2")),
        .jobs = by_signature + jobs(4, 1, "ada", named("Requirements = TARGET.{0} is 2")) +
                jobs(5, 1, "ada", named("Requirements = TARGET.{1} + TARGET.{0} is 3"))},
       {"4.0 b"}},
      {"autoclusters, where the names differ",
       {.slots = slot("a", reading_both),
        .jobs = jobs(1, 1, "ada", named("{0} = 1")) + jobs(2, 1, "ada", named("{1} = 1"))},
       {"2.0 a"}},
      {"autoclusters, where a value differs",
       {.slots = slot("a", reading_both),
        .jobs = jobs(1, 1, "ada", named("{0} = 0; {1} = 2")) + jobs(2, 1, "ada", named("{0} = 1; {1} = 0")) +
                jobs(3, 1, "ada", named("{0} = 0; {1} = 0"))},
       {"3.0 a"}},
      {"what the slots' definitions read",
       {.slots = slot("a", named("{0} = TARGET.X; {1} = TARGET.Y; Start = {0} && {1}")),
        .jobs = jobs(1, 1, "ada", "X = true; Y = false") + jobs(2, 1, "ada", "X = false; Y = true") +
                jobs(3, 1, "ada", "X = true; Y = true")},
       {"3.0 a"}},
  };
  for (const auto& [why, text, pairs] : cases) {
    const TestPool pool{text};
    EXPECT_EQ(pool.pairs(), pairs) << why;
    EXPECT_EQ(pool.pairs(pool.dry_run(PlainMatcher::make)), pairs) << why;
  }
}

}  // namespace
}  // namespace parley::test
