#include <fmt/format.h>
#include <gmock/gmock.h>
#include <malloc.h>

#include <deque>
#include <fstream>
#include <map>
#include <random>

#include "negotiator/pool/files/file_pool.hpp"
#include "negotiator/pool/run_cycle.hpp"
#include "negotiator/process/replace_file.hpp"
#include "tests/faults/scratch_folder.hpp"

namespace parley::test {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t kSoakStart = 1'800'000'000;
constexpr std::size_t kSlots = 100;
constexpr std::size_t kNewSlots = 10;  ///< In each cycle.
constexpr std::int64_t kYears = 3;     ///< Of the whole run, so that old history is rolled up.
constexpr std::pair<std::string_view, double> kQuotas[] = {{"a", 0.5}, {"b", 0.3}, {"c", 0.2}};

/// A pool in which machines and jobs come and go, and every group always wants more.
class Churn {
 public:
  void advance() {
    for (Slot& slot : slots_) {
      if (random_() % 3 == 0) slot.holder.clear();
    }
    // At random, since a slot's place in the file decides which group gets it.
    while (slots_.size() > kSlots - kNewSlots)
      slots_.erase(slots_.begin() + static_cast<std::ptrdiff_t>(random_() % slots_.size()));
    while (slots_.size() < kSlots) slots_.push_back({fmt::format("slot1@node{}", names++)});
  }

  void claim(const cycle::Report& report) {
    for (const auto& match : report.matches)
      std::ranges::find(slots_, match.slot, &Slot::name)->holder = match.submitter;
  }

  pool::FileInputs write(const fs::path& folder, std::int64_t now) {
    std::ofstream slots{folder / "slots"};
    std::ofstream jobs{folder / "jobs"};
    const auto job = [&](std::string_view submitter, int status) {
      jobs << fmt::format(
          "ClusterId = {}\nProcId = 0\nJobStatus = {}\nUser = \"{}\"\nRequestCpus = 1\nRequirements = "
          "true\n\n",
          ++clusters_, status, submitter);
    };
    for (const auto& [name, holder] : slots_) {
      slots << fmt::format("Name = \"{}\"\nCpus = 1\nMemory = 2000\nRequirements = true\n", name)
            << (holder.empty() ? "State = \"Unclaimed\"\n\n"
                               : fmt::format("State = \"Claimed\"\nRemoteUser = \"{}\"\n\n", holder));
      if (!holder.empty()) job(holder, 2);
    }
    for (const auto& [group, quota] : kQuotas) {
      const std::string submitter = fmt::format("{}.user{}@example.org", group, random_() % 4);
      for (int i = 0; i < 50; ++i) job(submitter, 1);
    }
    return {.slots = folder / "slots", .jobs = folder / "jobs", .now = now};
  }

  std::size_t names = 0;

 private:
  struct Slot {
    std::string name;
    std::string holder{};
  };
  std::mt19937 random_{1};
  std::deque<Slot> slots_;
  std::int64_t clusters_ = 0;
};

std::vector<std::string> pairs_of(const cycle::Report& report) {
  std::vector<std::string> pairs;
  pairs.reserve(report.matches.size());
  for (const auto& match : report.matches) pairs.push_back(fmt::format("{} {}", match.cluster, match.slot));
  return pairs;
}

using Soak = InScratchFolder;

// The database keeps 1,000 cycles, so it can level off only in a run of some more.
TEST_F(Soak, NothingDriftsOrGrowsOverYearsOfCycles) {
  const char* wanted = std::getenv("PARLEY_SOAK_CYCLES");
  const std::int64_t cycles = wanted != nullptr ? std::stoll(wanted) : 1500;
  std::string config =
      "GROUP_NAMES = a, b, c\nGROUP_ACCEPT_SURPLUS = true\nNEGOTIATOR_CONSIDER_PREEMPTION = false\n";
  for (const auto& [group, quota] : kQuotas)
    config += fmt::format("GROUP_QUOTA_DYNAMIC_{} = {}\n", group, quota);
  const cycle::CycleSettings settings{config::Configuration::parse(config)};
  std::int64_t now = kSoakStart;
  accounting::BufferedStore buffered{accounting::Store::open(folder / "db"), [] { return 0; }};
  const auto run = [&](Churn& pool) {
    pool.advance();
    now += kYears * 365 * 86'400 / cycles;
    pool::FilePool source{pool.write(folder, now)};
    pool::StoredAccounts accounts{buffered,
                                  accounting::HistoryLimits::from(config::Configuration::parse(""))};
    cycle::Report report = run_cycle(source, accounts, settings);
    pool.claim(report);
    return pairs_of(report);
  };
  const auto sizes = [&] {
    const auto heap = mallinfo2();
    replace_file_by(folder / "copy", std::bind_front(&accounting::Store::copy_to, &buffered.store()));
    return std::pair{heap.uordblks + heap.hblkhd, std::filesystem::file_size(folder / "copy")};
  };

  Churn pool;
  const std::vector<std::string> first = run(pool);
  ASSERT_EQ(first.size(), kSlots);
  std::pair<std::size_t, std::size_t> before;
  for (std::int64_t done = 1; done < cycles; ++done) {
    ASSERT_GE(run(pool).size(), kNewSlots) << "cycle " << done;
    ASSERT_EQ(buffered.store_error(), "");
    if (done == cycles * 7 / 10) before = sizes();
  }
  const auto [heap, database] = sizes();
  fmt::print(
      "{} cycles, {} slot names; from 70% of the run to its end, heap {} to {} bytes, database {} to {}\n",
      cycles, pool.names, before.first, heap, before.second, database);
  EXPECT_LE(heap, before.first * 11 / 10);
  EXPECT_LE(database, before.second * 11 / 10);

  std::map<std::string, double, std::less<>> used;
  double total = 0;
  for (const accounting::Holding& each : buffered.store().usage(0, now).totals) {
    if (each.resource != accounting::kWeight) continue;
    used[each.group] += each.amount;
    total += each.amount;
  }
  for (const auto& [group, quota] : kQuotas)
    EXPECT_NEAR(used.find(group)->second / total, quota, 0.01) << group;

  Churn as_at_first;
  EXPECT_EQ(run(as_at_first), first);
}

}  // namespace
}  // namespace parley::test
