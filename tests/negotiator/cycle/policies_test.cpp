#include <gmock/gmock.h>

#include <fmt/core.h>

#include "tests/negotiator/cycle/test_pool.hpp"

// What the worked examples in tests/data/policies leave out.
namespace parley::test {
namespace {

using cycle::Reason;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string knobs(std::string_view lines) {
  return fmt::format("PARLEY_POLICY_VERSION = 1\n{}\n", lines);
}

std::string reserving(std::string_view more = "") {
  return knobs(fmt::format(
      "PARLEY_RESERVATION_REQUIREMENTS = RequestCpus >= 4\nPARLEY_RESERVATION_DELAY = 0\n{}", more));
}

/// Four cores, one of them claimed for 600 s more.
std::string nearly_free_machine() {
  return partitionable_slot("slot1@n", 3) +
         claimed_slot("slot1_1@n", "old", fmt::format("JobStart = {}; AllowedJobDuration = 700", kNow - 100));
}

std::vector<std::string> sentences(const cycle::Outcome& outcome) {
  std::vector<std::string> found;
  found.reserve(outcome.rejections.size());
  for (const cycle::Rejection& each : outcome.rejections) found.push_back(sentence_of(each));
  return found;
}

TEST(Reservations, ExplainBothTheJobThatWaitsAndThoseKeptOut) {
  const cycle::Outcome outcome =
      TestPool{{reserving(), nearly_free_machine(), jobs(1, 1, "ada", "RequestCpus = 4") + jobs(2, 1, "bo")}}
          .dry_run();
  EXPECT_THAT(
      sentences(outcome),
      ElementsAre("slot1@n is reserved for the job for up to 86400 s more; it will have room within 600 s",
                  "slot1@n has room, but is reserved for job 1.0 of ada@example.org; an "
                  "AllowedJobDuration of 600 or less would end in time"));
  EXPECT_EQ(outcome.groups[0].in_use, 1);
}

/// Full machines of eight cores, one for each holder.
std::string full_machines(std::initializer_list<std::string_view> holders) {
  std::string text;
  int number = 0;
  for (const std::string_view holder : holders) {
    text += partitionable_slot(fmt::format("slot1@n{}", ++number), 0);
    text += claimed_slot(fmt::format("slot1_1@n{}", number), holder, "Cpus = 8; Memory = 16384");
  }
  return text;
}

TEST(Reservations, AddToWhatTheirGroupHoldsAndAreNotReportedAsUse) {
  const std::string large = jobs(1, 1, "a.ada", "RequestCpus = 8");
  const std::string config =
      reserving("GROUP_NAMES = a\nGROUP_QUOTA_a = 16\nNEGOTIATOR_CONSIDER_PREEMPTION = false");
  const cycle::Outcome outcome = TestPool{
      {config, full_machines({"a.bo", "cy"}) + slot("small", "Start = TARGET.ClusterId == 2"),
       large + jobs(2, 1, "a.bo") +
           jobs(3, 1, "cy")}}.dry_run();
  ASSERT_EQ(outcome.reservations.size(), 1U);
  EXPECT_EQ(outcome.reservations[0].job.slot, "slot1@n2");
  EXPECT_THAT(sentences(outcome),
              ElementsAre(HasSubstr("is reserved"),
                          HasSubstr("of the 16 that its quota allows now (8 in use and 8 reserved"),
                          HasSubstr("no slot that suits the job has room")));
}

TEST(Reservations, DoNotCountTwiceWhatTheirGroupMustGiveUp) {
  const std::string config =
      reserving("GROUP_NAMES = a\nGROUP_QUOTA_a = 16\nNEGOTIATOR_CONSIDER_PREEMPTION = false");
  const std::string small_machines = partitionable_slot("p", 6) + partitionable_slot("q", 6);
  const cycle::Outcome outcome = TestPool{
      {config, full_machines({"a.bo"}) + small_machines,
       jobs(1, 1, "a.ada", "RequestCpus = 8") +
           jobs(2, 20, "a.cy")}}.dry_run();
  EXPECT_EQ(outcome.reservations.size(), 1U);
  EXPECT_EQ(outcome.matches.size(), 8U);
}

TEST(Reservations, AllowBackfillOnlyWhereSlotsAreCarved) {
  PoolText text{reserving(), nearly_free_machine(),
                jobs(1, 1, "ada", "RequestCpus = 4") + jobs(2, 1, "bo", "AllowedJobDuration = 600")};
  EXPECT_THAT(TestPool{text}.pairs(), ElementsAre("2.0 slot1@n"));
  text.plain_pslots = true;
  EXPECT_THAT(TestPool{text}.pairs(), IsEmpty());
}

TEST(Reservations, ProtectTheClaimsOfTheSlotFromPreemption) {
  const std::string config = "PREEMPTION_REQUIREMENTS = true\n";
  PoolText text{reserving(config), nearly_free_machine(),
                jobs(1, 1, "ada", "RequestCpus = 4") + jobs(2, 1, "bo")};
  EXPECT_THAT(TestPool{text}.pairs(), IsEmpty());
}

TEST(Reservations, FollowAJobInTheMiddleOfItsCluster) {
  TestPool pool{{reserving(), partitionable_slot("slot1@n", 4), jobs(1, 3, "ada", "RequestCpus = 4")}};
  pool.ledger.waiting["ada@example.org"] = {"submit", 1, 1, kNow - 10, "slot1@n", kNow + 10};
  const cycle::Outcome outcome = pool.dry_run();
  EXPECT_THAT(pool.pairs(outcome), ElementsAre("1.1 slot1@n"));
  EXPECT_EQ(outcome.rejections.size(), 2U);
  EXPECT_THAT(outcome.waiting, IsEmpty());
}

TEST(Reservations, TakeOneJobOfACountedRequest) {
  TestPool pool{{reserving(), nearly_free_machine(), jobs(1, 1, "ada", "RequestCpus = 4")}};
  pool.snapshot.queues[0].requests[0].count = 5;
  const cycle::Outcome outcome = pool.dry_run();
  EXPECT_THAT(outcome.rejections, ElementsAre(testing::Field(&cycle::Rejection::jobs, 1),
                                              testing::Field(&cycle::Rejection::jobs, 4)));
  EXPECT_EQ(outcome.groups[0].resources[0].pending, 20);
  EXPECT_EQ(outcome.groups[0].resources[0].reserved, 4);
}

TEST(Reservations, OutlastASlotThatIsNotOnOfferButNotAClockSetBack) {
  TestPool pool{{reserving(), nearly_free_machine(), jobs(1, 1, "ada", "RequestCpus = 4")}};
  pool.snapshot.slots.front().claims = 0;
  pool.ledger.waiting["ada@example.org"] = {"submit", 1, 0, kNow + 5000, "slot1@n", kNow + 5100};
  EXPECT_EQ(pool.dry_run().waiting.at("ada@example.org").expires, kNow + 100);
}

TEST(Spread, AJobWhoseWishesMakeNoSenseStaysIdleWithAWarning) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {R"(SpreadBy = { [Key="Zone"] })", "no SpreadSet"},
      {R"(SpreadSet = 1; SpreadBy = { [Key="Zone"] })", "no SpreadSet"},
      {R"(SpreadSet = "s"; SpreadBy = "Zone")", "no list"},
      {R"(SpreadSet = "s"; SpreadBy = { "Zone" })", "is no ad"},
      {R"(SpreadSet = "s"; SpreadBy = { [Key=1] })", "no Key"},
      {R"(SpreadSet = "s"; SpreadBy = { [Key="Zone"], [Key="Rack"] })",
       "entry 2 of SpreadBy has the key Rack"},
      {R"(SpreadSet = "s"; SpreadBy = { [Key="Zone";MaxSkew=0] })", "MaxSkew"},
      {R"(SpreadSet = "s"; SpreadBy = { [Key="Zone";Hard="yes"] })", "Hard"}};
  for (const auto& [spread_by, problem] : cases) {
    const cycle::Outcome outcome = TestPool{
        {knobs("PARLEY_SPREAD_KEYS = Zone"), slot("a", "Zone = 1"),
         jobs(1, 1, "ada", spread_by)}}.dry_run();
    EXPECT_THAT(sentences(outcome), ElementsAre(HasSubstr(problem))) << spread_by;
    EXPECT_THAT(outcome.warnings, ElementsAre(HasSubstr(problem))) << spread_by;
    EXPECT_EQ(outcome.groups[0].resources[0].pending, 1) << spread_by;
  }
}

