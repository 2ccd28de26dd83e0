#include <gmock/gmock.h>

#include <fstream>
#include <regex>

#include <fmt/core.h>

#include "negotiator/cycle/empty_pool/emptied_slots.hpp"
#include "tests/negotiator/cycle/plain_matcher.hpp"
#include "tests/negotiator/cycle/random_pool.hpp"
#include "tests/negotiator/cycle/seeds.hpp"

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
       "the job requests 1 GPU, and no slot has any free"},
      {"but not if it is too old",
       {.slots = gpu_machine, .jobs = gpu_job(9)},
       Reason::never_fits,
       "the pool's one slot"},
      {"a parent's quota binds its children",
       {"GROUP_NAMES = a, a.x\nGROUP_QUOTA_a = 2\nGROUP_QUOTA_a.x = 5", partitionable_slot("p", 8),
        jobs(1, 3, "ada", R"(AccountingGroup = "a.x.ada")")},
       Reason::group_quota,
       "group a holds 2 of the 2 that its quota allows now (2 matched in this cycle)"},
      {"also one that could have surplus, and is left none",
       {"GROUP_NAMES = a, a.x, a.y\nGROUP_QUOTA_a = 2\nGROUP_QUOTA_a.x = 0\nGROUP_QUOTA_a.y = 2\n"
        "GROUP_ACCEPT_SURPLUS_a.x = true\nNEGOTIATOR_ALLOW_QUOTA_OVERSUBSCRIPTION = false",
        partitionable_slot("p", 8),
        jobs(1, 1, "ada", R"(AccountingGroup = "a.x.ada")") +
            jobs(2, 2, "bo", R"(AccountingGroup = "a.y.bo")")},
       Reason::group_quota,
       "group a holds 2 of the 2 that its quota allows now (2 matched in this cycle)"},
      {"but not a parent's quota that is not enforced",
       {"GROUP_NAMES = a, a.x\nGROUP_QUOTA_a = 2\nGROUP_QUOTA_a.x = 5\nNEGOTIATOR_STRICT_ENFORCE_QUOTA = "
        "false",
        partitionable_slot("p", 8), jobs(1, 6, "ada", R"(AccountingGroup = "a.x.ada")")},
       Reason::group_quota,
       "group a.x holds 5"},
      {"a group without quota never has a turn",
       {"GROUP_NAMES = a\nGROUP_QUOTA_a = 0", slot("s"), jobs(1, 1, "ada", R"(AccountingGroup = "a.ada")")},
       Reason::group_quota,
       "group a uses 0 of the 0"},
      {"remainders of shares are not handed out",
       {.slots = slot("a") + slot("b") + slot("c"), .jobs = jobs(1, 2, "ada") + jobs(2, 2, "bo")},
       Reason::fair_share,
       "ada@example.org holds 1 of a fair share of 1.5"},
      {"limits may depend on the slot",
       {"X_LIMIT = 1", slot("a", R"(Site = "x")"),
        jobs(1, 1, "ada", R"(ConcurrencyLimits = strcat(TARGET.Site, ":2"))")},
       Reason::concurrency_limit,
       "uses 0 of the 1 that concurrency limit x allows, and the job needs 2"},
      {"without any slot ad, nothing is known of what the job fits",
       {.jobs = jobs(1, 1, "ada")},
       Reason::no_slots,
       "no slots at all"},
      {"a match that is charged for a whole slot blocks the rest",
       {.config = "GROUP_NAMES = a\nGROUP_QUOTA_a = 20",
        .slots = partitionable_slot("p", 14) + partitionable_slot("q", 14),
        .jobs = jobs(1, 2, "ada", R"(AccountingGroup = "a.ada")"),
        .plain_pslots = true},
       Reason::group_quota,
       "holds 14 of the 20 that its quota allows now (1 matched in this cycle and 13 blocked by those "
       "matches "
       "until the next cycle), and HTCondor's rules give no turn"},
      {"a job needs what its lightest slot weighs",
       {.config = "GROUP_NAMES = a\nGROUP_QUOTA_a = 0\nNEGOTIATOR_PRE_JOB_RANK = Cpus",
        .slots = slot("big", "Cpus = 8") + slot("small", "Cpus = 2"),
        .jobs = jobs(1, 1, "ada", R"(AccountingGroup = "a.ada")")},
       Reason::group_quota,
       "the job needs 2 more"},
      {"the lightest slot is sought among those that suit the job",
       {.config = "GROUP_NAMES = a\nGROUP_QUOTA_a = 0\nNEGOTIATOR_PRE_JOB_RANK = Cpus",
        .slots = slot("a", "Cpus = 8") + slot("b", "Cpus = 6") + slot("c", "Cpus = 4") +
                 slot("d", "Cpus = 3") + slot("e", "Cpus = 2; Requirements = false") +
                 slot("f", "Cpus = 1; Requirements = false"),
        .jobs = jobs(1, 1, "ada", R"(AccountingGroup = "a.ada")")},
       Reason::group_quota,
       "the job needs 3 more"},
      {"a ceiling with room for the job can be too low for a turn",
       {.slots = partitionable_slot("p", 8),
        .jobs = jobs(1, 1, "ada"),
        .priorities = ad(R"(Name = "ada@example.org"; Ceiling = 5)")},
       Reason::ceiling,
       "uses 0 of a ceiling of 5, and HTCondor's rules give no turn for what is left, since the lightest "
       "slot weighs 8"},
      {"a slot that is about to shut down",
       {.config = "NEGOTIATOR_TRIM_SHUTDOWN_THRESHOLD = 60",
        .slots = slot("a", "DaemonShutdown = true"),
        .jobs = jobs(1, 1, "ada")},
       Reason::shutting_down,
       "about to shut down"},
      {"a drain with a Start of its own",
       {.slots = slot("a", "Draining = true; Start = false; Requirements = Start"),
        .jobs = jobs(1, 1, "ada")},
       Reason::draining,
       "draining"},
      {"but a job that is too large for the draining slot never fits",
       {.slots = partitionable_slot("p", 2, "Draining = true; Requirements = false"),
        .jobs = jobs(1, 1, "ada", "RequestCpus = 4")},
       Reason::never_fits,
       "one slot"},
      {"a slot that changes hands advertises no Requirements meanwhile",
       {.slots = claimed_slot("a", "bo", R"(State = "Preempting"; Requirements = false)"),
        .jobs = jobs(1, 1, "ada")},
       Reason::pool_busy,
       "1 core"},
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

