#include <gtest/gtest.h>

#include <numeric>

#include "negotiator/ads/ad_reader.hpp"
#include "negotiator/ads/attributes.hpp"
#include "tests/negotiator/cycle/plain_matcher.hpp"
#include "tests/negotiator/cycle/random_pool.hpp"
#include "tests/negotiator/cycle/seeds.hpp"

namespace parley::test {
namespace {

// Most pools fit one block of the index; a few need several, and have many shapes.
int machines_for(std::uint32_t seed) {
  return seed % 50 == 0 ? 260 : 24;
}

// --gtest_random_seed=N with --gtest_shuffle tries other pools.
std::uint32_t first_seed() {
  return GTEST_FLAG_GET(shuffle) ? testing::UnitTest::GetInstance()->random_seed() * 1000U : 0;
}

TEST(CycleProperties, TheIndexDecidesAsThePlainMatcherDoes) {
  std::size_t matches = 0;
  std::size_t preemptions = 0;
  for (std::uint32_t seed = first_seed(); seed < first_seed() + scaled(400); ++seed) {
    const TestPool pool{random_pool(seed, machines_for(seed))};
    const cycle::Outcome outcome = pool.dry_run();
    const cycle::Outcome plain = pool.dry_run(PlainMatcher::make);
    ASSERT_EQ(pool.pairs(outcome), pool.pairs(plain)) << "seed " << seed;
    for (std::size_t i = 0; i < outcome.matches.size(); ++i) {
      ASSERT_EQ(outcome.matches[i].cost, plain.matches[i].cost) << "seed " << seed;
      ASSERT_EQ(outcome.matches[i].victims, plain.matches[i].victims) << "seed " << seed;
      ASSERT_EQ(outcome.matches[i].concurrency_limits, plain.matches[i].concurrency_limits)
          << "seed " << seed;
      preemptions += outcome.matches[i].preempts.empty() ? 0 : 1;
    }
    matches += outcome.matches.size();
  }
  EXPECT_GT(matches, scaled(3000)) << "the pools must give the matchers something to agree on";
  EXPECT_GT(preemptions, scaled(200));
}

TEST(CycleProperties, NoSlotIsOverCommittedAndNoJobMatchedTwice) {
  for (std::uint32_t seed = first_seed(); seed < first_seed() + scaled(300); ++seed) {
    const TestPool pool{random_pool(seed, 24)};
    classad::Evaluator evaluator{{.now = kNow}};
    const auto amount = [&](const classad::Ad& ad, const classad::Name& name) {
      return AdReader{ad, evaluator}.number(name).value_or(0);
    };
    std::set<std::pair<std::uint32_t, std::uint32_t>> matched_jobs;
    std::set<cycle::SlotPosition> taken_whole;
    std::map<cycle::SlotPosition, double> cores_carved;
    for (const cycle::Match& match : pool.dry_run().matches) {
      ASSERT_TRUE(matched_jobs.emplace(match.queue, match.request).second) << "seed " << seed;
      const classad::Ad& slot = pool.snapshot.slots[match.slot].ad;
      for (const cycle::SlotPosition victim : match.victims) {
        ASSERT_TRUE(taken_whole.insert(victim).second) << "seed " << seed;
        cores_carved[match.slot] -= amount(pool.snapshot.slots[victim].ad, attr::kCpus);
      }
      if (!slot.defines(attr::kPartitionableSlot)) {
        ASSERT_TRUE(taken_whole.insert(match.slot).second) << "seed " << seed;
      } else if (pool.snapshot.carve_plain_slots) {
        cores_carved[match.slot] +=
            amount(pool.snapshot.queues[match.queue].requests[match.request].ad, attr::kRequestCpus);
        ASSERT_LE(cores_carved[match.slot], amount(slot, attr::kCpus)) << "seed " << seed;
      }
    }
  }
}

TEST(CycleProperties, AllocationsNeverExceedThePool) {
  for (std::uint32_t seed = first_seed(); seed < first_seed() + scaled(300); ++seed) {
    const TestPool pool{random_pool(seed, 24)};
    const cycle::Outcome outcome = pool.dry_run();
    // Under autoregroup the root is offered the whole pool once more.
    const auto groups = std::span{outcome.groups}.subspan(pool.settings.groups.any_autoregroup() ? 1 : 0);
    const double allocated =
        std::accumulate(groups.begin(), groups.end(), 0.0,
                        [](double sum, const auto& group) { return sum + group.allocated; });
    ASSERT_LE(allocated, outcome.groups.front().subtree_quota + 1e-9) << "seed " << seed;
  }
}

}  // namespace
}  // namespace parley::test
