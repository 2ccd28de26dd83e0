#include "negotiator/cycle/policies/cheapest/cheapest.hpp"

#include <algorithm>
#include <limits>

#include "negotiator/ads/attributes.hpp"
#include "negotiator/cycle/policies/cheapest/eligibility.hpp"
#include "negotiator/cycle/policies/cheapest/eviction.hpp"

namespace parley::cycle {
namespace {

constexpr std::size_t kMaxListedHosts = 2'000'000;

/// What orders evictions: the lowest wins.
struct EvictionCost {
  double lost_work = 0;
  std::size_t victims = 0;  ///< 0 while `lost_work` is only a bound.
  Penalty demerit{};
  match::Score score{};

  friend bool operator<(const EvictionCost& a, const EvictionCost& b) {
    return std::tie(a.lost_work, a.victims, a.demerit, b.score) <
           std::tie(b.lost_work, b.victims, b.demerit, a.score);
  }
};

EvictionCost price_of(const Eviction& eviction, const Penalty& demerit = {}) {
  return {eviction.lost_work, eviction.placement.victims.size(), demerit, eviction.placement.candidate.score};
}

/// The hosts on which alike jobs could make room, cheapest first. A host enters under a bound on its price,
/// is planned when that comes to the top, and enters anew after each match on it.
struct CandidateHeap {
  struct Entry {
    EvictionCost price;
    std::uint32_t host;
    std::uint32_t matches_seen;
  };
  Eligibility::OfJob eligibility;
  bool by_rank_only;
  std::uint32_t matches_seen;
  std::vector<Entry> heap{};
  match::StepBudget budget{};

  static bool is_dearer(const Entry& a, const Entry& b) { return b.price < a.price; }
  void push(const Entry& entry) {
    heap.push_back(entry);
    std::ranges::push_heap(heap, is_dearer);
  }
  Entry pop() {
    std::ranges::pop_heap(heap, is_dearer);
    const Entry entry = heap.back();
    heap.pop_back();
    return entry;
  }
  [[nodiscard]] bool has_any_eligible() const {
    return eligibility.any_by_rank() || (!by_rank_only && eligibility.any_by_priority());
  }
};

class Cheapest final : public PreemptionStage {
 public:
  Cheapest(CycleState& cycle, Suitability& suitability)
      : cycle_{cycle}, suitability_{suitability}, eligibility_{cycle} {}

  [[nodiscard]] std::optional<Placement> choose(const CurrentJob& applicant, bool by_rank_only,
                                                PlacementCheck& referee) override {
    CandidateHeap& list = shortlist(applicant, by_rank_only);
    if (!list.has_any_eligible()) return std::nullopt;
    catch_up(list, applicant);

    std::optional<Choice> best;
    std::vector<CandidateHeap::Entry> seen;
    bool beyond_means = false;
    while (!beyond_means && !list.heap.empty() && (!best || list.heap.front().price < best->price)) {
      const CandidateHeap::Entry entry = list.pop();
      if (entry.matches_seen < changed_at_[entry.host]) continue;
      const PreemptibleSlot& host = (*hosts_)[entry.host];
      Eligibles eligible = eligible_on(host, list, applicant);
      if (entry.price.victims == 0) {
        if (const auto eviction = plan(list, host, eligible, applicant))
          list.push({price_of(*eviction), entry.host, entry.matches_seen});
        continue;
      }
      seen.push_back(entry);
      const auto is_protected = [&](const Eligible& each) { return !referee.may_displace(each.victim); };
      eligible.erase(std::ranges::remove_if(eligible, is_protected).begin(), eligible.end());
      auto eviction = plan(list, host, eligible, applicant);
      if (!eviction) continue;
      if (const auto demerit = referee.judge(eviction->placement)) {
        const EvictionCost price = price_of(*eviction, *demerit);
        if (!best || price < best->price) best = {price, std::move(eviction->placement)};
      } else {
        beyond_means = !best && !by_rank_only && !referee.affords_priority(least_cost(applicant.request));
      }
    }
    for (const CandidateHeap::Entry& entry : seen) list.push(entry);
    // The other hosts would cost too much as well, and it would take long to see that one by one.
    if (beyond_means) return choose(applicant, true, referee);
    return best ? std::optional{std::move(best->placement)} : std::nullopt;
  }

 private:
  struct Choice {
    EvictionCost price;
    Placement placement;
  };

  std::optional<Eviction> plan(CandidateHeap& list, const PreemptibleSlot& host, Eligibles& eligible,
                               const CurrentJob& applicant) {
    const auto work = [&] { return plan_eviction(cycle_, host, eligible, applicant); };
    return list.budget.spend(cycle_.evaluator, work, std::optional<Eviction>{});
  }

