#include "negotiator/cycle/explain/reasons.hpp"

#include <algorithm>

#include "negotiator/cycle/explain/side_pool.hpp"

namespace parley::cycle {
namespace {

class CostsAtMost final : public SubmitterLimits {
 public:
  explicit CostsAtMost(double cost) : cost_{cost} {}
  [[nodiscard]] bool affords(match::MatchKind kind, double cost) const override {
    return kind == match::MatchKind::rank || cost <= cost_;
  }

 private:
  double cost_;
};

class ReasonFinder {
 public:
  ReasonFinder(CycleParts& parts, const FairShare& fair_share, match::MatcherFactory make_matcher)
      : parts_{parts},
        table_{parts.table},
        placer_{parts.placer},
        fair_share_{fair_share},
        make_matcher_{make_matcher},
        terms_{.by_request = parts.inputs.settings.needs.by_request} {}

  std::vector<Rejection> run(const Plan& plan, EmptyPool& empty_pool) && {
    for (const IdleQueue& queue : parts_.demand.queues()) {
      for (const JobBatch& batch : queue.batches) {
        if (batch.jobs == 0) continue;
        rejections_.push_back(queue.rejection_of(batch, for_batch(queue, batch)));
        requests_.push_back(parts_.demand.request_of(queue, batch));
      }
    }
    // This comes late, since the empty pool may still be in the making on another thread.
    empty_pool.mark_never_fits(rejections_);
    if (has(Reason::never_fits)) refine_never_fits();
    if (has(Reason::pool_busy)) refine_busy(Occupancy{parts_, plan});
    std::ranges::copy(parts_.demand.jobs_set_aside(), std::back_inserter(rejections_));
    sort_by_job(rejections_);
    return std::move(rejections_);
  }

 private:
  [[nodiscard]] bool has(Reason reason) const {
    return std::ranges::find(rejections_, reason, &Rejection::reason) != rejections_.end();
  }

  Rejection for_batch(const IdleQueue& queue, const JobBatch& batch) {
    if (table_.totals().slots == 0) return for_want_of_slots();
    CurrentJob job = placer_.job_of(queue, batch);
    const SlotFound found = placer_.find(job, SubmitterLimits{}, terms_);
    if (found.out_of_steps) return parts_.allowances.refusal(queue.position);
    const bool gated = found.best ? !job.gate.is_open() : found.refused_for_concurrency;
    if (auto limit = gated ? job.gate.refusal() : std::nullopt) return *std::move(limit);
    if (found.best) return refusal_of(job, *found.best);
    if (found.gave_up || gated) return {.reason = Reason::evaluation_limit};
    if (found.refused_by != nullptr) return found.refused_by->last_rejection();
    return {.reason = Reason::pool_busy};
  }

  // Ads can go missing, and a collector applies the constraint itself. So nothing is said of what the job
  // fits.
  [[nodiscard]] Rejection for_want_of_slots() const {
    if (table_.size() > 0)
      return {.reason = Reason::slot_constraint,
              .sentence = "NEGOTIATOR_SLOT_CONSTRAINT leaves out every slot"};
    if (parts_.inputs.settings.slot_constraint == nullptr) return {.reason = Reason::no_slots};
    return {.reason = Reason::no_slots,
            .sentence = "the pool shows no slot that passes NEGOTIATOR_SLOT_CONSTRAINT"};
  }

  /// The slots' weights, each once and the least first.
  const std::vector<double>& weights() {
    if (!weights_.empty()) return weights_;
    for (const match::Slot& slot : parts_.slots.all()) weights_.push_back(slot.weight);
    std::ranges::sort(weights_);
    weights_.erase(std::ranges::unique(weights_).begin(), weights_.end());
    return weights_;
  }

