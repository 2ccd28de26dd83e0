#include <gmock/gmock.h>

#include <fmt/format.h>

#include "negotiator/ads/slot_ad.hpp"
#include "tests/negotiator/cycle/dice.hpp"
#include "tests/negotiator/cycle/plain_matcher.hpp"
#include "tests/negotiator/cycle/random_pool.hpp"
#include "tests/negotiator/cycle/seeds.hpp"

namespace parley::test {
namespace {

struct CapOfGroup {
  std::string_view group;
  std::string_view resource;
  int max;
};

/// A random pool with caps. Three in four have partitions, which most jobs suit several of.
struct Fenced {
  explicit Fenced(std::uint32_t seed) : dice{seed}, text{random_pool(seed, 30)} {
    text.config +=
        "PARLEY_POLICY_VERSION = 1\nGROUP_NAMES = a, a.x, b, c\nGROUP_QUOTA_DYNAMIC_a = 0.5\nGROUP_QUOTA_b = "
        "9\n";
    for (const CapOfGroup& cap : caps)
      text.config += fmt::format("PARLEY_GROUP_MAX_{} = [ {} = {} ]\n", cap.group, cap.resource, cap.max);
    maybe("", {"PARLEY_FAIR_SHARE = dominant", "PARLEY_PREEMPTION = cheapest",
               "PARLEY_RESERVATION_DELAY = 0\nPARLEY_MAX_RESERVATIONS = 2\nPARLEY_RESERVATION_REQUIREMENTS = "
               "RequestCpus > 1"});
    text.grants.all = dice(0, 3) == 0;
    if (seed % 4 == 0) return;
    text.config +=
        "PARLEY_PARTITIONS = p, q, r\nPARLEY_PARTITION_p = Load < 2\nPARLEY_PARTITION_q = Site == \"s0\"\n"
        "PARLEY_PARTITION_r = Site == \"s1\"\n";
    for (const auto* prefix : {"p.", "q.", "r."}) {
      text.config += fmt::format("{0}GROUP_QUOTA_DYNAMIC_{1} = 0.7\n{0}GROUP_ACCEPT_SURPLUS = {2}\n", prefix,
                                 dice.pick({"a", "b", "c"}), dice(0, 3) > 0);
      maybe(prefix,
            {"SLOT_WEIGHT = Memory / 1024", "PREEMPTION_REQUIREMENTS = TARGET.Minutes > 2",
             "PARLEY_FAIR_SHARE = dominant", "NEGOTIATOR_CONSIDER_PREEMPTION = true",
             "NEGOTIATOR_PRE_JOB_RANK = TARGET.ProcId * Load", "NEGOTIATOR_JOB_CONSTRAINT = ProcId != 1"});
    }
  }

  void maybe(std::string_view prefix, std::initializer_list<std::string_view> lines) {
    for (const std::string_view line : lines) {
      if (dice(0, 5) == 0) text.config += fmt::format("{}{}\n", prefix, line);
    }
  }

