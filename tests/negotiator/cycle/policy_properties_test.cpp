#include <gmock/gmock.h>

#include <fmt/format.h>

#include "negotiator/ads/ad_reader.hpp"
#include "tests/negotiator/cycle/dice.hpp"
#include "tests/negotiator/cycle/plain_matcher.hpp"
#include "tests/negotiator/cycle/random_pool.hpp"
#include "tests/negotiator/cycle/seeds.hpp"

namespace parley::test {
namespace {

constexpr std::string_view kVersion = "PARLEY_POLICY_VERSION = 1\n";

int number(const classad::Ad& ad, std::string_view name) {
  classad::Evaluator evaluator;
  return static_cast<int>(AdReader{ad, evaluator}.number(classad::Name{name}).value_or(-1));
}

const classad::Ad& job_of(const TestPool& pool, const cycle::Match& match) {
  return pool.snapshot.queues[match.queue].requests[match.request].ad;
}

TEST(PolicyProperties, EqualSubmittersWithAlikeJobsEndWithinOneJob) {
  for (std::uint32_t seed = 0; seed < scaled(200); ++seed) {
    Dice dice{seed};
    PoolText text{fmt::format("{}PARLEY_FAIR_SHARE = dominant\n", kVersion)};
    for (int i = dice(1, 6); i > 0; --i) text.slots += partitionable_slot(fmt::format("p{}", i), dice(4, 16));
    const std::string size =
        fmt::format("RequestCpus = {}; RequestMemory = {}", dice(1, 3), dice(1, 8) * 1000);
    const int submitters = dice(2, 6);
    for (int i = 1; i <= submitters; ++i) {
      text.jobs += jobs(i, 100, fmt::format("u{}", i), size);
      text.priorities += ad(fmt::format(R"(Name = "u{}@example.org"; Priority = {}; PriorityFactor = 1000)",
                                        i, dice(1, 9) * 500));
    }
    std::vector<int> counts(submitters);
    for (const cycle::Match& match : TestPool{text}.dry_run().matches) ++counts[match.queue];
    const auto [fewest, most] = std::ranges::minmax(counts);
    ASSERT_GT(most, 0) << "seed " << seed;
    ASSERT_LE(most - fewest, 1) << "seed " << seed;
  }
}

TEST(PolicyProperties, NoMatchBreaksAHardSpread) {
  std::size_t held_back = 0;
  for (std::uint32_t seed = 0; seed < 200; ++seed) {
    Dice dice{seed};
    PoolText text{fmt::format("{}PARLEY_SPREAD_KEYS = Zone, Rack\nPARLEY_FAIR_SHARE = {}\n", kVersion,
                              seed % 2 == 0 ? "dominant" : "htcondor")};
    std::map<int, int> members;
    for (int i = dice(2, 9); i > 0; --i) {
      const int zone = dice(-1, 3);
      const std::string where =
          fmt::format("Rack = {}{}", dice(0, 2), zone < 0 ? "" : fmt::format("; Zone = {}", zone));
      text.slots += partitionable_slot(fmt::format("slot1@n{}", i), dice(1, 8), where);
      const int running = dice(0, 2);
      for (int claim = 1; claim <= running; ++claim)
        text.slots +=
            claimed_slot(fmt::format("slot1_{}@n{}", claim, i), "ada", R"(SpreadSet = "WEB"; )" + where);
      if (zone >= 0) members[zone] += running;
    }
    const int max_skew = dice(1, 3);
    const std::string spread_by = fmt::format(
        R"(SpreadSet = "web"; SpreadBy = {{ [Key="zone";MaxSkew={};Hard=true], [Key="Rack"] }})", max_skew);
    text.jobs = jobs(1, 30, "ada", spread_by) + jobs(2, dice(0, 9), "bo", spread_by);

    const TestPool pool{text};
    const cycle::Outcome outcome = pool.dry_run();
    for (const cycle::Match& match : outcome.matches) {
      const int zone = number(pool.snapshot.slots[match.slot].ad, "Zone");
      ASSERT_GE(zone, 0) << "seed " << seed;
      if (match.queue != 0) continue;
      const int least = std::ranges::min_element(members, {}, &std::pair<const int, int>::second)->second;
      ASSERT_LE(++members[zone] - least, max_skew) << "seed " << seed;
    }
    held_back += std::ranges::count(outcome.rejections, cycle::Reason::spread, &cycle::Rejection::reason);
  }
  EXPECT_GT(held_back, 50U) << "the spread must have something to prevent";
}

/// Cheapest preemption done plainly, on machines with two resources.
class PlainEviction {
 public:
  struct Size {
    int cores;
    int memory;
  };
  struct Claim {
    std::uint32_t slot;
    Size size;
    int lost;
    bool eligible;
  };
  struct Machine {
    Size free;
    std::vector<Claim> claims{};
  };

