#include "negotiator/cycle/why/idle_resources.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "negotiator/cycle/model/wording.hpp"

namespace parley::cycle {
namespace {

/// How many slots may be tried for the waiting jobs, in all. That takes a few seconds.
constexpr std::size_t kMaxTries = 2'000'000;

struct IdleCause {
  std::string_view code;
  std::string words;  ///< They follow "because".

  friend auto operator<=>(const IdleCause&, const IdleCause&) = default;
};

IdleCause cause_of(Reason reason) {
  if (!state_of(reason).empty())
    return {code_of(reason), fmt::format("their machines are {}", state_of(reason))};
  if (reason == Reason::one_match_a_cycle)
    return {code_of(reason), "their slots have had their one match of the cycle"};
  if (reason == Reason::pool_busy)
    return {"too_little_left", "the jobs that suit their machines need more than is left"};
  return {code_of(reason), fmt::format("the jobs that fit them are held by {}", code_of(reason))};
}

class IdleFinder {
 public:
  explicit IdleFinder(const DecidedCycle& cycle)
      : cycle_{cycle},
        table_{cycle.parts.table},
        resources_{table_.resources()},
        sum_{resources_.nothing()},
        idle_(resources_.list().size()),
        wanted_{resources_.nothing()} {
    const auto tallies = tally_reasons(cycle.rejections, [](std::uint32_t /*queue*/) { return true; });
    for (const Rejection& rejection : cycle.rejections)
      waiting_.emplace(tallies.at(rejection.reason).jobs, &rejection);
  }

  std::vector<ResourceExplanation> run() && {
    for (const SlotPosition slot : table_.positions()) look_at(slot);
    // A limit explains more than a lack of room does, so it has the first word.
    ask_waiting_jobs(
        [](Reason reason) { return reason != Reason::pool_busy && reason != Reason::never_fits; },
        open_slots(cycle_.parts), [](const match::Slot& slot) { return slot.source; });
    ask_waiting_jobs([](Reason reason) { return reason == Reason::pool_busy; }, cycle_.prospects.present(),
                     [&](const match::Slot& slot) { return cycle_.prospects.source_of(slot); });
    for (const auto& [slot, free] : unexplained_) {
      for (std::size_t i = 0; i < free.size(); ++i) add(i, free[i], last_resort(slot, i));
    }
    std::vector<ResourceExplanation> resources;
    for (std::size_t i = 0; i < idle_.size(); ++i) {
      if (sum_.held(i).total + sum_.free[i] > 0) resources.push_back(describe(i));
    }
    return resources;
  }

 private:
  void add(std::size_t resource, double amount, const IdleCause& cause) {
    if (amount <= 0) return;
    auto& [sum, slots] = idle_[resource][cause];
    sum += amount;
    ++slots;
  }

  void look_at(SlotPosition slot) {
    Occupation occupation = cycle_.occupancy.of(slot);
    // A match there starts no job.
    if (table_.read(slot).is_offline())
      cycle::add(occupation.free, std::exchange(occupation.matched, resources_.nothing()));
    sum_.add(occupation);
    const auto cause = state_cause(slot, occupation);
    for (std::size_t i = 0; i < idle_.size(); ++i) {
      add(i, occupation.kept[i], {"reserved", "they are kept for waiting jobs"});
      if (cause) add(i, occupation.free[i], *cause);
    }
    if (!cause && !covers(resources_.nothing(), occupation.free)) unexplained_.emplace(slot, occupation.free);
  }

  /// Why no job at all could have what is free on the slot.
  [[nodiscard]] std::optional<IdleCause> state_cause(SlotPosition slot, const Occupation& occupation) const {
    if (const auto absence = table_.absence(slot)) return cause_of(*absence);
    for (std::size_t i = 0; table_[slot].partitionable && i < idle_.size(); ++i) {
      const classad::Name& name = resources_.list()[i].name;
      if (name == attr::kCpus && occupation.free[i] < 1)
        return {{"no_free_core", "their machines have no free core"}};
      if (name == attr::kMemory && occupation.free[i] <= 0)
        return {{"no_free_memory", "their machines have no free memory"}};
    }
    if (cycle_.occupancy.has_had_its_match(slot)) return cause_of(Reason::one_match_a_cycle);
    if (cycle_.pool.slots[slot].claims == 0U) return {{"no_claim", "their slots offer no claim"}};
    return std::nullopt;
  }