TEST(Spread, CountsMatchesThatTheAdsDoNotShowYet) {
  TestPool pool{{knobs("PARLEY_SPREAD_KEYS = Zone"),
                 partitionable_slot("a", 4, "Zone = 1") + partitionable_slot("b", 8, "Zone = 2"),
                 jobs(1, 1, "ada", R"(SpreadSet = "s"; SpreadBy = { [Key="Zone"] })")}};
  EXPECT_THAT(pool.pairs(), ElementsAre("1.0 a"));
  pool.snapshot.pending.push_back(
      {.submitter = "ada@example.org", .weight = 1, .spread_set = "S", .slot = cycle::SlotPosition{0}});
  EXPECT_THAT(pool.pairs(), ElementsAre("1.0 b"));
}

TEST(Spread, PrefersACrowdedFreeSlotToPreempting) {
  const std::string slots = partitionable_slot("a", 4, "Zone = 1") + claimed_slot("b", "old", "Zone = 2");
  const TestPool pool{{knobs("PARLEY_SPREAD_KEYS = Zone\nPREEMPTION_REQUIREMENTS = true"), slots,
                       jobs(1, 2, "ada", R"(SpreadSet = "s"; SpreadBy = { [Key="Zone"] })")}};
  EXPECT_THAT(pool.pairs(), ElementsAre("1.0 a", "1.1 a"));
}

