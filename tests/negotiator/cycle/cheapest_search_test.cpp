// Holds the search of cheapest preemption, with its bounds and caches, to one that plans on every host.

#include <gtest/gtest.h>

#include <fmt/format.h>

#include "negotiator/cycle/placement/cycle_parts.hpp"
#include "negotiator/cycle/policies/cheapest/cheapest.hpp"
#include "negotiator/cycle/policies/cheapest/host_queue.hpp"
#include "tests/negotiator/cycle/dice.hpp"
#include "tests/negotiator/cycle/test_pool.hpp"

namespace parley::test {
namespace {

using cycle::Placement;

struct MadeUpProtection final : cycle::Protection {
  double most_cores = 0;

  /// Memory counts a little, so that claims with equal cores can differ.
  [[nodiscard]] bool covers(const cycle::Amounts& claim) const override {
    return claim[0] + (claim[1] > 3000 ? 1 : 0) > most_cores;
  }
};

/// Protects most holders, some only from losing much, and refuses some slots. It changes with `moment`.
class MadeUpCheck final : public cycle::PlacementCheck {
 public:
  MadeUpCheck(const cycle::SlotTable& table, double cores, bool protects, std::size_t moment)
      : table_{table}, cores_{cores}, protects_{protects}, moment_{moment} {}

  [[nodiscard]] bool affords_priority(double /*cost*/) const override { return true; }
  [[nodiscard]] bool protects() const override { return protects_; }
  [[nodiscard]] const cycle::Protection& protection_of(cycle::SlotPosition claim) const override {
    const auto bearable = static_cast<double>(((std::size_t{table_[claim].occupant} * 5) + moment_) % 7);
    protection_.most_cores = protects_ ? bearable - cores_ : HUGE_VAL;
    return protection_;
  }
  [[nodiscard]] const match::Screens& screens() const override { return screens_; }
  [[nodiscard]] std::optional<cycle::Penalty> judge(const Placement& placement) override {
    if (placement.candidate.slot.value() % 7 == moment_ % 7) return std::nullopt;
    return cycle::Penalty{.amount = static_cast<double>(placement.candidate.slot.value() % 2)};
  }