  Dice dice;
  PoolText text;
  std::vector<CapOfGroup> caps{{"a", "Cpus", dice(4, 30)},
                               {"a.x", "Memory", 1000 * dice(2, 25)},
                               {"b", dice.pick({"Cpus", "GPUs"}), dice(0, 9)}};
};

std::vector<std::string> all_that_was_decided(const TestPool& pool, const cycle::Outcome& outcome) {
  std::vector<std::string> lines = pool.pairs(outcome);
  // Not the sentences: one may quote the last slot that was refused, and the matchers differ in their order.
  for (const cycle::Rejection& each : outcome.rejections)
    lines.insert(lines.end(), each.jobs, fmt::format("{} {}", code_of(each.reason), each.partition));
  for (const accounting::PartitionFigures& partition : outcome.partitions) {
    for (const accounting::GroupFigures& group : partition.groups)
      lines.push_back(fmt::format("{} {} {} {}", partition.name, group.name, group.requested, group.in_use));
  }
  return lines;
}

TEST(PartitionProperties, TheIndexesDecideAsPlainEvaluationDoes) {
  for (std::uint32_t seed = 0; seed < scaled(200); ++seed) {
    const TestPool pool{Fenced{seed}.text};
    ASSERT_THAT(all_that_was_decided(pool, pool.dry_run()),
                testing::ContainerEq(all_that_was_decided(pool, pool.dry_run(PlainMatcher::make))))
        << "seed " << seed;
  }
}

// With hundreds of slots, the index rules partitions out by a few of their rows.
TEST(PartitionProperties, JobsThatListSitesSuitThePartitionsThatPlainEvaluationFinds) {
  for (std::uint32_t seed = 0; seed < 6; ++seed) {
    Dice dice{seed};
    PoolText text{"PARLEY_POLICY_VERSION = 1\nPARLEY_PARTITIONS = p0, p1, p2, p3, p4\n"};
    for (int i = 0; i < 5; ++i) text.config += fmt::format("PARLEY_PARTITION_p{0} = Site % 6 == {0}\n", i);
    for (int i = 0; i < 400; ++i) {
      const int site = i < 100 ? 0 : dice(0, 17);
      text.slots += slot(fmt::format("s{:03}", i), fmt::format("Site = {}; Load = {}", site, dice(0, 30)));
    }
    for (int cluster = 1; cluster <= 30; ++cluster) {
      const std::string wishes =
          fmt::format("Sites = {{{}, {}}}; MaxLoad = {}", dice(0, 19), dice(0, 19), dice(0, 3));
      text.jobs += jobs(cluster, 2, "ada",
                        wishes + "; Requirements = member(TARGET.Site, Sites) && TARGET.Load <= MaxLoad");
    }
    const TestPool pool{text};
    ASSERT_THAT(all_that_was_decided(pool, pool.dry_run()),
                testing::ContainerEq(all_that_was_decided(pool, pool.dry_run(PlainMatcher::make))))
        << "seed " << seed;
  }
}

TEST(PartitionProperties, NoDecisionDependsOnTheThreads) {
  for (std::uint32_t seed = 1; seed < 20; ++seed) {
    PoolText text = Fenced{seed}.text;
    const auto decided_on = [&](int threads) {
      text.config += fmt::format("NEGOTIATOR_NUM_THREADS = {}\n", threads);
      const TestPool pool{text};
      return all_that_was_decided(pool, pool.dry_run());
    };
    ASSERT_EQ(decided_on(1), decided_on(4)) << "seed " << seed;
  }
}

TEST(PartitionProperties, EachJobIsMatchedOnceOrHasOneReason) {
  for (std::uint32_t seed = 0; seed < scaled(200); ++seed) {
    const TestPool pool{Fenced{seed}.text};
    const cycle::Outcome outcome = pool.dry_run();
    std::map<const cycle::ResourceRequest*, int> times;
    for (const cycle::Match& match : outcome.matches)
      ++times[&pool.snapshot.queues[match.queue].requests[match.request]];
    for (const cycle::Rejection& each : outcome.rejections) {
      for (const cycle::ResourceRequest& request : requests_of(each, pool.snapshot.queues[each.queue]))
        ++times[&request];
    }
    ASSERT_EQ(times.size(), outcome.idle_jobs) << "seed " << seed;
    ASSERT_THAT(times, testing::Each(testing::Pair(testing::_, 1))) << "seed " << seed;
  }
}

TEST(PartitionProperties, NoMatchPassesACap) {
  std::size_t stopped = 0;
  for (std::uint32_t seed = 0; seed < scaled(200); ++seed) {
    const Fenced fenced{seed};
    const TestPool pool{fenced.text};
    cycle::Negotiation negotiation = cycle::negotiate(pool.snapshot, pool.settings, pool.ledger);
    const cycle::Plan& plan = negotiation.plan();
    classad::Evaluator evaluator;
    for (const CapOfGroup& cap : fenced.caps) {
      const auto is_bound = [&](std::string_view submitter) {
        return submitter.starts_with(fmt::format("{}.", cap.group));
      };
      const auto claimed_on = [&](cycle::SlotPosition slot) {
        const classad::Ad& ad = pool.snapshot.slots[slot].ad;
        const bool counts = is_bound(SlotAd{ad, evaluator}.holder().value_or(""));
        return counts ? AdReader{ad, evaluator}.number(classad::Name{cap.resource}).value_or(0) : 0;
      };
      double held = 0;
      for (const cycle::SlotPosition slot : pool.snapshot.slots.indexes()) held += claimed_on(slot);
      const auto resource = std::ranges::find(plan.resources, ascii::lower(cap.resource));
      for (const cycle::Match& match : plan.matches) {
        if (resource == plan.resources.end() || !is_bound(pool.snapshot.queues[match.queue].submitter))
          continue;
        const double taken = match.amounts[resource - plan.resources.begin()];
        held += taken;
        for (const cycle::SlotPosition victim : match.preempted_slots()) held -= claimed_on(victim);
        ASSERT_TRUE(taken == 0 || held <= cap.max) << "seed " << seed << ", group " << cap.group;
      }
    }
    negotiation.give_reasons();
    stopped +=
        std::ranges::count(negotiation.rejections(), cycle::Reason::resource_cap, &cycle::Rejection::reason);
  }
  EXPECT_GT(stopped, scaled(100)) << "the caps must have something to prevent";
}

TEST(PartitionProperties, AnExplanationGivesTheReasonOfTheCycle) {
  for (std::uint32_t seed = 0; seed < scaled(24); ++seed) {
    const TestPool pool{Fenced{seed}.text};
    cycle::Negotiation negotiation =
        cycle::negotiate(pool.snapshot, pool.settings, pool.ledger, {.reasons_follow = false});
    negotiation.give_reasons();
    std::set<cycle::Reason> seen;
    for (const cycle::Rejection& each : negotiation.rejections()) {
      if (!seen.insert(each.reason).second) continue;
      ASSERT_EQ(negotiation.explain_job({each.queue, each.request, each.matched}).reason,
                code_of(each.reason))
          << "seed " << seed;
    }
    EXPECT_FALSE(negotiation.explain_group(1).steps.empty());
    EXPECT_FALSE(negotiation.explain_resources().empty());
  }
}

}  // namespace
}  // namespace parley::test
