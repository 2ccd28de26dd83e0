#include <gmock/gmock.h>

#include <numeric>
#include <random>

#include <fmt/format.h>

#include "negotiator/pool/live/grant_terms.hpp"
#include "negotiator/pool/live/passed_limits.hpp"
#include "negotiator/pool/live/pending_matches.hpp"
#include "negotiator/pool/live/roundings.hpp"
#include "negotiator/pool/live/slot_lines.hpp"
#include "tests/negotiator/pool/wire_fixture.hpp"

namespace parley::pool {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::int64_t kSent = 1000;

/// Asks a grant as a schedd does.
class Schedd {
 public:
  explicit Schedd(const GrantTerms& terms) {
    for (const std::string& line : grant_lines(terms))
      (line.starts_with("NegotiatorMatchExpr") ? copied_ : only_on_offer_) += line + "; ";
  }

  bool allows_offer(std::string_view job) { return allows(only_on_offer_ + "PartitionableSlot = true", job); }

  bool allows(std::string_view slot, std::string_view job) {
    const std::string ads = fmt::format("SLOT = [{}{}]; ", copied_, slot);
    if (const classad::Value for_all = ask(ads); for_all.is(classad::Type::boolean)) return for_all.holds();
    return ask(fmt::format("{}JOB = [ProcId = 0; {}]; ", ads, job)).holds();
  }

  /// What a job has once a claim was made for it.
  [[nodiscard]] std::string mark() const { return "MATCH_EXP_" + copied_; }

  std::int64_t now = kSent;

 private:
  classad::Value ask(std::string_view ads) {
    const std::string text =
        fmt::format("[{}Answer = eval(SLOT.NegotiatorMatchExprParleyGrant)].Answer", ads);
    return classad::Evaluator{{.now = now}}.evaluate(expressions_.parse(text, classad::Syntax::new_strings),
                                                     {});
  }

  classad::ExprPool expressions_;
  std::string copied_;
  std::string only_on_offer_;
};

/// A partitionable slot of 64 cores whose startd rounds requests up to a multiple of `quantum`.
struct Startd {
  std::vector<int> child_cores{};
  std::vector<std::int64_t> entered{};
  int quantum = 1;

  [[nodiscard]] int free() const { return 64 - std::reduce(child_cores.begin(), child_cores.end()); }

  [[nodiscard]] std::string leftovers() const {
    return fmt::format(
        "PartitionableSlot = true; Cpus = {}; NumDynamicSlots = {}; ChildCpus = {{{}}}; "
        "ChildEnteredCurrentState = {{{}}}",
        free(), entered.size(), fmt::join(child_cores, ","), fmt::join(entered, ","));
  }