TEST(Cheapest, GivesTheVictimsDevicesToTheJob) {
  const std::string resources = R"(MachineResources = "Cpus Memory Disk GPUs"; )";
  const auto claim = [&](int number, int capability, int age) {
    return claimed_slot(
        fmt::format("slot1_{}@n", number), "old",
        fmt::format("{0}GPUs = 1; AvailableGPUs = {{ G{1} }}; G{1} = [Capability={2}]; JobStart = {3}",
                    resources, number, capability, kNow - age));
  };
  const TestPool pool{{knobs("PARLEY_PREEMPTION = cheapest\nPREEMPTION_REQUIREMENTS = true"),
                       partitionable_slot("slot1@n", 4, resources + "GPUs = 0; AvailableGPUs = { }") +
                           claim(1, 7, 10) + claim(2, 9, 500),
                       jobs(1, 1, "ada",
                            "RequestGPUs = 1; Wish = Capability >= 8; Requirements = countMatches(MY.Wish, "
                            "TARGET.AvailableGPUs) >= 1")}};
  EXPECT_THAT(pool.dry_run().matches,
              ElementsAre(testing::Field(&cycle::Match::victims, ElementsAre(cycle::SlotPosition{2}))));
}

TEST(Cheapest, PreemptsNobodyForAJobThatALimitKeepsFromAFreeSlot) {
  const TestPool pool{
      {knobs("PARLEY_PREEMPTION = cheapest\nPREEMPTION_REQUIREMENTS = true\nPARLEY_FAIR_SHARE = dominant"),
       slot("big", "Cpus = 8") + claimed_slot("a", "old") + claimed_slot("b", "old"), jobs(1, 1, "ada"),
       ad(R"(Name = "ada@example.org"; Ceiling = 1)")}};
  EXPECT_THAT(pool.dry_run().rejections,
              ElementsAre(testing::Field(&cycle::Rejection::reason, Reason::ceiling)));
}