  static bool fits(Size job, Size room, const std::vector<Claim>& victims) {
    for (const Claim& victim : victims)
      room = {room.cores + victim.size.cores, room.memory + victim.size.memory};
    return job.cores <= room.cores && job.memory <= room.memory;
  }

  static std::vector<Claim> victims_on(const Machine& machine, Size job) {
    std::vector<Claim> victims;
    std::ranges::copy_if(machine.claims, std::back_inserter(victims), &Claim::eligible);
    if (!fits(job, machine.free, victims)) return {};
    std::ranges::sort(victims, {},
                      [](const Claim& each) { return std::tuple{-each.lost, each.size.cores, each.slot}; });
    for (const Claim& claim : std::vector{victims}) {
      std::vector<Claim> fewer = victims;
      std::erase_if(fewer, [&](const Claim& each) { return each.slot == claim.slot; });
      if (fits(job, machine.free, fewer)) victims = fewer;
    }
    return victims;
  }

  static std::pair<int, std::size_t> cost(const std::vector<Claim>& victims) {
    int lost = 0;
    for (const Claim& victim : victims) lost += victim.lost;
    return {lost, victims.size()};
  }

  /// Checks the match, and applies it.
  void follow(const cycle::Match& match, Size job) {
    Machine& chosen = machines.at(match.slot.value());
    std::vector<Claim> victims;
    for (const cycle::SlotPosition slot : match.victims) {
      const auto claim = std::ranges::find(chosen.claims, slot.value(), &Claim::slot);
      ASSERT_TRUE(claim != chosen.claims.end() && claim->eligible);
      victims.push_back(*claim);
    }
    ASSERT_TRUE(fits(job, chosen.free, victims));
    for (std::size_t i = 0; i < victims.size(); ++i) {
      std::vector<Claim> fewer = victims;
      fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
      ASSERT_FALSE(fits(job, chosen.free, fewer)) << "a victim is needless";
    }
    for (const auto& [slot, machine] : machines) {
      if (victims.empty()) break;
      ASSERT_FALSE(fits(job, machine.free, {})) << "a free slot would have done";
      const std::vector<Claim> others = victims_on(machine, job);
      ASSERT_TRUE(others.empty() || cost(victims) <= cost(others)) << "a cheaper plan was missed";
    }
    for (const Claim& victim : victims) {
      job = {std::max(0, job.cores - victim.size.cores), std::max(0, job.memory - victim.size.memory)};
      std::ranges::find(chosen.claims, victim.slot, &Claim::slot)->eligible = false;
    }
    chosen.free = {chosen.free.cores - job.cores, chosen.free.memory - job.memory};
  }

