#include <gmock/gmock.h>

#include <random>

#include <fmt/core.h>

#include "tests/negotiator/cycle/random_pool.hpp"

// The outcome of a cycle counts only the matches that reached their schedds.
namespace parley::test {
namespace {

using cycle::Outcome;

Outcome delivering(const TestPool& pool, const cycle::Delivered& delivered) {
  cycle::Negotiation negotiation = negotiate(pool.snapshot, pool.settings, pool.ledger);
  EXPECT_EQ(negotiation.plan().matches.size(), delivered.size());
  negotiation.give_reasons();
  return negotiation.conclude(delivered);
}

const accounting::ResourceFigures& cores_of(const accounting::GroupFigures& group) {
  return *std::ranges::find(group.resources, "cpus", &accounting::ResourceFigures::name);
}

TEST(Delivery, AVictimLosesNothingToAMatchThatIsNotDelivered) {
  const TestPool pool{
      {"GROUP_NAMES = a, b\nGROUP_QUOTA_a = 1\nGROUP_QUOTA_b = 0\nPREEMPTION_REQUIREMENTS = true",
       claimed_slot("s", "bo",
                    fmt::format(R"(AccountingGroup = "b.bo@example.org"; JobStart = {})", kNow - 100)),
       jobs(1, 1, "ada", R"(AccountingGroup = "a.ada")")}};
  const accounting::GroupId preemptor = *pool.settings.groups.find("a");
  const accounting::GroupId victim = *pool.settings.groups.find("b");

  const Outcome sent = delivering(pool, {true});
  EXPECT_EQ(sent.groups[preemptor].in_use, 1);
  EXPECT_EQ(sent.groups[victim].in_use, 0);
  EXPECT_EQ(cores_of(sent.groups[victim]).preempted_seconds, 100);
  EXPECT_THAT(sent.rejections, testing::IsEmpty());

  const Outcome lost = delivering(pool, {false});
  EXPECT_THAT(lost.matches, testing::IsEmpty());
  EXPECT_EQ(lost.groups[preemptor].in_use, 0);
  EXPECT_EQ(cores_of(lost.groups[preemptor]).pending, 1);
  EXPECT_EQ(lost.groups[victim].in_use, 1);
  EXPECT_EQ(cores_of(lost.groups[victim]).allocated, 1);
  EXPECT_EQ(cores_of(lost.groups[victim]).preempted_seconds, 0);
  ASSERT_EQ(lost.rejections.size(), 1U);
  EXPECT_EQ(lost.rejections[0].reason, cycle::Reason::next_cycle);
  EXPECT_THAT(sentence_of(lost.rejections[0]), testing::HasSubstr("did not reach its schedd"));
}

TEST(Delivery, AJobKeepsItsReservationUntilItsMatchIsDelivered) {
  TestPool pool{{"PARLEY_POLICY_VERSION = 1\nPARLEY_RESERVATION_REQUIREMENTS = RequestCpus >= 4",
                 partitionable_slot("slot1@n", 4), jobs(1, 1, "ada", "RequestCpus = 4")}};
  pool.ledger.waiting["ada@example.org"] = {.schedd = "submit",
                                            .cluster = 1,
                                            .proc = 0,
                                            .since = kNow - 60,
                                            .slot = "slot1@n",
                                            .expires = kNow + 60};
  EXPECT_THAT(delivering(pool, {true}).waiting, testing::IsEmpty());

  const Outcome lost = delivering(pool, {false});
  EXPECT_EQ(lost.waiting, pool.ledger.waiting);
  EXPECT_EQ(lost.reservations.size(), 1U);
  EXPECT_EQ(cores_of(lost.groups[0]).reserved, 4);
  EXPECT_EQ(lost.groups[0].in_use, 0);
}

TEST(Delivery, TheJobsOfACountedRequestAreToldApart) {
  TestPool pool{{.slots = slot("a") + slot("b") + slot("c"), .jobs = jobs(1, 4, "ada")}};
  auto& requests = pool.snapshot.queues[0].requests;
  requests.resize(1);
  requests[0].count = 4;
  const Outcome outcome = delivering(pool, {true, false, false});
  const auto stands_for = [](std::uint32_t matched, std::uint64_t jobs, cycle::Reason reason) {
    using cycle::Rejection;
    return AllOf(testing::Field(&Rejection::matched, matched), testing::Field(&Rejection::jobs, jobs),
                 testing::Field(&Rejection::reason, reason));
  };
  EXPECT_THAT(outcome.rejections, ElementsAre(stands_for(1, 2, cycle::Reason::next_cycle),
                                              stands_for(3, 1, cycle::Reason::pool_busy)));
  EXPECT_EQ(cores_of(outcome.groups[0]).pending, 3);
}

TEST(Delivery, EveryJobIsAccountedForWhicheverMatchesAreLost) {
  std::size_t victims_spared = 0;
  for (std::uint32_t seed = 0; seed < 100; ++seed) {
    const TestPool pool{random_pool(seed, 24)};
    const Outcome whole = pool.dry_run();
    std::mt19937 random{seed};
    cycle::Delivered some;
    while (some.size() < whole.matches.size()) some.push_back(random() % 2 == 0);

    const Outcome partial = delivering(pool, some);
    ASSERT_EQ(std::ssize(partial.matches), std::ranges::count(some, true)) << "seed " << seed;
    std::size_t accounted = partial.matches.size();
    for (const cycle::Rejection& rejection : partial.rejections) accounted += rejection.jobs;
    ASSERT_EQ(accounted, partial.idle_jobs) << "seed " << seed;

    for (const accounting::GroupFigures& group :
         delivering(pool, cycle::Delivered(some.size(), false)).groups) {
      ASSERT_EQ(group.in_use, group.claimed) << "seed " << seed;
      ASSERT_EQ(group.matches, 0U) << "seed " << seed;
    }
    for (const cycle::Match& match : whole.matches) victims_spared += match.preempted_slots().size();
  }
  EXPECT_GT(victims_spared, 30U) << "the pools must have preemptions to take back";
}

TEST(Delivery, SkippingTheReasonsChangesNothingElse) {
  for (std::uint32_t seed = 0; seed < 50; ++seed) {
    const TestPool pool{random_pool(seed, 24)};
    cycle::Negotiation negotiation =
        negotiate(pool.snapshot, pool.settings, pool.ledger, {.reasons_follow = false});
    const Outcome without = negotiation.conclude(all_delivered(negotiation.plan()));
    const Outcome with = pool.dry_run();
    ASSERT_THAT(without.rejections, testing::IsEmpty());
    ASSERT_EQ(pool.pairs(without), pool.pairs(with)) << "seed " << seed;
    ASSERT_EQ(without.groups, with.groups) << "seed " << seed;
  }
}

}  // namespace
}  // namespace parley::test