  /// Gives what is free on a slot the reason of the first waiting job that fits the slot and requests it.
  void ask_waiting_jobs(bool (*counts)(Reason), SlotList slots, const auto& source_of) {
    std::set<std::pair<Reason, match::AutoclusterId>> asked;
    for (const Rejection* each : waiting_ | std::views::values) {
      const Rejection& rejection = *each;
      const classad::Ad& ad = cycle_.pool.queues[rejection.queue].requests[rejection.request].ad;
      const bool is_excluded = rejection.reason == Reason::excluded;
      if (!is_excluded && !asked.emplace(rejection.reason, cycle_.parts.demand.autoclusters().of(ad)).second)
        continue;
      JobProbe probe{cycle_.parts, {rejection.queue, rejection.request}};
      const Amounts request = probe.request(probe.job());
      cycle::add(wanted_, request);
      if (!counts(rejection.reason) || rejection.reason == Reason::evaluation_limit || tries_ > kMaxTries)
        continue;
      std::erase_if(slots, [&](const match::Slot* slot) { return !unexplained_.contains(source_of(*slot)); });
      tries_ += slots.size();
      for (const match::Slot* slot : probe.fitting(slots, probe.job())) {
        const SlotPosition source = source_of(*slot);
        if (const auto exclusion =
                cycle_.parts.holding(source).exclusion({rejection.queue, rejection.request})) {
          keeping_out_.try_emplace(source, exclusion->subject);
        } else {
          explain(source, request, cause_of(rejection.reason));
        }
      }
    }
  }

  void explain(SlotPosition slot, const Amounts& request, const IdleCause& cause) {
    Amounts& free = unexplained_.at(slot);
    for (std::size_t i = 0; i < free.size(); ++i) {
      if (request[i] > 0 || !table_[slot].partitionable) add(i, std::exchange(free[i], 0), cause);
    }
    if (covers(resources_.nothing(), free)) unexplained_.erase(slot);
  }

  [[nodiscard]] IdleCause last_resort(SlotPosition slot, std::size_t resource) const {
    if (cycle_.rejections.empty()) return {"no_jobs", "no job is waiting"};
    if (wanted_[resource] <= 0) return {"not_requested", "no waiting job requests any"};
    if (const auto knob = keeping_out_.find(slot); knob != keeping_out_.end())
      return {code_of(Reason::excluded), knob->second + " keeps the waiting jobs off their machines"};
    if (tries_ > kMaxTries) return {"unknown", "of something that the pool is too large to work out"};
    return {"no_suitable_job", "no waiting job that requests them suits their machines"};
  }

  [[nodiscard]] ResourceExplanation describe(std::size_t resource) const {
    const Held held = sum_.held(resource);
    ResourceExplanation result{resources_.name(resource), held.total + sum_.free[resource], held};
    for (const auto& [cause, figures] : idle_[resource]) {
      const auto [amount, slots] = figures;
      result.idle.push_back({cause.code, amount, slots,
                             fmt::format("{} {} idle because {}", amount_text(result.name, amount),
                                         amount == 1 ? "is" : "are", cause.words)});
    }
    std::ranges::sort(result.idle, {}, [](const auto& each) { return std::pair{-each.amount, each.cause}; });
    return result;
  }

  const DecidedCycle& cycle_;
  const SlotTable& table_;
  const PoolResources& resources_;
  Occupation sum_;
  /// By resource, the amount and the number of slots.
  std::vector<std::map<IdleCause, std::pair<double, std::size_t>>> idle_;
  std::map<SlotPosition, Amounts> unexplained_;
  std::map<SlotPosition, std::string> keeping_out_;  ///< A partition's constraint, where a job would fit.
  Amounts wanted_;  ///< Above 0 for the resources that a waiting job requests.
  std::size_t tries_ = 0;
  /// By how many jobs wait for the same reason, so that the most common one speaks first.
  std::multimap<std::uint64_t, const Rejection*, std::greater<>> waiting_;
};

}  // namespace

std::vector<ResourceExplanation> explain_resources(const DecidedCycle& cycle) {
  return IdleFinder{cycle}.run();
}

}  // namespace parley::cycle
