// Holds the index to an oracle that evaluates every slot for every job. The oracle groups no jobs, remembers
// nothing and has an evaluator of its own, so it also sees the mistakes of Autoclusters and Dependencies.

#include <limits>
#include <random>
#include <set>

#include <gtest/gtest.h>

#include "negotiator/match/match_evaluator.hpp"
#include "tests/negotiator/match/random_ads.hpp"

namespace parley::test {
namespace {

using match::Candidate;
using match::IndexLimits;
using match::IndexStatistics;
using match::MatchKind;

/// Conditions like those of a submitter's turn. It notes the slots that admits() was asked about.
class RandomFilter final : public match::CandidateFilter {
 public:
  explicit RandomFilter(std::mt19937& random) {
    if (random() % 4 == 0) max_idle_cost_ = static_cast<double>(random() % 4);
    if (random() % 4 == 0) max_priority_cost_ = static_cast<double>(random() % 4);
    if (random() % 6 == 0) refuses_every_ = 1 + (random() % 3);
  }

  [[nodiscard]] bool affords(MatchKind kind, double cost) const override {
    return kind == MatchKind::rank || cost <= (kind == MatchKind::idle ? max_idle_cost_ : max_priority_cost_);
  }

  bool admits(const Candidate& candidate) override {
    asked_.insert(candidate.slot.value());
    return refuses_every_ == 0 || candidate.slot.value() % refuses_every_ != 0;
  }

  [[nodiscard]] const std::set<std::uint32_t>& asked() const { return asked_; }

 private:
  double max_idle_cost_ = std::numeric_limits<double>::infinity();
  double max_priority_cost_ = std::numeric_limits<double>::infinity();
  std::size_t refuses_every_ = 0;
  std::set<std::uint32_t> asked_;
};

match::SearchResult ask_oracle(const MatchPool& pool, const MatchPool::Job& job, bool by_rank_only,
                               match::CandidateFilter& filter) {
  classad::Evaluator evaluator{pool.environment()};
  match::MatchEvaluator plain{pool.rules(), evaluator};
  match::SearchResult result;
  for (const match::SlotId id : pool.slots().indexes()) {
    if (pool.slots()[id].claims == 0) continue;
    const auto found = plain.evaluate(pool.slots()[id], id, job.ad, job.submitter);
    if (!found || (by_rank_only && found->score.kind != MatchKind::rank)) continue;
    const bool affordable = filter.affords(found->score.kind, found->cost);
    result.refused_for_cost |= !affordable;
    if (affordable && filter.admits(*found) && (!result.best || found->score > result.best->score))
      result.best = found;
  }
  return result;
}

/// All that a matcher promises of a search, in a form that can be compared and printed.
auto promised(const match::SearchResult& result, const RandomFilter& filter) {
  const Candidate best = result.best.value_or(Candidate{});
  std::vector<std::uint32_t> victims;
  victims.reserve(best.victims.size());
  for (const match::ChildIndex victim : best.victims) victims.push_back(victim.value());
  const match::Score& score = best.score;
  return std::tuple{
      result.best ? "slot " + std::to_string(best.slot.value()) : "no slot",
      std::tuple{score.pre_job, score.job, score.post_job, static_cast<int>(score.kind), score.preemption},
      best.cost,
      std::vector<double>{best.amounts.begin(), best.amounts.end()},
      victims,
      result.gave_up,
      !result.best && result.refused_for_cost,
      result.best ? std::set<std::uint32_t>{} : filter.asked()};
}

std::string outcome_of(const match::SearchResult& result) {
  if (!result.best) return result.refused_for_cost ? "too costly" : "no slot";
  if (!result.best->victims.empty()) return "children preempted";
  if (!result.best->amounts.empty()) return "carved";
  if (result.best->score.kind == MatchKind::idle) return "idle";
  return result.best->score.kind == MatchKind::rank ? "by rank" : "by priority";
}

class IndexAgreesWithOracle : public testing::Test {
 protected:
  using Counter = std::size_t IndexStatistics::*;

