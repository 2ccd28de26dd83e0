#include <gmock/gmock.h>

#include "classad/formats/unreadable.hpp"
#include "negotiator/pool/live/pending_matches.hpp"
#include "negotiator/pool/live/slot_projection.hpp"
#include "tests/negotiator/pool/wire_fixture.hpp"

namespace parley::pool {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

accounting::PendingMatch match_for_ada(std::string startd = "") {
  return {"slot1@n", std::move(startd), claim_digest("old"), "ada", 1};
}

using Live = WireFixture;

TEST_F(Live, PrivateAttributesNeverEnterAnAd) {
  const auto received =
      receive(R"(Name = "a"; claimid = "secret"; _condor_PrivKey = "key"; ChildClaimIds = { "x", "y" })");
  ASSERT_EQ(received.ad.lines.size(), 1U);
  EXPECT_EQ(received.secrets.string("ClaimId"), "secret");
  EXPECT_THAT(received.secrets.strings("ChildClaimIds"), ElementsAre("x", "y"));
}

TEST_F(Live, ABadLineSpoilsOnlyItsOwnAd) {
  for (const std::string& value : {std::string{"(1 +"}, '"' + std::string(5'000'000, 'x') + '"'}) {
    const auto spoilt = receive("A = 1; Start = " + value + "; B = 2");
    EXPECT_THAT(spoilt.problem, testing::StartsWith("Start cannot be read"));
    EXPECT_TRUE(is_partly_unreadable(spoilt.ad.ad));
    EXPECT_EQ(spoilt.ad.lines[1]->text, "Start = error");
    EXPECT_EQ(spoilt.ad.lines[2]->text, "B = 2");
    EXPECT_EQ(receive("A = 1; Start = true").problem, "");
  }
  EXPECT_LT(cache_.bytes(), 5'000'000U);
  EXPECT_THAT(receive("secret").problem, testing::StartsWith("an attribute cannot be read"));
}

TEST_F(Live, OfAHugeAdOnlyTheShortLinesAreKeptPastTheLimit) {
  for (int i = 0; i < 60; ++i)
    receiver_.add("A" + std::to_string(i) + " = \"" + std::string(1'000'000, 'x') + '"');
  const auto huge = receive(R"(RemoteUser = "ada")");
  EXPECT_THAT(huge.problem, testing::HasSubstr("the ad exceeds the size limit"));
  EXPECT_EQ(huge.ad.lines[60]->text, R"(RemoteUser = "ada")");
  EXPECT_LT(cache_.bytes(), 2 * classad::kMaxAdBytes);
  EXPECT_EQ(receive("A = 1").problem, "");
}

TEST_F(Live, SignificantAttributesAreThoseThatSlotsAndPolicySeekInAJob) {
  const auto configuration = config::Configuration::parse(
      "NEGOTIATOR_PRE_JOB_RANK = Cpus - TARGET.Size\nNEGOTIATOR_POST_JOB_RANK = "
      "SubmitterUserPrio\nPREEMPTION_RANK = RemoteUserPrio\n"
      "NEGOTIATOR_JOB_CONSTRAINT = Site");
  const std::string_view start =
      "Cpus = 1; Start = Healthy && Project && TARGET.Cpus && MY.Own && MemoryUsage && Slot2_State && "
      "CurrentTime";
  const LiveSlots slots = {slot("a", std::string{start} + "; Healthy = true; Project = true"),
                           slot("b", std::string{start} + "; Healthy = true")};
  EXPECT_THAT(SignificantAttributes{configuration}.of(slots, cycle::CycleSettings{configuration}),
              ElementsAre("ConcurrencyLimits", "Cpus", "Project", "RequestCpus", "RequestDisk",
                          "RequestMemory", "Site", "Size"));
}

TEST_F(Live, APolicysBareNamesOfWhatStartdsCopyAreNotSignificant) {
  const auto configuration = config::Configuration::parse(
      "NEGOTIATOR_PRE_JOB_RANK = ImageSize + Mine + TARGET.DiskUsed + NiceUser\nNEGOTIATOR_POST_JOB_RANK = "
      "0\n"
      "PREEMPTION_RANK = JobUniverse\nSTARTD_JOB_ATTRS = mine, DiskUsed");
  const LiveSlots slots = {slot("a", "Cpus = 1"), slot("b", "Start = JobUniverse")};
  EXPECT_THAT(SignificantAttributes{configuration}.of(slots, cycle::CycleSettings{configuration}),
              ElementsAre("ConcurrencyLimits", "DiskUsed", "JobUniverse", "RequestCpus", "RequestDisk",
                          "RequestMemory"));
}

TEST_F(Live, AMatchWithASlotThatIsClaimedAsAWholeEndsThoughItsIdStays) {
  const auto is_pending = [&](int heard, int child_since) {
    const LiveSlots slots = {
        slot("slot1@n",
             R"(PartitionableSlot = true; State = "Claimed"; NumDynamicSlots = 1; LastHeardFrom = )" +
                 std::to_string(heard),
             {"old"}),
        slot("slot1_1@n",
             R"(DynamicSlot = true; State = "Claimed"; RemoteUser = "ada"; EnteredCurrentState = )" +
                 std::to_string(child_since))};
    accounting::PendingMatch match = match_for_ada();
    match.claims_since = match.starts_until = 100;
    PendingMatches matches;
    matches.add(match, PendingMatches::Time{} + 120s);
    cycle::Snapshot snapshot;
    matches.reconcile(slots, {}, snapshot);
    return snapshot.slots.at(0).claims == 0U;
  };
  EXPECT_TRUE(is_pending(100, 99));
  EXPECT_FALSE(is_pending(100, 100));
  EXPECT_FALSE(is_pending(102, 99));
}

TEST_F(Live, ADeliveredMatchCountsUntilTheAdsShowWhatCameOfIt) {
  struct Case {
    std::string_view why;
    LiveSlots slots;
    std::chrono::seconds after;
    std::size_t pending;
    std::uint32_t claims_on_offer;
  };
  const std::string_view free = R"(State = "Unclaimed")";
  const std::string_view parent = "PartitionableSlot = true; NumDynamicSlots = 1";
  const Case cases[] = {
      {"the ad is as it was", {slot("slot1@n", free, {"old"})}, 5s, 1, 0},
      {"the schedd never claimed it", {slot("slot1@n", free, {"old"})}, 120s, 0, 1},
      {"the claim came and went", {slot("slot1@n", free, {"new"})}, 5s, 0, 1},
      {"the claim shows, but the id is stale",
       {slot("slot1@n", R"(State = "Claimed"; RemoteUser = "ada")", {"old"})},
       5s,
       0,
       0},
      {"the victim is still leaving",
       {slot("slot1@n", R"(State = "Preempting"; RemoteUser = "bo"; PreemptingUser = "ada")", {"new"})},
       5s,
       1,
       0},
      {"the parent's other ids wait", {slot("slot1@n", parent, {"old", "other"})}, 5s, 1, 0},
      {"the parent's ad came before its child's", {slot("slot1@n", parent, {"new"})}, 5s, 1, 0},
      {"both came",
       {slot("slot1@n", parent, {"new"}), slot("slot1_1@n", R"(DynamicSlot = true; State = "Claimed")")},
       5s,
       0,
       1},
  };
  const PendingMatches::Time start{};
  for (const auto& [why, slots, after, pending, claims_on_offer] : cases) {
    PendingMatches matches;
    matches.add(match_for_ada(), start + 120s);
    cycle::Snapshot snapshot;
    matches.reconcile(slots, start + after, snapshot);
    EXPECT_EQ(snapshot.pending.size(), pending) << why;
    EXPECT_EQ(snapshot.slots.at(0).claims, claims_on_offer) << why;
  }
}

TEST_F(Live, AMatchIsNotTakenForThatOfAnotherStartdsSlotOfTheSameName) {
  const auto claims_on_offer = [&](const char* address_now, const char* claim_id) {
    const LiveSlots slots = {slot("slot1@n", R"(StartdIpAddr = "<other>")", {"its own"}),
                             slot("slot1@n", address_now, {claim_id})};
    PendingMatches matches;
    matches.add(match_for_ada("<ours>"), PendingMatches::Time{} + 120s);
    cycle::Snapshot snapshot;
    matches.reconcile(slots, {}, snapshot);
    return std::tuple{snapshot.slots.at(0).claims, snapshot.slots.at(1).claims, snapshot.pending.size()};
  };
  EXPECT_EQ(claims_on_offer(R"(StartdIpAddr = "<ours>")", "old"), std::tuple(1U, 0U, 1U));
  EXPECT_EQ(claims_on_offer(R"(StartdIpAddr = "<moved>")", "old"), std::tuple(1U, 0U, 1U));
  EXPECT_EQ(claims_on_offer(R"(StartdIpAddr = "<ours>")", "new"), std::tuple(1U, 1U, 0U));
}

TEST_F(Live, AMatchOutlastsAGapInTheAdsButNotAChildThatNeverShows) {
  const PendingMatches::Time start{};
  PendingMatches matches;
  matches.add(match_for_ada(), start + 120s);
  const auto claims_on_offer = [&](const char* claim_id, std::chrono::seconds after) {
    const LiveSlots slots = {slot("slot1@n", "PartitionableSlot = true; NumDynamicSlots = 1", {claim_id})};
    cycle::Snapshot snapshot;
    matches.reconcile(slots, start + after, snapshot);
    return snapshot.slots.at(0).claims;
  };
  cycle::Snapshot empty;
  matches.reconcile({}, start + 1s, empty);
  EXPECT_EQ(claims_on_offer("old", 2s), 0U);
  EXPECT_EQ(claims_on_offer("new", 3s), 0U);
  EXPECT_EQ(claims_on_offer("new", 13s), 1U);
}

TEST_F(Live, UnmatchableSlotsAreFetchedWithWhatJobsAndPolicyRead) {
  const cycle::CycleSettings settings{config::Configuration::parse(
      "NEGOTIATOR_CONSIDER_PREEMPTION = false\nNEGOTIATOR_SLOT_POOLSIZE_CONSTRAINT = Counted")};
  LiveSlots slots;
  slots.push_back({.wire = receive(R"(MachineResources = "Cpus FPGAs")").ad});
  cycle::Snapshot pool{.queues = {{}}};
  SlotProjection projection;
  const auto lacked = [&](std::string_view job) {
    pool.queues[0].requests = {{receive(job).ad.ad}};
    return projection.learn(pool, settings, SlotProjection::read_by(slots));
  };
  const auto asked_of = [&](std::string_view lines) {
    classad::ExprPool expressions;
    const auto& expr = expressions.parse(projection.expression(settings), classad::Syntax::old_strings);
    return std::string{classad::Evaluator{}.evaluate(expr, receive(lines).ad.ad).text().value()};
  };
  using testing::HasSubstr;
  EXPECT_EQ(projection.expression(settings), "");
  EXPECT_FALSE(lacked("Requirements = Arch"));
  EXPECT_FALSE(lacked("Requirements = TARGET.arch"));
  EXPECT_TRUE(lacked("Requirements = Colour"));
  EXPECT_THAT(asked_of(R"(State = "Claimed")"), testing::AllOf(HasSubstr("Arch"), HasSubstr("Colour"),
                                                               HasSubstr("Counted"), HasSubstr("FPGAs")));
  EXPECT_EQ(asked_of(R"(State = "Unclaimed")"), "");
  EXPECT_EQ(asked_of(R"(State = "Claimed"; PartitionableSlot = true)"), "");

  EXPECT_TRUE(lacked("Requirements = eval(Text)"));
  EXPECT_EQ(asked_of(R"(State = "Claimed")"), "");
  EXPECT_NE(asked_of(R"(State = "Claimed"; DynamicSlot = true)"), "");
}

}  // namespace
}  // namespace parley::pool