  std::map<std::uint32_t, Machine> machines;
};

TEST(PolicyProperties, CheapestTakesTheCheapestPlanAndNoNeedlessVictim) {
  std::size_t with_several = 0;
  for (std::uint32_t seed = 0; seed < scaled(300); ++seed) {
    Dice dice{seed};
    PoolText text{
        fmt::format("{}PARLEY_PREEMPTION = cheapest\nPREEMPTION_REQUIREMENTS = MY.Soft\n"
                    "NEGOTIATOR_IGNORE_USER_PRIORITIES = {}\n",
                    kVersion, seed % 2 == 0)};
    PlainEviction plain;
    std::uint32_t next_slot = 0;
    for (int i = dice(1, 8); i > 0; --i) {
      auto& [free, claims] = plain.machines[next_slot++] = {{dice(0, 2), dice(0, 4)}};
      text.slots += partitionable_slot(fmt::format("slot1@n{}", i), free.cores,
                                       fmt::format("Memory = {}", free.memory));
      for (int claim = 1, count = dice(0, 8); claim <= count; ++claim) {
        const PlainEviction::Size size{dice(1, 4), dice(1, 4)};
        const int age = dice(0, 6) * 100;
        claims.push_back({next_slot++, size, age * size.cores, dice(0, 4) > 0});
        text.slots += claimed_slot(fmt::format("slot1_{}@n{}", claim, i), "old",
                                   fmt::format("Cpus = {}; Memory = {}; JobStart = {}; Soft = {}", size.cores,
                                               size.memory, kNow - age, claims.back().eligible));
      }
    }
    for (int cluster = 1; cluster <= 4; ++cluster) {
      text.jobs += jobs(cluster, dice(1, 5), cluster % 2 == 0 ? "ada" : "bo",
                        fmt::format("RequestCpus = {}; RequestMemory = {}", dice(1, 7), dice(1, 7)));
    }
    const TestPool pool{text};
    for (const cycle::Match& match : pool.dry_run().matches) {
      const classad::Ad& job = job_of(pool, match);
      ASSERT_NO_FATAL_FAILURE(plain.follow(match, {number(job, "RequestCpus"), number(job, "RequestMemory")}))
          << "seed " << seed;
      with_several += match.victims.size() > 1 ? 1 : 0;
    }
  }
  EXPECT_GT(with_several, scaled(300));
}

PoolText with_policies(std::uint32_t seed) {
  PoolText text = random_pool(seed, 24);
  Dice dice{seed};
  text.config += fmt::format(
      "{}PARLEY_FAIR_SHARE = {}\nPARLEY_PREEMPTION = {}\nPARLEY_SPREAD_KEYS = Site, Load\n"
      "PARLEY_SETUP_REQUESTS = true\nPARLEY_RESERVATION_REQUIREMENTS = RequestCpus > 1\n"
      "PARLEY_RESERVATION_DELAY = 0\nPARLEY_MAX_RESERVATIONS = 3\n",
      kVersion, seed % 2 == 0 ? "dominant" : "htcondor", seed % 3 == 0 ? "htcondor" : "cheapest");
  text.jobs += jobs(90, 6, "b.dee",
                    fmt::format(R"(SpreadSet = "s"; SpreadBy = {{ [Key="Site";Hard={}], [Key="Load"] }}; )"
                                "SetupRequestMemory = 1500; Minutes = 3",
                                dice(0, 1) == 1));
  text.jobs += jobs(91, 2, "gus", fmt::format("RequestCpus = {}; Minutes = 3", dice(3, 5)));
  if (seed % 5 < 2) text.grants.names = {"submit"};
  if (seed % 5 == 0) text.jobs += jobs(92, 1, "ada", R"(GlobalJobId = "bare#92.0#1"; Minutes = 3)");
  return text;
}

TEST(PolicyProperties, TheIndexDecidesAsThePlainMatcherDoesAndEveryJobIsAccountedFor) {
  std::set<cycle::Reason> seen;
  for (std::uint32_t seed = 0; seed < scaled(200); ++seed) {
    TestPool pool{with_policies(seed)};
    for (int round = 0; round < 2; ++round) {
      const cycle::Outcome outcome = pool.dry_run();
      const cycle::Outcome plain = pool.dry_run(PlainMatcher::make);
      ASSERT_EQ(pool.pairs(outcome), pool.pairs(plain)) << "seed " << seed;
      ASSERT_EQ(outcome.waiting, plain.waiting) << "seed " << seed;
      ASSERT_EQ(outcome.groups, plain.groups) << "seed " << seed;
      std::size_t jobs = outcome.matches.size();
      for (const cycle::Rejection& rejection : outcome.rejections) {
        jobs += rejection.jobs;
        seen.insert(rejection.reason);
      }
      ASSERT_EQ(jobs, outcome.idle_jobs) << "seed " << seed;
      pool.ledger.waiting = outcome.waiting;
      pool.snapshot.slots.at(seed % pool.snapshot.slots.size()).first_call = 0;
    }
  }
  using enum cycle::Reason;
  EXPECT_THAT(seen, testing::IsSupersetOf({awaits_reservation, reserved_for_other, spread, group_quota}));
}

TEST(PolicyProperties, AVersionAloneChangesNoDecision) {
  for (std::uint32_t seed = 0; seed < 50; ++seed) {
    PoolText text = with_policies(seed);
    text.config = random_pool(seed, 24).config;
    const auto before = TestPool{text}.pairs();
    text.config += kVersion;
    ASSERT_EQ(TestPool{text}.pairs(), before) << "seed " << seed;
  }
}

}  // namespace
}  // namespace parley::test