  /// Most jobs fit a slot of the least weight, so that is tried first. The other weights are bisected.
  Placement lightest_placement(CurrentJob& job, Placement best) {
    if (parts_.slots[best.candidate.slot].resources != nullptr) return best;
    const auto below = [](std::span<const double> all, double cost) {
      return all.first(std::ranges::lower_bound(all, cost) - all.begin());
    };
    std::span<const double> untried = below(weights(), best.candidate.cost);
    for (std::size_t next = 0; !untried.empty(); next = untried.size() / 2) {
      auto found = placer_.find(job, CostsAtMost{untried[next]}, terms_).best;
      if (found && found->candidate.cost <= untried[next]) {
        best = *std::move(found);
        untried = below(untried, best.candidate.cost);
      } else {
        untried = untried.subspan(next + 1);
      }
    }
    return best;
  }

  /// The job needs only what its lightest slot weighs, which need not be the one that it ranks best.
  Rejection refusal_of(CurrentJob& job, const Placement& best) {
    const Placement placement = lightest_placement(job, best);
    Rejection rejection = fair_share_.refusal(job, placement);
    rejection.charge = placement.candidate.cost;
    rejection.cost = placer_.own_cost(job, placement);
    return rejection;
  }

  void refine_never_fits() {
    const auto absent = SidePool::of_absent(parts_);
    for (const auto& [absence, pool] : absent)
      pool->correct(rejections_, Reason::never_fits, absence, make_matcher_);
    // A collector applies the constraint itself, so a live cycle cannot speak of the other slots.
    if (parts_.inputs.settings.slot_constraint == nullptr || absent.contains(Reason::slot_constraint)) return;
    for (Rejection& rejection : rejections_) {
      if (rejection.reason == Reason::never_fits)
        rejection.sentence =
            "no slot that passes NEGOTIATOR_SLOT_CONSTRAINT would match the job, even if empty";
    }
  }

  void refine_busy(const Occupancy& occupancy) {
    std::optional<Amounts> least;
    for (std::size_t i = 0; i < rejections_.size(); ++i) {
      if (rejections_[i].reason != Reason::pool_busy) continue;
      if (!least) least = requests_[i];
      std::ranges::transform(*least, requests_[i], least->begin(), std::ranges::min);
    }
    SidePool::of_leftovers(parts_, occupancy, *least)
        ->correct(rejections_, Reason::pool_busy, Reason::one_match_a_cycle, make_matcher_);

    Amounts most_free = parts_.resources.nothing();
    for (const SlotPosition slot : table_.positions()) {
      if (table_[slot].in_pool && (table_[slot].partitionable || table_[slot].occupant == match::kNobody))
        std::ranges::transform(most_free, occupancy.free_on(slot), most_free.begin(), std::ranges::max);
    }
    for (std::size_t i = 0; i < rejections_.size(); ++i) {
      if (rejections_[i].reason == Reason::pool_busy) name_resource(rejections_[i], requests_[i], most_free);
    }
  }

  /// Names a resource that has run out in the whole pool. Only `parley why` looks at the job's own slots.
  void name_resource(Rejection& busy, const Amounts& request, const Amounts& most_free) const {
    for (std::size_t i = 0; i < request.size(); ++i) {
      if (request[i] <= most_free[i]) continue;
      busy.subject = parts_.resources.name(i);
      busy.cost = request[i];
      busy.limit = most_free[i];
      return;
    }
  }

  CycleParts& parts_;
  const SlotTable& table_;
  Placer& placer_;
  const FairShare& fair_share_;
  match::MatcherFactory make_matcher_;
  SearchTerms terms_;
  std::vector<Rejection> rejections_;
  std::vector<Amounts> requests_;  ///< Of the jobs of each rejection.
  std::vector<double> weights_;
};

}  // namespace

std::vector<Rejection> find_reasons(const Plan& plan, CycleParts& parts, const FairShare& fair_share,
                                    EmptyPool& empty_pool, match::MatcherFactory make_matcher) {
  return ReasonFinder{parts, fair_share, make_matcher}.run(plan, empty_pool);
}

}  // namespace parley::cycle