  /// Matches the jobs of several pools in turn, and stops at the first answer that differs.
  void compare(unsigned pools, const PoolRecipe& recipe, const IndexLimits& limits = {}) {
    for (unsigned i = 0; i < pools && !HasFailure(); ++i) compare_pool(seed_++, recipe, limits);
  }

  /// Gives the test pools of its own.
  void start_at_seed(std::uint32_t seed) { seed_ = seed; }

  /// How many pools raised the counter. Tests check this, since agreement on a path not taken proves nothing.
  [[nodiscard]] auto pools_that_reached(Counter counter) const {
    return std::ranges::count_if(statistics_, [&](const IndexStatistics& each) { return each.*counter > 0; });
  }

  [[nodiscard]] int searches_that_ended(const std::string& outcome) { return outcomes_[outcome]; }

 private:
  void compare_pool(std::uint32_t seed, const PoolRecipe& recipe, const IndexLimits& limits) {
    MatchPool pool{random_ads(seed, recipe)};
    PoolIndex index{pool, limits};
    std::mt19937 random{seed};
    for (const MatchPool::Job& job : pool.jobs()) {
      const bool by_rank_only = random() % 12 == 0;
      RandomFilter for_oracle{random};
      RandomFilter for_index = for_oracle;
      const match::SearchResult wanted = ask_oracle(pool, job, by_rank_only, for_oracle);
      const match::SearchResult found = index.find(job, by_rank_only, for_index);
      ASSERT_EQ(promised(found, for_index), promised(wanted, for_oracle))
          << "seed " << seed << ", job " << &job - pool.jobs().data();
      ++outcomes_[outcome_of(wanted)];
      // A cycle also searches without taking the slot, as when it looks for reasons.
      if (!wanted.best || random() % 10 == 0) continue;
      pool.take(*wanted.best, job.submitter);
      index.matcher().slot_changed(wanted.best->slot);
    }
    statistics_.push_back(index.matcher().statistics());
  }