TEST(Reasons, TellAPendingMatchFromUse) {
  TestPool pool{
      {.config = "GROUP_NAMES = a\nGROUP_QUOTA_a = 2",
       .slots = partitionable_slot("p", 8),
       .jobs = jobs(1, 1, "ada", R"(AccountingGroup = "a.ada")") + jobs(2, 1, "bo", "RequestCpus = 7"),
       .plain_pslots = true}};
  const cycle::SlotPosition slot{0};
  pool.snapshot.slots[slot].claims = 0;
  pool.snapshot.pending = {
      {.submitter = "a.ada@example.org", .weight = 2, .amounts = {{"cpus", 2}}, .slot = slot}};
  cycle::Negotiation negotiation = negotiate(pool.snapshot, pool.settings, pool.ledger);

  const cycle::JobExplanation small = negotiation.explain_job({.queue = 0});
  EXPECT_EQ(small.reason, "one_match_a_cycle");
  ASSERT_GE(small.obstacles.size(), 2);
  EXPECT_THAT(small.obstacles[1].detail,
              testing::HasSubstr("(2 held for earlier matches that the ads do not show yet)"));
  EXPECT_THAT(negotiation.explain_job({.queue = 1}).detail,
              testing::HasSubstr("needs 7 cores, and the most that is free on one is 6 (2 held for earlier"));
}

TEST(Reasons, AJobWithinACountedRequestHasItsOwnAnswer) {
  TestPool pool{{.config = "X_LIMIT = 2",
                 .slots = partitionable_slot("p", 8),
                 .jobs = jobs(1, 1, "ada", R"(ConcurrencyLimits = "x")")}};
  pool.snapshot.queues[0].requests[0].count = pool.snapshot.queues[0].idle_jobs = 10;
  cycle::Negotiation negotiation = negotiate(pool.snapshot, pool.settings, pool.ledger);
  EXPECT_EQ(negotiation.explain_job({.offset = 1}).reason, "matched");
  const cycle::JobExplanation sixth = negotiation.explain_job({.offset = 5});
  EXPECT_EQ(sixth.reason, "concurrency_limit");
  EXPECT_THAT(sixth.suggestions,
              testing::ElementsAre(
                  testing::Field(&cycle::Suggestion::text, "X_LIMIT = 6 would start the job"),
                  testing::Field(&cycle::Suggestion::text, testing::HasSubstr("front of its queue"))));
}

TEST(Reasons, EveryIdleJobHasOneAndTheIndexDoesNotChangeIt) {
  std::set<std::string_view> seen;
  for (std::uint32_t seed = 1; seed < scaled(200); ++seed) {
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
  for (std::uint32_t seed = 1; seed < scaled(200); ++seed) {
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
  EXPECT_GT(now_matched, scaled(100));
}

TEST(Reasons, OnlyAJobThatNeverFitsFindsNoSlotAloneInTheEmptiedPool) {
  for (std::uint32_t seed = 1; seed < scaled(100); ++seed) {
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
