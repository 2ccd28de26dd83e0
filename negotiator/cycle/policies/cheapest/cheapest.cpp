#include "negotiator/cycle/policies/cheapest/cheapest.hpp"

#include <algorithm>
#include <limits>

#include <boost/unordered/unordered_flat_set.hpp>

#include "negotiator/cycle/policies/cheapest/eligibility.hpp"
#include "negotiator/cycle/policies/cheapest/eviction.hpp"

namespace parley::cycle {
namespace {

/// Over all heaps. Past it, they are dropped and made anew.
constexpr std::size_t kMaxHeapEntries = 2'000'000;

/// A position among the preemptible slots.
using PreemptibleId = Index<struct PreemptibleIdTag>;

/// What orders evictions: the lowest wins.
struct EvictionCost {
  double lost_work = 0;
  std::size_t victims = 0;  ///< 0 while `lost_work` is only a bound.
  Penalty penalty{};
  match::Score score{};

  friend bool operator<(const EvictionCost& a, const EvictionCost& b) {
    return std::tie(a.lost_work, a.victims, a.penalty, b.score) <
           std::tie(b.lost_work, b.victims, b.penalty, a.score);
  }
};

EvictionCost cost_of(const Eviction& eviction, const Penalty& penalty = {}) {
  return {eviction.lost_work, eviction.placement.victims.size(), penalty, eviction.placement.candidate.score};
}

/// The slots on which alike jobs could make room, cheapest first. A slot enters with a lower bound on its
/// cost. Its eviction is planned only when that comes to the top. After each match on it, it enters anew.
struct CandidateHeap {
  struct Entry {
    EvictionCost cost;
    PreemptibleId slot;
    std::uint32_t matches_seen;  ///< When it entered.
  };

  Eligibility::OfJob eligibility;
  bool by_rank_only;
  std::uint32_t matches_seen;
  std::vector<Entry> entries{};
  match::StepBudget budget{};

  static bool is_dearer(const Entry& a, const Entry& b) { return b.cost < a.cost; }

  void push(const Entry& entry) {
    entries.push_back(entry);
    std::ranges::push_heap(entries, is_dearer);
  }

  Entry pop() {
    std::ranges::pop_heap(entries, is_dearer);
    const Entry entry = entries.back();
    entries.pop_back();
    return entry;
  }

  [[nodiscard]] bool has_any_eligible() const {
    return eligibility.any_by_rank() || (!by_rank_only && eligibility.any_by_priority());
  }
};

class Cheapest final : public PreemptionStage {
 public:
  Cheapest(const match::Rules& rules, const MatchableSlots& slots, Demand& demand,
           classad::Evaluator& evaluator)
      : slots_{slots},
        autoclusters_{demand.autoclusters()},
        evaluator_{evaluator},
        eligibility_{rules, slots, demand.dependencies(), evaluator},
        planner_{rules, slots, evaluator} {}

  [[nodiscard]] std::optional<Placement> choose(const CurrentJob& job, bool by_rank_only,
                                                PlacementCheck& check) override {
    CandidateHeap& heap = heap_for(job, by_rank_only);
    if (!heap.has_any_eligible()) return std::nullopt;
    catch_up(heap, job);

    std::optional<Choice> best;
    std::vector<CandidateHeap::Entry> seen;
    bool beyond_limits = false;
    while (!beyond_limits && !heap.entries.empty() && (!best || heap.entries.front().cost < best->cost)) {
      const CandidateHeap::Entry entry = heap.pop();
      if (entry.matches_seen < changed_at_[entry.slot]) continue;
      Eligibles eligible = eligible_on(entry.slot, heap, job);
      if (entry.cost.victims == 0) {
        if (const auto eviction = plan(heap, entry.slot, eligible, job))
          heap.push({cost_of(*eviction), entry.slot, entry.matches_seen});
        continue;
      }

      seen.push_back(entry);
      const auto is_protected = [&](const Eligible& each) { return !check.may_displace(each.victim); };
      eligible.erase(std::ranges::remove_if(eligible, is_protected).begin(), eligible.end());
      auto eviction = plan(heap, entry.slot, eligible, job);
      if (!eviction) continue;
      if (const auto penalty = check.judge(eviction->placement)) {
        const EvictionCost cost = cost_of(*eviction, *penalty);
        if (!best || cost < best->cost) best = {cost, std::move(eviction->placement)};
      } else {
        beyond_limits = !best && !by_rank_only && !check.affords_priority(least_weight_of(job.request));
      }
    }
    for (const CandidateHeap::Entry& entry : seen) heap.push(entry);

    // The submitter can afford no slot by priority, and it would take long to see that slot by slot.
    if (beyond_limits) return choose(job, true, check);
    return best ? std::optional{std::move(best->placement)} : std::nullopt;
  }

 private:
  struct Choice {
    EvictionCost cost;
    Placement placement;
  };

  [[nodiscard]] std::uint32_t matches() const { return static_cast<std::uint32_t>(slots_.matched().size()); }

  std::optional<Eviction> plan(CandidateHeap& heap, PreemptibleId id, Eligibles& eligible,
                               const CurrentJob& job) {
    const auto work = [&] { return planner_.plan(preemptible_[id].slot, eligible, job); };
    return heap.budget.spend(evaluator_, work, std::optional<Eviction>{});
  }

