#include <random>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "negotiator/cycle/fair_share/rounds.hpp"
#include "negotiator/cycle/placement/cycle_parts.hpp"
#include "tests/negotiator/cycle/random_pool.hpp"

namespace parley::test {
namespace {

using Passes = cycle::Rounds::Passes;

/// Pools of plain ads in which many submitters and groups compete, a little at a time.
class CrowdedPool {
 public:
  explicit CrowdedPool(std::uint32_t seed) : random_{seed} {}

  PoolText text() {
    PoolText pool{.config = config(), .plain_pslots = one_in(6), .grants = {.all = one_in(5)}};
    for (int i = 10 + below(25); i > 0; --i) pool.slots += machine(fmt::format("m{}", i));
    for (int cluster = 1; cluster <= 2 * users_; ++cluster) {
      pool.jobs += jobs(cluster, 1 + below(5), user(below(users_)),
                        fmt::format("RequestCpus = {}; JobPrio = {}; {}", one_in(4) ? 3 : 1, below(2),
                                    at_schedd(one_in(4) ? "east" : "west")));
    }
    const int levels = one_in(2) ? 2 : 1000;
    const bool has_bounds = one_in(3);
    for (int i = 0; i < users_; ++i) {
      pool.priorities += ad(fmt::format(
          R"(Name = "{}@example.org"; Priority = {}; PriorityFactor = 1000; Ceiling = {}; Floor = {})",
          user(i), 700 * (1 + below(levels)), has_bounds && one_in(3) ? below(8) : -1,
          has_bounds && one_in(3) ? below(6) : 0));
    }
    return pool;
  }

 private:
  int below(int bound) { return static_cast<int>(random_() % bound); }
  bool one_in(int count) { return below(count) == 0; }

  static std::string user(int index) {
    constexpr std::string_view kGroups[] = {"a.x.", "a.y.", "b.", "a.", "c.", ""};
    return fmt::format("{}u{}", kGroups[index % std::size(kGroups)], index);
  }

  std::string config() {
    std::string text = fmt::format(
        "GROUP_NAMES = a, a.x, a.y, b, c\nGROUP_QUOTA_DYNAMIC_a = 0.{}\nGROUP_QUOTA_DYNAMIC_a.x = 0.4\n"
        "GROUP_QUOTA_DYNAMIC_a.y = 0.{}\nGROUP_QUOTA_DYNAMIC_b = 0.2\nGROUP_QUOTA_c = {}\n"
        "GROUP_QUOTA_ROUND_ROBIN_RATE = {}\nNEGOTIATOR_CONSIDER_PREEMPTION = {}\n"
        "PREEMPTION_REQUIREMENTS = {}\n",
        1 + below(6), 1 + below(6), below(12), one_in(3) ? 1.7 : 1, one_in(2),
        one_in(2) ? "true" : "RemoteUserPrio > SubmitterUserPrio");
    const auto set = [&](std::string_view line, int count) {
      if (one_in(count)) text.append(line).append("\n");
    };
    text += one_in(4) ? "" : "GROUP_AUTOREGROUP = true\n";
    set("GROUP_AUTOREGROUP_b = false", 4);
    set("GROUP_ACCEPT_SURPLUS = true", 3);
    set("GROUP_ACCEPT_SURPLUS_a.x = true\nGROUP_ACCEPT_SURPLUS_a.y = true", 3);
    set("NEGOTIATOR_STRICT_ENFORCE_QUOTA = false", 5);
    set("NEGOTIATOR_USE_SLOT_WEIGHTS = false", 8);
    set("NEGOTIATOR_IGNORE_USER_PRIORITIES = true", 15);
    set("USE_GLOBAL_JOB_PRIOS = true", 10);
    return text;
  }

  std::string machine(const std::string& name) {
    const std::string more = fmt::format("SlotWeight = Cpus * {}; {}", has_odd_weights_ ? 0.3 + below(3) : 1,
                                         has_ranks_ && one_in(3) ? "Rank = TARGET.ClusterId % 2" : "");
    if (below(10) < busy_)
      return claimed_slot(name, user(below(users_)), fmt::format("Cpus = {}; {}", 1 + below(3), more));
    if (one_in(2)) return slot(name, more);
    const std::string holder =
        one_in(5) ? fmt::format(R"(State = "Claimed"; RemoteUser = "{}@example.org"; )", user(below(users_)))
                  : "";
    return partitionable_slot(name, below(9), holder + more);
  }

  std::mt19937 random_;
  int users_ = 3 + below(14);
  int busy_ = 3 + below(7);
  bool has_odd_weights_ = one_in(4);
  bool has_ranks_ = one_in(6);
};

/// All that the fair share decided and recorded, to the last bit.
std::vector<std::string> decide(const TestPool& pool, Passes passes) {
  const cycle::CycleInputs inputs{cycle::PoolView{pool.snapshot}, pool.settings, pool.ledger};
  cycle::CycleParts parts{inputs, match::make_indexed_matcher};
  cycle::GroupAllocator allocator{inputs,       parts.table,     parts.demand,  parts.usage,
                                  parts.limits, parts.evaluator, parts.warnings};
  cycle::Rounds rounds{pool.settings, parts.slots, parts.demand, parts.usage,
                       parts.limits,  allocator,   parts.placer, passes};
  rounds.share_out();

  std::vector<std::string> lines;
  const auto note = [&](const auto&... values) { lines.push_back((... + fmt::format("{} ", values))); };
  for (const cycle::Match& match : parts.placer.take_matches())
    note("match", match.queue, match.request, match.slot.value(), match.negotiating_group, match.cost);
  const cycle::SharingTally tally = rounds.tally();
  note("tally", tally.rounds, tally.pies, tally.pie_spins);
  for (const std::string& name : tally.submitters_at_share_limit) note(name);
  for (cycle::SubmitterId id = 0; id < parts.usage.size(); ++id) {
    if (const auto share = parts.limits.first_share(id)) note("share", id, share->fraction, share->weight);
  }
  for (const cycle::IdleQueue& queue : parts.demand.queues()) {
    const cycle::Rejection why = parts.limits.refusal(queue.position, queue.submitter, 1);
    note("limit", code_of(why.reason), why.subject, why.limit, why.held.total, why.least);
  }
  return lines;
}

TEST(LeanPasses, DecideAndRecordWhatPlainOnesDo) {
  for (std::uint32_t seed = 0; seed < 250; ++seed) {
    const TestPool pool{CrowdedPool{seed}.text()};
    ASSERT_EQ(decide(pool, Passes::lean), decide(pool, Passes::plain)) << "seed " << seed;
  }
}

TEST(LeanPasses, DecideTheSameWhateverTheAdsRead) {
  for (std::uint32_t seed = 0; seed < 30; ++seed) {
    PoolText text = random_pool(seed, 20);
    text.config += "GROUP_AUTOREGROUP = true\nGROUP_QUOTA_ROUND_ROBIN_RATE = 1\n";
    const TestPool pool{text};
    ASSERT_EQ(decide(pool, Passes::lean), decide(pool, Passes::plain)) << "seed " << seed;
  }
}

}  // namespace
}  // namespace parley::test
