#include <gmock/gmock.h>

#include <fstream>
#include <regex>

#include <fmt/core.h>

#include "negotiator/cycle/empty_pool/emptied_slots.hpp"
#include "tests/negotiator/cycle/plain_matcher.hpp"
#include "tests/negotiator/cycle/random_pool.hpp"

namespace parley::test {
namespace {

using cycle::Reason;

/// The reason code of every idle job, by "12.0".
std::map<std::string, std::string_view> reasons(const TestPool& pool, const cycle::Outcome& outcome) {
  std::map<std::string, std::string_view> found;
  const auto add = [&](std::uint32_t queue, std::size_t position, std::string_view code) {
    const cycle::ResourceRequest& request = pool.snapshot.queues[queue].requests.at(position);
    EXPECT_TRUE(found.emplace(fmt::format("{}.{}", request.cluster, request.proc), code).second)
        << "a job has two reasons";
  };
  for (const cycle::Match& match : outcome.matches) add(match.queue, match.request, "matched");
  for (const cycle::Rejection& rejection : outcome.rejections) {
    for (std::size_t i = 0; i < rejection.jobs; ++i)
      add(rejection.queue, rejection.request + i, code_of(rejection.reason));
  }
  return found;
}

std::map<std::string, std::string_view> reasons(const PoolText& text) {
  const TestPool pool{text};
  return reasons(pool, pool.dry_run());
}

std::string sample(std::string_view name) {
  std::ifstream file{fmt::format("{}/samples/{}", PARLEY_TEST_DATA, name)};
  return {std::istreambuf_iterator<char>{file}, {}};
}

TEST(Reasons, AreTheTrueCausesInARealPool) {
  const std::map<std::string, std::string_view> want = {
      {"1.3", "pool_busy"},   {"3.1", "concurrency_limit"}, {"3.2", "concurrency_limit"},
      {"4.2", "ceiling"},     {"4.3", "ceiling"},           {"5.4", "group_quota"},
      {"5.5", "group_quota"}, {"6.0", "never_fits"}};
  EXPECT_EQ(
      reasons({sample("pool.conf"), sample("slots.ads"), sample("jobs.ads"), sample("userprio-modular.ads")}),
      want);
}

TEST(Reasons, NameWhatHoldsTheJobWithItsFigures) {
  struct Case {
    std::string_view why;
    PoolText pool;
    Reason reason;
    std::string_view sentence;
  };
  const std::string gpu_machine =
      partitionable_slot("slot1@n", 4,
                         R"(MachineResources = "Cpus Memory Disk GPUs"; GPUs = 0; AvailableGPUs = { })") +
      claimed_slot("slot1_1@n", "bo",
                   "DynamicSlot = true; GPUs = 1; AvailableGPUs = { GPUs_A }; GPUs_A = [ Capability = 8.0 ]");
  const auto gpu_job = [](int capability) {
    return jobs(1, 1, "ada",
                fmt::format("RequestGPUs = 1; RequireGPUs = Capability >= {}; Requirements = "
                            "countMatches(MY.RequireGPUs, TARGET.AvailableGPUs) >= 1",
                            capability));
  };
  const Case cases[] = {
      {"a busy GPU is there for the job once it is free",
       {.slots = gpu_machine, .jobs = gpu_job(8)},
       Reason::pool_busy,
       "uses 1 of 5"},
      {"but not if it is too old",
       {.slots = gpu_machine, .jobs = gpu_job(9)},
       Reason::never_fits,
       "pool's 1 slots"},
      {"a parent's quota binds its children",
       {"GROUP_NAMES = a, a.x\nGROUP_QUOTA_a = 2\nGROUP_QUOTA_a.x = 5", partitionable_slot("p", 8),
        jobs(1, 3, "ada", R"(AccountingGroup = "a.x.ada")")},
       Reason::group_quota,
       "group a uses 2 of the 2"},
      {"also one that could have surplus, and is left none",
       {"GROUP_NAMES = a, a.x, a.y\nGROUP_QUOTA_a = 2\nGROUP_QUOTA_a.x = 0\nGROUP_QUOTA_a.y = 2\n"
        "GROUP_ACCEPT_SURPLUS_a.x = true\nNEGOTIATOR_ALLOW_QUOTA_OVERSUBSCRIPTION = false",
        partitionable_slot("p", 8),
        jobs(1, 1, "ada", R"(AccountingGroup = "a.x.ada")") +
            jobs(2, 2, "bo", R"(AccountingGroup = "a.y.bo")")},
       Reason::group_quota,
       "group a uses 2 of the 2"},
      {"but not a parent's quota that is not enforced",
       {"GROUP_NAMES = a, a.x\nGROUP_QUOTA_a = 2\nGROUP_QUOTA_a.x = 5\nNEGOTIATOR_STRICT_ENFORCE_QUOTA = "
        "false",
        partitionable_slot("p", 8), jobs(1, 6, "ada", R"(AccountingGroup = "a.x.ada")")},
       Reason::group_quota,
       "group a.x uses"},
      {"a group without quota never has a turn",
       {"GROUP_NAMES = a\nGROUP_QUOTA_a = 0", slot("s"), jobs(1, 1, "ada", R"(AccountingGroup = "a.ada")")},
       Reason::group_quota,
       "group a uses 0 of the 0"},
      {"remainders of shares are not handed out",
       {.slots = slot("a") + slot("b") + slot("c"), .jobs = jobs(1, 2, "ada") + jobs(2, 2, "bo")},
       Reason::fair_share,
       "ada@example.org uses 1 of a fair share of 1.5"},
      {"limits may depend on the slot",
       {"X_LIMIT = 1", slot("a", R"(Site = "x")"),
        jobs(1, 1, "ada", R"(ConcurrencyLimits = strcat(TARGET.Site, ":2"))")},
       Reason::concurrency_limit,
       "limit x has 0 of 1 in use, and the job needs 2"},
      {"without any slot ad, nothing is known of what the job fits",
       {.jobs = jobs(1, 1, "ada")},
       Reason::no_slots,
       "no slots at all"},
      {"the job constraint",
       {"NEGOTIATOR_JOB_CONSTRAINT = false", slot("a"), jobs(1, 1, "ada")},
       Reason::excluded,
       "NEGOTIATOR_JOB_CONSTRAINT"},
      {"the submitter constraint",
       {"NEGOTIATOR_SUBMITTER_CONSTRAINT = false", slot("a"), jobs(1, 1, "ada")},
       Reason::excluded,
       "SUBMITTER_CONSTRAINT"},
  };
  for (const auto& [why, text, reason, sentence] : cases) {
    const cycle::Outcome outcome = TestPool{text}.dry_run();
    ASSERT_FALSE(outcome.rejections.empty()) << why;
    EXPECT_EQ(code_of(outcome.rejections.front().reason), code_of(reason)) << why;
    EXPECT_THAT(sentence_of(outcome.rejections.front()), testing::HasSubstr(sentence)) << why;
  }
}

TEST(Reasons, EveryIdleJobHasOneAndTheIndexDoesNotChangeIt) {
  std::set<std::string_view> seen;
  for (std::uint32_t seed = 1; seed < 200; ++seed) {
    const TestPool pool{random_pool(seed, 24)};
    const cycle::Outcome outcome = pool.dry_run();
    const auto found = reasons(pool, outcome);
    ASSERT_EQ(found.size(), outcome.idle_jobs) << "seed " << seed;
    ASSERT_EQ(found, reasons(pool, pool.dry_run(PlainMatcher::make))) << "seed " << seed;
    for (const auto& [job, code] : found) seen.insert(code);
  }
  EXPECT_THAT(seen, testing::IsSupersetOf({"matched", "excluded", "never_fits", "pool_busy", "group_quota",
                                           "ceiling", "fair_share", "concurrency_limit"}));
}

TEST(Reasons, LiftingALimitFreesTheJobsThatItHeld) {
  const std::map<std::string_view, void (*)(PoolText&)> lifts = {
      {"group_quota", [](PoolText& text) { text.config += "GROUP_AUTOREGROUP = true\n"; }},
      {"fair_share", [](PoolText& text) { text.config += "NEGOTIATOR_IGNORE_USER_PRIORITIES = true\n"; }},
      {"concurrency_limit", [](PoolText& text) { text.config += "DB_LIMIT = 9999\nS1_LIMIT = 9999\n"; }},
      {"ceiling",
       [](PoolText& text) {
         text.priorities =
             std::regex_replace(text.priorities, std::regex{"Ceiling = \\d+"}, "Ceiling = 9999");
       }},
  };
  std::map<std::string_view, int> held;
  int now_matched = 0;
  for (std::uint32_t seed = 1; seed < 200; ++seed) {
    const PoolText text = random_pool(seed, 24);
    const auto before = reasons(text);
    for (const auto& [limit, lift] : lifts) {
      PoolText lifted = text;
      lift(lifted);
      const auto after = reasons(lifted);
      for (const auto& [job, code] : before) {
        if (code != limit) continue;
        ASSERT_NE(after.at(job), limit) << "seed " << seed << ", job " << job;
        ++held[limit];
        now_matched += after.at(job) == "matched" ? 1 : 0;
      }
    }
  }
  EXPECT_EQ(held.size(), lifts.size()) << "every limit must hold some job";
  EXPECT_GT(now_matched, 100);
}

TEST(Reasons, OnlyAJobThatNeverFitsFindsNoSlotAloneInTheEmptiedPool) {
  for (std::uint32_t seed = 1; seed < 100; ++seed) {
    PoolText text = random_pool(seed, 24);
    text.config += "GROUP_NAMES =\nDB_LIMIT = 9999\nS1_LIMIT = 9999\n";
    const TestPool pool{text};
    const cycle::EmptiedSlots emptied{cycle::PoolView{pool.snapshot}, pool.settings};
    cycle::Snapshot alone{.now = kNow,
                          .slots = {emptied.view().slots.begin(), emptied.view().slots.end()},
                          .carve_plain_slots = !text.plain_pslots};
    for (const cycle::Rejection& rejection : pool.dry_run().rejections) {
      if (rejection.reason != Reason::never_fits && rejection.reason != Reason::pool_busy) continue;
      alone.queues = {pool.snapshot.queues[rejection.queue]};
      alone.queues[0].requests = {alone.queues[0].requests[rejection.request + rejection.jobs - 1]};
      const cycle::Outcome outcome = dry_run(alone, pool.settings, {}, PlainMatcher::make);
      ASSERT_EQ(outcome.matches.empty(), rejection.reason == Reason::never_fits) << "seed " << seed;
    }
  }
}

}  // namespace
}  // namespace parley::test