  CandidateHeap& heap_for(const CurrentJob& job, bool by_rank_only) {
    const match::Autocluster& autocluster = autoclusters_[job.batch.autocluster];
    match::Key key{job.batch.autocluster, job.submitter(), by_rank_only ? 1U : 0U};
    for (const classad::Name& name : autocluster.added_names) dictionary_.append(key, job.ad().find(name));
    if (autocluster.has_computed_names || autocluster.reads_usage) key.push_back(matches());
    if (autocluster.has_computed_names) key.insert(key.end(), {job.queue.position, job.batch.request});
    if (const auto known = heaps_.find(key); known != heaps_.end()) return known->second;

    if (heap_entries_ > kMaxHeapEntries) {
      heaps_.clear();
      heap_entries_ = 0;
    }
    CandidateHeap heap{eligibility_.of(job), by_rank_only, matches()};
    if (heap.has_any_eligible()) {
      if (!std::exchange(has_surveyed_, true)) survey();
      for (const PreemptibleId id : preemptible_.indexes()) enter(heap, id, job);
    }
    heap_entries_ += heap.entries.size() + 1;
    return heaps_.emplace(std::move(key), std::move(heap)).first->second;
  }

  void enter(CandidateHeap& heap, PreemptibleId id, const CurrentJob& job) {
    if (const auto bound =
            planner_.least_lost_work(preemptible_[id].slot, eligible_on(id, heap, job), job.request))
      heap.push({{*bound}, id, matches()});
  }

  // Enters anew the slots that were matched since the heap was last used.
  void catch_up(CandidateHeap& heap, const CurrentJob& job) {
    const std::span<const SlotId> matched = slots_.matched();
    while (matches_seen_ < matched.size()) {
      if (const auto id = ids_.find(matched[matches_seen_++]); id != ids_.end())
        changed_at_[id->second] = matches_seen_;
    }
    while (heap.matches_seen < matched.size()) {
      const auto id = ids_.find(matched[heap.matches_seen++]);
      if (id == ids_.end() || changed_at_[id->second] != heap.matches_seen) continue;
      enter(heap, id->second, job);
      ++heap_entries_;
    }
  }

  [[nodiscard]] Eligibles eligible_on(PreemptibleId id, const CandidateHeap& heap,
                                      const CurrentJob& job) const {
    const PreemptibleSlot& target = preemptible_[id];
    Eligibles eligible;
    if (!slots_[target.slot].takes_victims()) return eligible;
    for (const Claim& claim : target.claims) {
      const auto kind = heap.eligibility.kind(claim.slot, job.submitter());
      const bool by_rank = kind == match::MatchKind::rank;
      if (!kind || (heap.by_rank_only && !by_rank) || slots_[claim.slot].claims == 0) continue;
      eligible.push_back({&claim,
                          {slots_[claim.slot].source, by_rank,
                           claim.slot != target.slot ? std::optional{claim.slot} : std::nullopt}});
    }
    return eligible;
  }

  void survey() {
    boost::unordered_flat_set<const classad::Expr*> weights;
    for (PreemptibleSlot& each : find_preemptible_slots(slots_)) {
      const match::Slot& slot = slots_[each.slot];
      ids_.emplace(each.slot, PreemptibleId{preemptible_.size()});
      preemptible_.push_back(std::move(each));
      if (slot.resources == nullptr) {
        least_static_weight_ = std::min(least_static_weight_, slot.weight);
      } else if (weights.insert(slot.ad.find(attr::kSlotWeight)).second) {
        weight_samples_.push_back(&slot);
      }
    }
    changed_at_.resize(preemptible_.size());
  }

  [[nodiscard]] double least_weight_of(const Amounts& request) const {
    double least = least_static_weight_;
    for (const match::Slot* slot : weight_samples_) least = std::min(least, slots_.weight_on(*slot, request));
    return least;
  }

  const MatchableSlots& slots_;
  const match::Autoclusters& autoclusters_;
  classad::Evaluator& evaluator_;
  Eligibility eligibility_;
  EvictionPlanner planner_;

  // survey() fills these when a job first may preempt.
  bool has_surveyed_ = false;
  IndexedVector<PreemptibleId, PreemptibleSlot> preemptible_;
  boost::unordered_flat_map<SlotId, PreemptibleId> ids_;
  double least_static_weight_ = std::numeric_limits<double>::max();
  std::vector<const match::Slot*>
      weight_samples_;  ///< A partitionable slot for each definition of SlotWeight.

  IndexedVector<PreemptibleId, std::uint32_t>
      changed_at_;  ///< The number of matches just after the slot's latest.
  std::uint32_t matches_seen_ = 0;
  match::Dictionary dictionary_;
  match::KeyMap<CandidateHeap> heaps_;
  std::size_t heap_entries_ = 0;
};

}  // namespace

std::unique_ptr<PreemptionStage> make_cheapest(const match::Rules& rules, const MatchableSlots& slots,
                                               Demand& demand, classad::Evaluator& evaluator) {
  return std::make_unique<Cheapest>(rules, slots, demand, evaluator);
}

}  // namespace parley::cycle
