#include <gmock/gmock.h>

#include <random>

#include <fmt/core.h>

#include "negotiator/ads/ad_reader.hpp"
#include "tests/negotiator/cycle/plain_matcher.hpp"
#include "tests/negotiator/cycle/random_pool.hpp"

namespace parley::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view kIpv4Slot = R"(MyAddress = "<10.0.0.1:9618>")";
constexpr std::string_view kIpv6Slot = R"(MyAddress = "<[fd00::1]:9618>")";
constexpr std::string_view kIpv4Schedd = R"(ScheddIpAddr = "<10.0.0.2:9618>")";

TEST(AddressFamilies, AreThoseOfTheMainAddressAndOfAddrs) {
  using enum AddressFamilies;
  const std::pair<std::string_view, AddressFamilies> cases[] = {
      {"<10.0.0.1:9618>", ipv4},
      {"<[fd00::1]:9618?addrs=[fd00--1]-9618&alias=4.example.org>", ipv6},
      {"<10.0.0.1:9618?addrs=10.0.0.1-9618+[fd00--1]-9618>", both},
      {"<[fd00::1]:9618?CCBID=x&addrs=10.0.0.1-9618>", both},
      {"<10.0.0.1:9618?addrs=10.0.0.1-9618&CCBID=a+[b>", ipv4},
      {"<node7:9618?addrs=[fd00--1]-9618+", ipv6},
      {"<node7:9618>", both},
      {"", both}};
  for (const auto& [address, want] : cases) EXPECT_EQ(families_of(address), want) << address;
}

TEST(Audience, EachScheddGetsOnlyTheSlotsThatItCanHave) {
  const PoolText text{.config = "NEGOTIATOR_IGNORE_USER_PRIORITIES = true",
                      .slots = slot("a", kIpv6Slot) +
                               partitionable_slot("b", 1, R"(RemoteScheddName = "two")") +
                               slot("c", kIpv4Slot) + slot("d", R"(RemoteScheddName = "two")"),
                      .jobs = jobs(1, 4, "ada") + jobs(2, 4, "bo", at_schedd("two")),
                      .submitters = submitter("ada", "submit", kIpv4Schedd) + submitter("bo", "two")};
  EXPECT_THAT(TestPool{text}.pairs(), ElementsAre("1.0 c", "1.1 d", "2.0 a", "2.1 b"));
}

TEST(Audience, TheClaimantGetsTheRestOfItsSlotOnlyIfPreemptionIsOff) {
  PoolText text{
      .slots =
          slot("shut", "Cpus = 8; Start = false") +
          partitionable_slot(
              "p", 4, R"(State = "Claimed"; RemoteUser = "ada@example.org"; RemoteScheddName = "submit")"),
      .jobs = jobs(1, 1, "ada"),
      .plain_pslots = true};
  EXPECT_THAT(TestPool{text}.pairs(), testing::IsEmpty());
  text.config = "NEGOTIATOR_CONSIDER_PREEMPTION = false";
  const cycle::Outcome outcome = TestPool{text}.dry_run();
  EXPECT_EQ(outcome.matches.at(0).preempts, "");
  EXPECT_EQ(outcome.submitters.at(0).in_use, 4);
}

TEST(Audience, IsTheReasonOnlyIfTheJobWouldOtherwiseFit) {
  struct Case {
    std::string slots;
    std::string_view reason;
    std::string_view detail;
  };
  const std::string claimed = R"(RemoteScheddName = "two"; )";
  const Case cases[] = {
      {slot("a", kIpv6Slot), "address_family",
       "1 slot that would suit the job is on another version of IP than its schedd"},
      {partitionable_slot("a", 2, claimed), "other_schedd",
       "1 slot that would suit the job is claimed by another schedd"},
      {partitionable_slot("a", 2, claimed + std::string{kIpv6Slot}), "address_family", "version of IP"},
      {slot("a", fmt::format("{}; Start = false", kIpv6Slot)), "never_fits", "would not match"},
      {slot("a", kIpv6Slot) + claimed_slot("b", "bo"), "pool_busy", "the one slot that suits the job"}};
  for (const auto& [slots, reason, detail] : cases) {
    const TestPool pool{
        {.slots = slots, .jobs = jobs(1, 1, "ada"), .submitters = submitter("ada", "submit", kIpv4Schedd)}};
    const cycle::JobExplanation why =
        cycle::negotiate(pool.snapshot, pool.settings, pool.ledger).explain_job({});
    EXPECT_EQ(why.reason, reason);
    EXPECT_THAT(why.detail, HasSubstr(detail));
    EXPECT_THAT(why.notes, testing::Each(testing::Not(HasSubstr("Something more")))) << reason;
    EXPECT_EQ(why.funnel.back().slots, 0U) << reason;
  }
}

