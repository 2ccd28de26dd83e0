#include "negotiator/cycle/explain/reasons.hpp"

#include <algorithm>

#include "negotiator/cycle/explain/side_pool.hpp"

namespace parley::cycle {
namespace {

class ReasonFinder {
 public:
  ReasonFinder(CycleParts& parts, const ReasonOfBatch& reason_of, match::MatcherFactory make_matcher)
      : parts_{parts}, table_{parts.table}, reason_of_{reason_of}, make_matcher_{make_matcher} {}

  std::vector<Rejection> run(const Plan& plan, EmptyPool& empty_pool) && {
    for (const IdleQueue& queue : parts_.demand.queues()) {
      for (const JobBatch& batch : queue.batches) {
        if (batch.jobs == 0) continue;
        rejections_.push_back(queue.rejection_of(
            batch, table_.totals().slots == 0 ? for_want_of_slots() : reason_of_(queue, batch)));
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
  const ReasonOfBatch& reason_of_;
  match::MatcherFactory make_matcher_;
  std::vector<Rejection> rejections_;
  std::vector<Amounts> requests_;  ///< Of the jobs of each rejection.
};

}  // namespace

std::vector<Rejection> find_reasons(const Plan& plan, CycleParts& parts, const ReasonOfBatch& reason_of,
                                    EmptyPool& empty_pool, match::MatcherFactory make_matcher) {
  return ReasonFinder{parts, reason_of, make_matcher}.run(plan, empty_pool);
}

}  // namespace parley::cycle