  std::uint32_t seed_ = 0;
  std::vector<IndexStatistics> statistics_;
  std::map<std::string, int> outcomes_;
};

TEST_F(IndexAgreesWithOracle, OnSmallPools) {
  compare(120, {.slots = 24});
  compare(12, {.slots = 200, .policies = 2});
  for (const char* outcome :
       {"idle", "carved", "by rank", "by priority", "children preempted", "too costly", "no slot"}) {
    EXPECT_GE(searches_that_ended(outcome), 30) << outcome;
  }
}

TEST_F(IndexAgreesWithOracle, WhenNamesAreComputed) {
  start_at_seed(500);
  compare(
      20,
      {.slots = 24, .jobs = 30, .in_every_slot = {{"Start", "TARGET[Asks] =!= 2"}, {"Asks", R"("Secret")"}}});
  EXPECT_GE(pools_that_reached(&IndexStatistics::resets_for_computed_names), 15);
}

TEST_F(IndexAgreesWithOracle, OnManySlotsOfOneShape) {
  start_at_seed(1000);
  for (const SlotMix mix : {SlotMix::idle, SlotMix::occupied, SlotMix::partitionable}) {
    const auto before = pools_that_reached(&IndexStatistics::later_stretches_opened);
    compare(3, {.slots = 2300, .policies = 1, .mix = mix, .jobs = 30, .clusters = 10});
    EXPECT_GE(pools_that_reached(&IndexStatistics::later_stretches_opened) - before, 2);
  }
}

// Each rank in turn decides alone. Since it reads the job, it does not sort the rows, and only the bounds on
// the stretches can lead a search to the best slot.
TEST_F(IndexAgreesWithOracle, WhenTheBestSlotCanLieInAnyStretch) {
  start_at_seed(1500);
  const std::string ranks[] = {"NEGOTIATOR_PRE_JOB_RANK", "Rank", "NEGOTIATOR_POST_JOB_RANK"};
  for (const std::string& deciding : ranks) {
    const auto rank = [&](int i) {
      return AdText::value_type{ranks[i], ranks[i] == deciding ? "ProcId >= 0 ? Bonus : 0" : ""};
    };
    compare(1, {.slots = 3200,
                .policies = 1,
                .mix = SlotMix::idle,
                .jobs = 30,
                .longest_run = 1,
                .knobs = {rank(0), rank(2)},
                .in_every_slot = {{"Start", "true"}},
                .in_every_job = {rank(1)}});
  }
  EXPECT_EQ(pools_that_reached(&IndexStatistics::later_stretches_opened), 3);
}

TEST_F(IndexAgreesWithOracle, WhenSlotsAreEnlargedByPreemptingTheirChildren) {
  start_at_seed(1700);
  compare(60, {.slots = 20, .policies = 2, .mix = SlotMix::parents, .cores = 2});
  compare(8, {.slots = 150, .policies = 1, .mix = SlotMix::parents, .cores = 1});
  compare(2, {.slots = 1100, .policies = 1, .mix = SlotMix::parents, .cores = 1, .jobs = 20});
  EXPECT_GE(searches_that_ended("children preempted"), 300);
}

TEST_F(IndexAgreesWithOracle, PastTheLimitOnLoneClasses) {
  start_at_seed(1900);
  compare(10, {.clusters = 40, .longest_run = 2}, {.lone_classes = 1});
  EXPECT_GE(pools_that_reached(&IndexStatistics::lone_classes_dropped), 8);
}

TEST_F(IndexAgreesWithOracle, WhenCachesFallFarBehind) {
  start_at_seed(2000);
  PoolRecipe recipe{.slots = 4,
                    .policies = 1,
                    .mix = SlotMix::partitionable,
                    .cores = 600,
                    .jobs = 500,
                    .clusters = 5,
                    .longest_run = 120};
  compare(25, recipe);
  // Only some jobs use this column or binding, so it goes stale while the others are matched.
  for (const char* requirements : {"Hours > 2 || TARGET.Cpus % 3 > 0", "Hours > 2 || TARGET.Cpus % 3 != 0"}) {
    recipe.in_every_job = {{"Requirements", requirements}};
    compare(15, recipe);
  }
  EXPECT_GE(pools_that_reached(&IndexStatistics::caches_outrun), 5);
  EXPECT_GE(pools_that_reached(&IndexStatistics::searches_outrun), 5);
}

TEST_F(IndexAgreesWithOracle, PastTheLimitOnCachedBytes) {
  start_at_seed(3000);
  compare(10, {}, {.cached_bytes = 20'000});
  EXPECT_GE(pools_that_reached(&IndexStatistics::resets_for_bytes), 8);
}

TEST_F(IndexAgreesWithOracle, PastTheLimitOnOpenSearches) {
  start_at_seed(4000);
  compare(10, {}, {.open_searches = 2});
  EXPECT_GE(pools_that_reached(&IndexStatistics::searches_closed), 8);
}

TEST_F(IndexAgreesWithOracle, PastTheLimitOnSignatures) {
  start_at_seed(5000);
  compare(12, {.clusters = 40}, {.signatures = 2});
  EXPECT_GE(pools_that_reached(&IndexStatistics::signatures_refused), 8);
}

TEST_F(IndexAgreesWithOracle, PastTheLimitOnFamilies) {
  start_at_seed(6000);
  compare(10, {.policies = 6}, {.families = 3});
  EXPECT_GE(pools_that_reached(&IndexStatistics::families_refused), 8);
}

TEST_F(IndexAgreesWithOracle, PastTheLimitOnShapes) {
  start_at_seed(7000);
  compare(10, {.policies = 10}, {.shapes = 4});
  EXPECT_GE(pools_that_reached(&IndexStatistics::analyses_merged), 8);
}

TEST_F(IndexAgreesWithOracle, PastTheLimitsOnRecentAnalysesAndFormulas) {
  start_at_seed(8000);
  compare(10, {}, {.recent_analyses = 1, .recent_formulas = 1});
  EXPECT_GE(pools_that_reached(&IndexStatistics::analyses_dropped), 8);
  EXPECT_GE(pools_that_reached(&IndexStatistics::formulas_dropped), 8);
}

}  // namespace
}  // namespace parley::test