TEST(Cheapest, BreaksTiesByThePreemptionRankOfTheVictims) {
  const std::string slots = partitionable_slot("slot1@a", 0) + claimed_slot("slot1_1@a", "old", "Worth = 2") +
                            partitionable_slot("slot1@b", 0) + claimed_slot("slot1_1@b", "old", "Worth = 1");
  const TestPool pool{
      {knobs("PARLEY_PREEMPTION = cheapest\nPREEMPTION_REQUIREMENTS = true\nPREEMPTION_RANK = -Worth"), slots,
       jobs(1, 1, "ada")}};
  EXPECT_THAT(pool.pairs(), ElementsAre("1.0 slot1@b"));
}

TEST(Dominant, ServesFloorsFirstAndChargesAPlainSlotOnlyTheRequest) {
  PoolText text{knobs("PARLEY_FAIR_SHARE = dominant\nGROUP_NAMES = g\nGROUP_QUOTA_g = 2"),
                partitionable_slot("p", 2), jobs(1, 2, "g.ada") + jobs(2, 2, "g.bo"),
                ad(R"(Name = "g.bo@example.org"; Floor = 2)")};
  EXPECT_THAT(TestPool{text}.pairs(), ElementsAre("2.0 p", "2.1 p"));
  text.plain_pslots = true;
  text.slots = partitionable_slot("p", 16);
  EXPECT_THAT(TestPool{text}.dry_run().matches, ElementsAre(testing::Field(&cycle::Match::cost, 1)));
}

TEST(Dominant, SaysWhenPreemptingWouldReverseTheOrder) {
  const TestPool pool{{knobs("PARLEY_FAIR_SHARE = dominant\nPREEMPTION_REQUIREMENTS = true"),
                       claimed_slot("a", "old"), jobs(1, 1, "ada")}};
  EXPECT_THAT(sentences(pool.dry_run()),
              ElementsAre(HasSubstr("ada@example.org would get ahead of its victim")));
}

TEST(SetupRequests, RaiseOnlyNumbersAndAlsoWhatTheJobDoesNotRequest) {
  const std::string machine =
      partitionable_slot("p", 8, R"(MachineResources = "Cpus Memory Disk GPUs"; GPUs = 3)");
  const auto matches = [&](std::string_view setup) {
    return TestPool{{knobs("PARLEY_SETUP_REQUESTS = true"), machine, jobs(1, 8, "ada", setup)}}
        .pairs()
        .size();
  };
  EXPECT_EQ(matches("setuprequestcpus = RequestCpus * 4"), 2U);
  EXPECT_EQ(matches("SetupRequestGPUs = 1"), 3U);
  EXPECT_EQ(matches(R"(SetupRequestCpus = "4"; SetupRequestGPUs = true; SetupRequestMemory = 1)"), 8U);
}

TEST(SetupRequests, DecideFitWhateverRequirementsSay) {
  const std::string slots =
      partitionable_slot("a", 4) +
      partitionable_slot("g", 8, R"(MachineResources = "Cpus Memory Disk GPUs"; GPUs = 1)");
  const TestPool pool{
      {knobs("PARLEY_SETUP_REQUESTS = true"), slots, jobs(1, 3, "ada", "SetupRequestGPUs = 1")}};
  EXPECT_THAT(pool.pairs(), ElementsAre("1.0 g"));
}

TEST(SetupRequests, AreComparedWithTheRequestsAsWritten) {
  const TestPool pool{
      {knobs("PARLEY_SETUP_REQUESTS = true"), partitionable_slot("p", 8),
       jobs(1, 1, "ada",
            "RequestMemory = RequestCpus * 1000; SetupRequestCpus = 4; SetupRequestMemory = 2000")}};
  EXPECT_THAT(pool.dry_run().matches.at(0).amounts, ElementsAre(4, 2000, 10));
}

}  // namespace
}  // namespace parley::test