  CandidateHeap& shortlist(const CurrentJob& applicant, bool by_rank_only) {
    const match::Autocluster& autocluster = cycle_.autoclusters[applicant.run.autocluster];
    match::Key key{applicant.run.autocluster, applicant.submitter(), by_rank_only ? 1U : 0U};
    for (const classad::Name& name : autocluster.added_names)
      dictionary_.append(key, applicant.job.find(name));
    if (autocluster.has_computed_names || autocluster.reads_usage) key.push_back(cycle_.plan.matches.size());
    if (autocluster.has_computed_names)
      key.insert(key.end(), {applicant.backlog.position, applicant.run.request});
    if (const auto known = shortlists_.find(key); known != shortlists_.end()) return known->second;

    if (listed_hosts_ > kMaxListedHosts) {
      shortlists_.clear();
      listed_hosts_ = 0;
    }
    CandidateHeap list{eligibility_.of(applicant), by_rank_only,
                       static_cast<std::uint32_t>(cycle_.plan.matches.size())};
    if (list.has_any_eligible()) {
      if (!hosts_) survey();
      for (std::uint32_t host = 0; host < hosts_->size(); ++host) enter(list, host, applicant);
    }
    listed_hosts_ += list.heap.size() + 1;
    return shortlists_.emplace(std::move(key), std::move(list)).first->second;
  }

  void enter(CandidateHeap& list, std::uint32_t index, const CurrentJob& applicant) {
    const PreemptibleSlot& host = (*hosts_)[index];
    if (const auto bound =
            least_lost_work(cycle_, host, eligible_on(host, list, applicant), applicant.request))
      list.push({{*bound}, index, static_cast<std::uint32_t>(cycle_.plan.matches.size())});
  }

  void catch_up(CandidateHeap& list, const CurrentJob& applicant) {
    const std::vector<Match>& matches = cycle_.plan.matches;
    while (matches_seen_ < matches.size()) {
      if (const auto host = host_at_.find(matches[matches_seen_++].slot); host != host_at_.end())
        changed_at_[host->second] = matches_seen_;
    }
    while (list.matches_seen < matches.size()) {
      const auto host = host_at_.find(matches[list.matches_seen++].slot);
      if (host == host_at_.end() || changed_at_[host->second] != list.matches_seen) continue;
      enter(list, host->second, applicant);
      ++listed_hosts_;
    }
  }

  [[nodiscard]] Eligibles eligible_on(const PreemptibleSlot& host, const CandidateHeap& list,
                                      const CurrentJob& applicant) const {
    const auto offers = cycle_.offers.slots();
    Eligibles eligible;
    if (offers[host.offer].claims == 0) return eligible;
    for (const Claim& tenant : host.tenants) {
      const std::size_t claim = tenant.offer - cycle_.offers.ranked().size();
      const bool by_rank = list.eligibility.by_rank(claim);
      if (!by_rank && (list.by_rank_only || !list.eligibility.by_priority(claim))) continue;
      const match::Slot& slot = offers[tenant.offer];
      if (slot.claims == 0 || (!by_rank && slot.occupant == applicant.submitter())) continue;
      eligible.push_back({&tenant,
                          {static_cast<std::uint32_t>(slot.source), by_rank,
                           tenant.offer != host.offer ? std::optional{tenant.offer} : std::nullopt}});
    }
    return eligible;
  }

  void survey() {
    hosts_ = find_hosts(cycle_, suitability_.lineage());
    changed_at_.resize(hosts_->size());
    boost::unordered_flat_set<const classad::Expr*> weights;
    for (const PreemptibleSlot& host : *hosts_) {
      const match::Slot& slot = cycle_.offers.slots()[host.offer];
      host_at_.emplace(slot.source, host_at_.size());
      if (slot.resources == nullptr) {
        least_static_weight_ = std::min(least_static_weight_, slot.weight);
      } else if (weights.insert(slot.ad.find(attr::kSlotWeight)).second) {
        weighed_.push_back(&slot);
      }
    }
  }

  [[nodiscard]] double least_cost(const Amounts& request) {
    double least = least_static_weight_;
    for (const match::Slot* slot : weighed_) least = std::min(least, cycle_.weight_on(*slot, request));
    return least;
  }

  CycleState& cycle_;
  Suitability& suitability_;
  Eligibility eligibility_;
  std::optional<std::vector<PreemptibleSlot>> hosts_;
  boost::unordered_flat_map<std::size_t, std::uint32_t> host_at_;  ///< By position in the snapshot.
  std::vector<std::uint32_t> changed_at_;  ///< By host, the number of matches just after its latest.
  std::uint32_t matches_seen_ = 0;
  double least_static_weight_ = std::numeric_limits<double>::max();
  std::vector<const match::Slot*> weighed_;  ///< A partitionable slot for each definition of SlotWeight.
  match::Dictionary dictionary_;
  match::KeyMap<CandidateHeap> shortlists_;
  std::size_t listed_hosts_ = 0;
};

}  // namespace

std::unique_ptr<PreemptionStage> make_cheapest(CycleState& cycle, Suitability& suitability) {
  return std::make_unique<Cheapest>(cycle, suitability);
}

}  // namespace parley::cycle
