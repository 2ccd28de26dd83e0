// Spread and reservations skip most slots. These tests work out the same choices by looking at all of them.

#include <gtest/gtest.h>

#include <array>
#include <map>

#include <fmt/format.h>

#include "tests/negotiator/cycle/dice.hpp"
#include "tests/negotiator/cycle/test_pool.hpp"

namespace parley::test {
namespace {

struct RackedMachine {
  int cores;
  int rack;
  int speed;
};

/// Places one set of one-core jobs that need some speed, the fastest machine first, and returns the machines.
std::vector<std::size_t> spread_plainly(std::vector<RackedMachine>& machines, int jobs, int least_speed,
                                        bool hard) {
  std::map<int, int> members;
  for (const RackedMachine& machine : machines) {
    if (machine.speed >= least_speed) members[machine.rack];
  }
  std::vector<std::size_t> chosen;
  for (; jobs > 0 && !members.empty(); --jobs) {
    const int least = std::ranges::min_element(members, {}, &std::pair<const int, int>::second)->second;
    std::map<std::pair<int, int>, std::size_t> open;
    for (std::size_t i = 0; i < machines.size(); ++i) {
      if (machines[i].cores == 0 || machines[i].speed < least_speed) continue;
      const int excess = members[machines[i].rack] - least;
      if (excess == 0 || !hard) open.try_emplace({excess, -machines[i].speed}, i);
    }
    if (open.empty()) break;
    RackedMachine& machine = machines[chosen.emplace_back(open.begin()->second)];
    --machine.cores;
    ++members[machine.rack];
  }
  return chosen;
}

TEST(PolicyShortcuts, SpreadChoosesAsALookAtEveryMachineWould) {
  for (std::uint32_t seed = 0; seed < 30; ++seed) {
    Dice dice{seed};
    PoolText text{
        "PARLEY_POLICY_VERSION = 1\nPARLEY_SPREAD_KEYS = Rack\nPARLEY_FAIR_SHARE = dominant\n"
        "NEGOTIATOR_PRE_JOB_RANK = Speed\nNEGOTIATOR_POST_JOB_RANK = 0\n"};
    std::vector<RackedMachine> machines(80);
    const int racks = dice.pick({3, 20, 200});
    for (std::size_t i = 0; i < machines.size(); ++i) {
      const auto [cores, rack, speed] = machines[i] = {dice(1, 4), dice(1, racks), dice(0, 999)};
      text.slots += partitionable_slot(fmt::format("slot1@n{}", i), cores,
                                       fmt::format("Memory = 99999; Rack = {}; Speed = {}", rack, speed));
    }
    std::vector<std::string> wanted;
    for (int set = 1; set <= 4; ++set) {
      const int count = dice(10, 70);
      const int least_speed = dice.pick({0, 0, 500, 900});
      const bool hard = dice(0, 1) == 0;
      text.jobs +=
          jobs(set, count, "ada",
               fmt::format(
                   R"(SpreadSet = "s{}"; SpreadBy = {{ [Key="Rack";Hard={}] }}; Requirements = Speed >= {})",
                   set, hard, least_speed));
      int proc = 0;
      for (const std::size_t machine : spread_plainly(machines, count, least_speed, hard))
        wanted.push_back(fmt::format("{}.{} slot1@n{}", set, proc++, machine));
    }
    ASSERT_GT(wanted.size(), 10U);
    ASSERT_EQ(TestPool{text}.pairs(), wanted) << "seed " << seed;
  }
}

/// A machine of four claims, each of two cores, with the seconds in which they end.
struct FullMachine {
  std::string name;
  int free_memory;
  int memory_of_claims;
  std::array<int, 4> ends;
  bool is_kept = false;

  /// When it will have room. Nothing if it is too small.
  [[nodiscard]] std::optional<int> start(int cores, int memory) const {
    for (int gone = 1; gone <= 4; ++gone) {
      if (2 * gone >= cores && free_memory + (gone * memory_of_claims) >= memory) return ends.at(gone - 1);
    }
    return std::nullopt;
  }
};

TEST(PolicyShortcuts, AReservationTakesTheMachineThatHasRoomSoonest) {
  for (std::uint32_t seed = 0; seed < 30; ++seed) {
    Dice dice{seed};
    PoolText text{
        "PARLEY_POLICY_VERSION = 1\nPARLEY_RESERVATION_REQUIREMENTS = true\nPARLEY_RESERVATION_DELAY = 0\n"
        "PARLEY_MAX_RESERVATIONS = 99\nNEGOTIATOR_CONSIDER_PREEMPTION = false\n"};
    std::vector<FullMachine> machines;
    for (int i = 10; i < 40; ++i) {
      FullMachine machine{fmt::format("slot1@n{}", i), dice(10, 30) * 100, dice(5, 20) * 100, {}};
      text.slots += partitionable_slot(machine.name, 0, fmt::format("Memory = {}", machine.free_memory));
      for (int claim = 0, end = 0; claim < 4; ++claim) {
        end = machine.ends.at(claim) = end + dice(1, 5);
        text.slots +=
            claimed_slot(fmt::format("slot1_{}@n{}", claim + 1, i), "old",
                         fmt::format("Cpus = 2; Memory = {}; JobStart = {}; AllowedJobDuration = {}",
                                     machine.memory_of_claims, kNow, end));
      }
      machines.push_back(machine);
    }
    std::vector<std::string> wanted;
    for (int user = 10; user < 25; ++user) {
      const int cores = dice(1, 8);
      const int memory = dice(500, 8000);
      text.jobs += jobs(user, 1, fmt::format("u{}", user),
                        fmt::format("RequestCpus = {}; RequestMemory = {}", cores, memory));
      std::map<int, FullMachine*> by_start;
      for (FullMachine& machine : machines) {
        if (const auto start = machine.start(cores, memory); start && !machine.is_kept)
          by_start.try_emplace(*start, &machine);
      }
      if (by_start.empty()) continue;
      by_start.begin()->second->is_kept = true;
      wanted.push_back(by_start.begin()->second->name);
    }
    std::vector<std::string> found;
    for (const cycle::Reservation& reservation : TestPool{text}.dry_run().reservations)
      found.push_back(reservation.job.slot);
    ASSERT_GT(wanted.size(), 10U);
    ASSERT_EQ(found, wanted) << "seed " << seed;
  }
}

}  // namespace
}  // namespace parley::test