 private:
  const cycle::SlotTable& table_;
  double cores_;
  bool protects_;
  std::size_t moment_;
  match::Screens screens_;
  mutable MadeUpProtection protection_;
};

cycle::Eligibles plainly_eligible(cycle::CycleParts& parts, const cycle::PreemptibleSlot& host,
                                  const cycle::CurrentJob& job, bool by_rank_only) {
  const match::Rules& rules = parts.inputs.settings.rules;
  cycle::Eligibles eligible;
  for (const cycle::Claim& claim : host.claims) {
    const match::Slot& slot = parts.slots[claim.slot];
    const auto holds = [&](const classad::Expr* rule) {
      return [&, rule] { return parts.evaluator.evaluate(*rule, slot.ad, &job.ad()).holds(); };
    };
    const auto kind = match::preemption_kind(slot.occupant, job.submitter(), holds(rules.prefers_job),
                                             holds(rules.may_preempt), holds(rules.accepts_job));
    const bool by_rank = kind == match::MatchKind::rank;
    if (!kind || (by_rank_only && !by_rank) || slot.claims == 0) continue;
    if (!parts.slots[host.slot].takes_victims()) continue;
    eligible.push_back(
        {&claim, {slot.source, by_rank, claim.slot != host.slot ? std::optional{claim.slot} : std::nullopt}});
  }
  return eligible;
}

/// Hosts are tried in the order of their plans without protection, for as long as one could win.
std::optional<Placement> choose_plainly(cycle::CycleParts& parts, const cycle::CurrentJob& job,
                                        bool by_rank_only, MadeUpCheck& check) {
  const auto cost_of = [](const cycle::Eviction& eviction, cycle::Penalty penalty) {
    const Placement& placement = eviction.placement;
    return cycle::EvictionCost{eviction.lost_work, placement.victims.size(), penalty,
                               placement.candidate.score};
  };
  cycle::EvictionPlanner planner{parts.inputs.settings.rules, parts.slots, parts.evaluator};
  const std::vector<cycle::PreemptibleSlot> hosts = cycle::find_preemptible_slots(parts.slots);
  std::map<cycle::EvictionCost, const cycle::PreemptibleSlot*> in_order;
  for (const cycle::PreemptibleSlot& host : hosts) {
    cycle::Eligibles eligible = plainly_eligible(parts, host, job, by_rank_only);
    if (const auto eviction = planner.plan(host.slot, eligible, job))
      in_order[cost_of(*eviction, {})] = &host;
  }
  std::map<cycle::EvictionCost, Placement> allowed;
  for (const auto& [cost, host] : in_order) {
    if (!allowed.empty() && !(cost < allowed.begin()->first)) break;
    cycle::Eligibles eligible;
    std::ranges::copy_if(plainly_eligible(parts, *host, job, by_rank_only), std::back_inserter(eligible),
                         [&](const cycle::Eligible& each) {
                           return each.victim.by_rank ||
                                  !check.protection_of(each.victim.slot).covers(each.claim->amounts);
                         });
    const auto eviction = planner.plan(host->slot, eligible, job);
    if (const auto penalty = eviction ? check.judge(eviction->placement) : std::nullopt)
      allowed[cost_of(*eviction, *penalty)] = eviction->placement;
  }
  return allowed.empty() ? std::nullopt : std::optional{allowed.begin()->second};
}

std::string busy_machine(Dice& dice, int number) {
  const std::string shared =
      fmt::format("Zone = {}; Rank = {}", dice(0, 3), dice.pick({"0", "0", "0", "TARGET.Favour"}));
  const auto claim = [&](const std::string& name, const std::string& more) {
    return claimed_slot(
        name, fmt::format("old{}", dice(1, 6)),
        fmt::format("{}; Cpus = {}; Memory = {}; JobStart = {}; Soft = {}{}", shared, dice(1, 4),
                    dice(5, 40) * 100, kNow - (std::int64_t{dice(0, 60)} * 100), dice(0, 5), more));
  };
  if (dice(0, 7) == 0) return claim(fmt::format("static{}", number), "");
  std::string ads = partitionable_slot(
      fmt::format("slot1@n{}", number), dice(0, 1),
      fmt::format("{}; Memory = {}; AvailableMemory = {{}}{}", shared, dice(0, 30) * 100,
                  dice(0, 90) == 0 ? "; ConsumptionCpus = quantize(TARGET.RequestCpus, {2})" : ""));
  for (int i = dice(1, 6); i > 0; --i)
    ads += claim(fmt::format("slot1_{}@n{}", i, number),
                 dice(0, 3) == 0 ? "; AvailableMemory = { [Fast = true] }" : "");
  return ads;
}

PoolText busy_pool(std::uint32_t seed) {
  Dice dice{seed};
  PoolText text{
      fmt::format("PARLEY_POLICY_VERSION = 1\nPARLEY_PREEMPTION = cheapest\nPREEMPTION_REQUIREMENTS = {}\n",
                  dice.pick({"true", "Soft > 0", "Soft > TARGET.Favour", "Soft != Favour && Zone > 0",
                             R"(eval("Soft") > 1)", "RemoteUserResourcesInUse > 9 * Soft",
                             "SubmitterUserResourcesInUse < 9 * Soft"}))};
  for (int i = seed % 6 == 0 ? 150 : dice(2, 40); i > 0; --i) text.slots += busy_machine(dice, i);
  for (int cluster = 1; cluster <= 16; ++cluster) {
    text.jobs += jobs(cluster, dice.pick({1, 1, 4}), fmt::format("new{}", dice(1, 3)),
                      fmt::format("RequestCpus = {}; RequestMemory = {}; Favour = {}; Requirements = {}",
                                  dice(1, 6), dice(3000, 6000) / dice.pick({1, 1, 10}), dice(0, 2),
                                  dice.pick({"true", "true", "Zone == Favour", "TARGET.Zone % 2 != Favour",
                                             "TARGET.Cpus > RequestCpus", "TARGET.Cpus % 2 == 0",
                                             "countMatches(Fast, TARGET.AvailableMemory) > 0"})));
  }
  text.plain_pslots = seed % 5 == 0;
  return text;
}

std::vector<std::uint32_t> slot_and_victims(const std::optional<Placement>& placement) {
  if (!placement) return {};
  std::vector<std::uint32_t> found{placement->candidate.slot.value()};
  for (const cycle::Victim& victim : placement->victims) found.push_back(victim.slot.value());
  return found;
}

TEST(CheapestSearch, ChoosesAsAPlanOnEveryHostWould) {
  std::map<std::size_t, int> by_victims;
  for (std::uint32_t seed = 0; seed < 60; ++seed) {
    const TestPool pool{busy_pool(seed)};
    cycle::CycleParts parts{{cycle::PoolView{pool.snapshot}, pool.settings, pool.ledger},
                            match::make_indexed_matcher};
    const auto stage = cycle::make_cheapest(parts.slots, parts.matcher_inputs(parts.slots.all()));
    // The batches take turns, so that each one's caches fall behind.
    for (std::size_t round = 0; round < 4; ++round) {
      for (cycle::IdleQueue& queue : parts.demand.queues()) {
        for (cycle::JobBatch& batch : queue.batches) {
          if (batch.jobs == 0) continue;
          const cycle::CurrentJob job = parts.placer.job_of(queue, batch);
          const std::size_t moment = parts.slots.matched().size();
          const bool by_rank_only = (moment + round) % 9 == 0;
          MadeUpCheck check{parts.table, job.request[0], (seed + round) % 3 != 0, moment};
          const auto wanted = choose_plainly(parts, job, by_rank_only, check);
          ASSERT_EQ(slot_and_victims(stage->choose(job, by_rank_only, check)), slot_and_victims(wanted))
              << "seed " << seed << ", " << queue.name_of(batch);
          ++by_victims[wanted ? std::min<std::size_t>(wanted->victims.size(), 2) : 0];
          if (wanted) parts.placer.place(job, batch, *wanted);
        }
      }
    }
  }
  for (const std::size_t victims : {0, 1, 2}) EXPECT_GT(by_victims[victims], 200) << victims;
}

}  // namespace
}  // namespace parley::test
