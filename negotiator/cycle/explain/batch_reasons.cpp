#include "negotiator/cycle/explain/batch_reasons.hpp"

#include <algorithm>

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

}  // namespace

Rejection BatchReasons::of(const IdleQueue& queue, const JobBatch& batch) {
  CurrentJob job = placer_.job_of(queue, batch);
  const SlotFound found = placer_.find(job, SubmitterLimits{}, terms_);
  if (found.out_of_steps) return parts_.allowances.refusal(queue.position);
  const bool has_room = found.best || found.refused_for_concurrency;
  if (auto cap = has_room ? placer_.cap_passed_by(job) : std::nullopt) return *std::move(cap);
  const bool gated = found.best ? !job.gate.is_open() : found.refused_for_concurrency;
  if (auto limit = gated ? job.gate.refusal() : std::nullopt) return *std::move(limit);
  if (found.best) return refusal_of(job, *found.best);
  if (found.gave_up || gated) return {.reason = Reason::evaluation_limit};
  if (found.refused_by != nullptr) return found.refused_by->last_rejection();
  return {.reason = Reason::pool_busy};
}

// The slots' weights, each once and the least first.
const std::vector<double>& BatchReasons::weights() {
  if (!weights_.empty()) return weights_;
  for (const match::Slot& slot : parts_.slots.all()) weights_.push_back(slot.weight);
  std::ranges::sort(weights_);
  weights_.erase(std::ranges::unique(weights_).begin(), weights_.end());
  return weights_;
}

// Most jobs fit a slot of the least weight, so that is tried first. The other weights are bisected.
Placement BatchReasons::lightest_placement(CurrentJob& job, Placement best) {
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

// The job needs only what its lightest slot weighs, which need not be the one that it ranks best.
Rejection BatchReasons::refusal_of(CurrentJob& job, const Placement& best) {
  const Placement placement = lightest_placement(job, best);
  Rejection rejection = fair_share_.refusal(job, placement);
  if (rejection.reason != Reason::ceiling) rejection.partition = parts_.partition_name();
  rejection.charge = placement.candidate.cost;
  rejection.cost = placer_.own_cost(job, placement);
  return rejection;
}

}  // namespace parley::cycle