/// A random pool whose slots and schedds differ in their addresses, with some slots claimed as a whole.
class MixedPool : public TestPool {
 public:
  explicit MixedPool(std::uint32_t seed) : TestPool{text_for(seed)} {
    constexpr std::array kAddresses{"<10.0.0.1:1>", "<[fd00::1]:1>", "<10.0.0.1:1?addrs=[fd00--1]-1>"};
    constexpr std::array kSchedds{"one", "two", "three"};
    std::mt19937 random{seed};
    for (cycle::AdvertisedSlot& slot : snapshot.slots) {
      classad::AdBuilder layer{arena};
      layer.set("MyAddress", classad::Value::string(kAddresses.at(random() % 3)));
      if (random() % 2 == 0) layer.set("RemoteScheddName", classad::Value::string(kSchedds.at(random() % 2)));
      slot.ad = layer.build(&arena.make<classad::Ad>(slot.ad));
    }
    // Alike jobs of one submitter are one class of the index, whichever schedd has them.
    for (const cycle::Queue& queue : std::vector{snapshot.queues}) snapshot.queues.push_back(queue);
    for (cycle::Queue& queue : snapshot.queues) {
      queue.schedd = kSchedds.at(random() % 3);
      queue.families = families_of(kAddresses.at(random() % 3));
      queue.takes_grants = !snapshot.carve_plain_slots && random() % 3 > 0;
    }
  }

  [[nodiscard]] bool is_allowed(const cycle::Match& match) const {
    classad::Evaluator evaluator;
    const AdReader slot{snapshot.slots[match.slot].ad, evaluator};
    const cycle::Queue& queue = snapshot.queues[match.queue];
    return overlap(families_of(slot.text(classad::Name{"MyAddress"}).value_or("")), queue.families) &&
           (!slot.holds(classad::Name{"PartitionableSlot"}) ||
            slot.text(classad::Name{"RemoteScheddName"}).value_or(queue.schedd) == queue.schedd);
  }

 private:
  static PoolText text_for(std::uint32_t seed) {
    PoolText text = random_pool(seed, 24);
    text.config += fmt::format(
        "PARLEY_POLICY_VERSION = 1\nPARLEY_FAIR_SHARE = {}\nPARLEY_PREEMPTION = {}\n"
        "PARLEY_RESERVATION_REQUIREMENTS = RequestCpus > 1\nPARLEY_RESERVATION_DELAY = 0\n",
        seed % 4 == 0 ? "dominant" : "htcondor", seed % 3 == 0 ? "cheapest" : "htcondor");
    text.plain_pslots = seed % 5 < 2;
    return text;
  }
};

TEST(Audience, HoldsInBothMatchersUnderGrantsPreemptionAndPolicies) {
  std::size_t preemptions = 0;
  std::set<cycle::Reason> reasons;
  for (std::uint32_t seed = 0; seed < 150; ++seed) {
    const MixedPool pool{seed};
    const cycle::Outcome outcome = pool.dry_run();
    ASSERT_EQ(pool.pairs(outcome), pool.pairs(pool.dry_run(PlainMatcher::make))) << "seed " << seed;
    for (const cycle::Match& match : outcome.matches) {
      ASSERT_TRUE(pool.is_allowed(match)) << "seed " << seed;
      preemptions += match.preempts.empty() ? 0 : 1;
    }
    for (const cycle::Rejection& rejection : outcome.rejections) reasons.insert(rejection.reason);
  }
  EXPECT_GT(preemptions, 50U);
  EXPECT_THAT(reasons, testing::IsSupersetOf({cycle::Reason::other_schedd, cycle::Reason::address_family}));
}

TEST(Audience, NoSlotIsReservedForAScheddThatCannotHaveIt) {
  const auto machine = [](std::string_view host, std::string_view address) {
    return partitionable_slot(fmt::format("slot1@{}", host), 0, address) +
           claimed_slot(fmt::format("slot1_1@{}", host), "bo", "DynamicSlot = true; Cpus = 2");
  };
  const TestPool pool{
      {.config =
           "PARLEY_POLICY_VERSION = 1\nPARLEY_RESERVATION_REQUIREMENTS = true\nPARLEY_RESERVATION_DELAY = 0",
       .slots = machine("a", kIpv6Slot) + machine("b", kIpv4Slot),
       .jobs = jobs(1, 1, "ada"),
       .submitters = submitter("ada", "submit", kIpv4Schedd)}};
  EXPECT_EQ(pool.dry_run().reservations.at(0).job.slot, "slot1@b");
}

}  // namespace
}  // namespace parley::test
