// Holds the index to the plain matcher on the pools of make-hard-pool, which the build writes.

#include <gtest/gtest.h>

#include <fstream>
#include <sstream>

#include <fmt/core.h>

#include "tests/negotiator/cycle/plain_matcher.hpp"
#include "tests/negotiator/cycle/test_pool.hpp"

namespace parley::test {
namespace {

PoolText hard_pool(const std::string& features) {
  const auto read = [&](std::string_view name) {
    std::ostringstream text;
    text << std::ifstream{fmt::format("{}/{}/{}", PARLEY_HARD_POOL_FOLDER, features, name)}.rdbuf();
    return text.str();
  };
  return {read("condor_config"), read("slots.ads"), read("jobs.ads"), read("priorities.ads")};
}

auto victims_and_reasons(const cycle::Outcome& outcome) {
  std::vector<std::vector<cycle::SlotPosition>> victims;
  std::vector<std::tuple<std::uint32_t, std::uint32_t, std::uint64_t, cycle::Reason>> reasons;
  std::ranges::transform(outcome.matches, std::back_inserter(victims), &cycle::Match::victims);
  std::ranges::transform(outcome.rejections, std::back_inserter(reasons), [](const cycle::Rejection& each) {
    return std::tuple{each.queue, each.request, each.jobs, each.reason};
  });
  return std::pair{victims, reasons};
}

TEST(HardPools, TheIndexDecidesAndExplainsAsThePlainMatcherDoes) {
  std::istringstream all{PARLEY_HARD_POOLS};
  for (std::string features; all >> features;) {
    for (const std::string_view mode : {"carved", "default slots", "grants"}) {
      SCOPED_TRACE(fmt::format("{}, {}", features, mode));
      PoolText text = hard_pool(features);
      text.plain_pslots = mode != "carved";
      if (mode == "grants") text.grants.names = {"submit.example.org"};
      const TestPool pool{text};
      const cycle::Outcome outcome = pool.dry_run();
      const cycle::Outcome plain = pool.dry_run(PlainMatcher::make);
      ASSERT_EQ(pool.pairs(outcome), pool.pairs(plain));
      ASSERT_EQ(victims_and_reasons(outcome), victims_and_reasons(plain));
      ASSERT_EQ(outcome.waiting, plain.waiting);
      ASSERT_GT(outcome.matches.size() + outcome.reservations.size(), 0U);
    }
  }
}

}  // namespace
}  // namespace parley::test