  int claim(int requested) {
    entered.push_back(kSent);
    return child_cores.emplace_back((requested + quantum - 1) / quantum * quantum);
  }
};

/// The cores of each job that starts, from endless queues of every size. A size is its own autocluster.
std::vector<int> fill(const GrantTerms& terms, Startd startd) {
  Schedd schedd{terms};
  const auto job_of = [](int size) { return fmt::format("AutoClusterId = {}", size); };
  const auto next = [&](bool is_first) {
    int size = 4;
    while (size > 0 &&
           !(is_first ? schedd.allows_offer(job_of(size)) : schedd.allows(startd.leftovers(), job_of(size))))
      --size;
    return size;
  };
  std::vector<int> started;
  for (int size = next(true); size > 0 && startd.free() > 0; size = next(false)) {
    const int cores = startd.claim(size);
    const std::string claim = fmt::format("Cpus = {}", cores);
    if (schedd.allows(claim, schedd.mark() + job_of(size)) || schedd.allows(claim, job_of(9)))
      started.push_back(cores);
  }
  return started;
}

TEST(GrantTerms, StartThePlannedJobsAndPassNoBoundWhateverEndedOrIsRounded) {
  std::size_t cut_short = 0;
  for (std::uint32_t seed = 0; seed < 150; ++seed) {
    std::mt19937 random{seed};
    const auto below = [&](int bound) { return static_cast<int>(random() % bound); };
    Startd startd{.child_cores = {4, 8, 2}, .entered = {10, 20, kSent - 1}, .quantum = 1 << below(3)};
    GrantTerms terms{.baseline = {3, 50, kSent}, .starts_until = kSent + 30, .fills_until = kSent + 5};
    std::vector<int> planned;
    for (int runs = 1 + below(3); runs > 0; --runs) {
      const int size = 1 + below(4);
      if (!planned.empty() && planned.back() == size) continue;
      const int jobs = 1 + below(3);
      terms.runs.push_back({size, jobs, static_cast<double>(size) * jobs});
      planned.insert(planned.end(), jobs, size);
    }
    terms.max_cores = std::reduce(planned.begin(), planned.end()) + below(3);
    const int still_there = below(4);
    startd.child_cores.resize(still_there);
    startd.entered.resize(still_there);

    const std::vector<int> started = fill(terms, startd);
    ASSERT_LE(std::reduce(started.begin(), started.end()), terms.max_cores) << "seed " << seed;
    ASSERT_TRUE(startd.quantum > 1 || started == planned) << "seed " << seed;
    cut_short += started.size() < planned.size() ? 1 : 0;
  }
  EXPECT_GT(cut_short, 20U);
}

TEST(GrantTerms, EndAtTheirDeadlines) {
  Schedd schedd{{.runs = {{7, 2, 2}},
                 .baseline = {0, 64, kSent},
                 .starts_until = kSent + 30,
                 .fills_until = kSent + 5,
                 .reuses_until = kSent + 10}};
  const std::string job = "AutoClusterId = 7";
  const auto allowed_after = [&](std::int64_t seconds) {
    schedd.now = kSent + seconds;
    return std::vector{schedd.allows(Startd{{1}, {kSent}}.leftovers(), job), schedd.allows("Cpus = 1", job),
                       schedd.allows("Cpus = 1", schedd.mark() + job), schedd.allows_offer(job)};
  };
  EXPECT_THAT(allowed_after(4), ElementsAre(true, true, true, true));
  EXPECT_THAT(allowed_after(5), ElementsAre(false, true, true, true));
  EXPECT_THAT(allowed_after(10), ElementsAre(false, false, true, true));
  EXPECT_THAT(allowed_after(30), ElementsAre(false, false, false, false));
}

TEST(GrantTerms, CountWithoutTheListsOfChildrenToo) {
  Schedd schedd{{.runs = {{7, 2, 2}}, .baseline = {1, 9, kSent}, .fills_until = kSent + 5}};
  const std::string job = "AutoClusterId = 7";
  EXPECT_TRUE(schedd.allows("PartitionableSlot = true; NumDynamicSlots = 2; Cpus = 8", job));
  EXPECT_FALSE(schedd.allows("PartitionableSlot = true; NumDynamicSlots = 3; Cpus = 7", job));
}

TEST(GrantTerms, KeepJobsThatNeedAMatchOffOtherJobsClaims) {
  Schedd schedd{{.runs = {{7, 1, 1}}, .preempts = true, .spreads = true}};
  EXPECT_TRUE(schedd.allows("Cpus = 1", "Other = 1"));
  EXPECT_TRUE(schedd.allows("Cpus = 1", R"(ConcurrencyLimits = "db")"));
  for (const std::string job : {"SpreadBy = {}", "ConcurrencyLimits = TARGET.Site"}) {
    EXPECT_FALSE(schedd.allows("Cpus = 1", job)) << job;
    EXPECT_TRUE(schedd.allows("Cpus = 1", schedd.mark() + job)) << job;
  }
}

TEST(GrantTerms, LeaveOtherConcurrencyLimitsOnlyToAScheddThatComparesThem) {
  const std::string job = R"(AutoClusterId = 8; ConcurrencyLimits = "db")";
  for (const bool compares : {false, true}) {
    Schedd schedd{{.runs = {{7, 2, 2}},
                   .baseline = {0, 64, kSent},
                   .starts_until = kSent + 30,
                   .fills_until = kSent + 5,
                   .compares_limits = compares}};
    EXPECT_EQ(schedd.allows_offer(job), compares);
    EXPECT_EQ(schedd.allows(Startd{{1}, {kSent}}.leftovers(), job), compares);
    EXPECT_FALSE(schedd.allows(Startd{{1}, {kSent}}.leftovers(), "AutoClusterId = 8"));
    EXPECT_FALSE(schedd.allows(Startd{{1, 1}, {kSent, kSent}}.leftovers(), job));
  }
}

TEST(GrantTerms, AreNotAskedOfRequests) {
  const std::string question = R"(eval(TARGET.NegotiatorMatchExprParleyGrant ?: "true"))";
  EXPECT_EQ(without_grant_question("_condor_RESOURCE_CONSTRAINT = (TARGET.Memory > 1) && " + question),
            "_condor_RESOURCE_CONSTRAINT = (TARGET.Memory > 1) && true");
  EXPECT_EQ(without_grant_question("_condor_RESOURCE_CONSTRAINT = (TARGET.Memory > 1)"), std::nullopt);
  EXPECT_EQ(without_grant_question("Requirements = " + question), std::nullopt);
}

class LiveGrants : public WireFixture {
 protected:
  /// The parent, as heard of that long after the grant, with an old claim of ada's and some new ones.
  LiveSlots machine(const char* claim_id, int heard, int new_claims) {
    LiveSlots slots;
    slots.push_back(slot("slot1@n",
                         fmt::format("PartitionableSlot = true; NumDynamicSlots = {}; LastHeardFrom = {}",
                                     new_claims + 1, kSent + heard),
                         {claim_id}));
    for (int i = 0; i <= new_claims; ++i) {
      slots.push_back(slot(fmt::format("slot1_{}@n", i + 1),
                           fmt::format(R"(DynamicSlot = true; State = "Claimed"; RemoteUser = "ada"; )"
                                       "EnteredCurrentState = {}",
                                       i == 0 ? kSent - 1 : kSent)));
    }
    return slots;
  }
};

TEST_F(LiveGrants, CountUntilTheirClaimsShowOrCanNoLongerBeMade) {
  const struct {
    const char* why;
    LiveSlots slots;
    int seconds;
    std::size_t pending;
    std::uint32_t claims_on_offer;
  } cases[] = {
      {"nothing has happened", machine("old", 31, 0), 99, 3, 0},
      {"the schedd let it lapse", machine("old", 32, 0), 32, 0, 1},
      {"the schedd is in mid-grant", machine("new", 6, 1), 7, 2, 0},
      {"it stopped short", machine("new", 7, 1), 7, 0, 1},
      {"its jobs have ended, and no later ad comes", machine("new", 1, 0), 8, 0, 1},
      {"it is done", machine("new", 1, 3), 1, 0, 1},
      {"it is done, but the claim id is older than the ads", machine("old", 1, 3), 1, 0, 0},
  };
  for (const auto& [why, slots, seconds, pending, claims_on_offer] : cases) {
    PendingMatches matches;
    for (const std::int64_t number : {1, 2, 3}) {
      matches.add({.slot = "slot1@n",
                   .claim_digest = claim_digest("old"),
                   .submitter = "ada",
                   .weight = 1,
                   .claim_number = number,
                   .claims_since = kSent,
                   .starts_until = kSent + 30,
                   .fills_until = kSent + 5},
                  PendingMatches::Time{} + 120s);
    }
    cycle::Snapshot snapshot{.now = kSent + seconds};
    matches.reconcile(slots, {}, snapshot);
    EXPECT_EQ(snapshot.pending.size(), pending) << why;
    EXPECT_EQ(snapshot.slots.at(0).claims, claims_on_offer) << why;
  }
}

cycle::Snapshot with_queues(std::initializer_list<const char*> submitters, std::int32_t idle_proc = 0) {
  cycle::Snapshot snapshot{.slots = {{}, {}}};
  for (const char* name : submitters)
    snapshot.queues.push_back(
        {.submitter = name, .schedd = "submit", .requests = {{{}, 5, idle_proc}}, .takes_grants = true});
  return snapshot;
}

Roundings::Trial adas_trial(double cost, double max_cores) {
  return {{},   "slot1@n", claim_digest("old"), QueueName{with_queues({"ada"}).queues[0]}, {5, 0}, 1,
          cost, max_cores};
}

TEST_F(LiveGrants, AreSuspectedOfRoundingOnlyIfAClaimWasMadeAndItsJobIsIdle) {
  const auto suspects = [&](const char* claim_id, std::int32_t idle_proc) {
    Roundings roundings;
    roundings.add(adas_trial(1, 2));
    return roundings.take_suspects(with_queues({"ada"}, idle_proc), machine(claim_id, 0, 0), {}).size();
  };
  EXPECT_EQ(suspects("new", 0), 1U);
  EXPECT_EQ(suspects("new", 1), 0U);
  EXPECT_EQ(suspects("old", 0), 0U);
}

TEST_F(LiveGrants, TeachLittleAtATimeToOneQueueForAWhile) {
  const auto costs = [&](const Roundings::Trial& trial, std::chrono::minutes later) {
    Roundings roundings;
    roundings.learn(trial, {});
    cycle::Snapshot snapshot = with_queues({"ada", "bo"});
    roundings.enter_in(snapshot, machine("new", 0, 0), Roundings::Time{} + later);
    const std::pair key{cycle::SlotPosition{0}, 1.0};
    return std::pair{snapshot.queues[0].rounded_costs[key], snapshot.queues[1].rounded_costs[key]};
  };
  EXPECT_EQ(costs(adas_trial(1, 10), 10min), std::pair(2.0, 0.0));
  EXPECT_EQ(costs(adas_trial(2, 2), 0min), std::pair(3.0, 0.0));
  EXPECT_EQ(costs(adas_trial(2, 2), 11min), std::pair(0.0, 0.0));
}

TEST_F(LiveGrants, GoRoundAmongTheQueuesThatWaitForASlot) {
  const LiveSlots slots = machine("new", 0, 0);
  const cycle::SlotPosition parent{0};
  SlotLines lines;
  std::vector<std::uint32_t> served;
  for (int i = 0; i < 12; ++i) {
    cycle::Snapshot snapshot = with_queues({"ada", "bo", "cy"});
    lines.enter_in(snapshot, names_of(slots));
    cycle::Plan plan;
    if (i % 2 == 1) {
      snapshot.slots[parent].claims = 0;
    } else {
      served.push_back(snapshot.slots[parent].first_call.value_or(0));
      plan.matches = {{.queue = served.back(), .slot = parent}};
      plan.deferrals = {{parent, 0}, {parent, 1}, {parent, 2}};
    }
    lines.follow(plan, snapshot, names_of(slots));
  }
  EXPECT_THAT(served, ElementsAre(0, 1, 2, 0, 1, 2));
}

TEST(PassedLimits, NameOnlyTheScheddsThatLackGrants) {
  const cycle::CycleSettings settings{config::Configuration::parse("")};
  const cycle::Snapshot snapshot{.queues = {{.submitter = "ada", .schedd = "bare"},
                                            {.submitter = "ada", .schedd = "good", .takes_grants = true},
                                            {.submitter = "bo", .schedd = "bare"}}};
  cycle::Outcome outcome;
  outcome.submitters = {{.name = "ada", .ceiling = 4, .is_above_ceiling = true},
                        {.name = "bo", .ceiling = 5}};
  outcome.use = {{"ada", {.slots = 5, .weight = 5}}, {"bo", {.slots = 5, .weight = 5}}};
  EXPECT_THAT(
      passed_limits(outcome, snapshot, settings.groups),
      ElementsAre(testing::AllOf(HasSubstr("ada is past its ceiling of 4"), HasSubstr("on schedd bare,"))));
}

}  // namespace
}  // namespace parley::pool
