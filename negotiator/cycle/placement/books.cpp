#include "negotiator/cycle/placement/books.hpp"

#include <algorithm>

namespace parley::cycle {

double Books::pool_cost(const CurrentJob& job, const Placement& placement) const {
  if (!own_.slots.table().has_own_weight()) return placement.candidate.cost;
  const match::Slot& slot = own_.slots[placement.candidate.slot];
  const bool takes_a_part =
      slot.resources != nullptr &&
      (job.carves(slot) || inputs_.settings.needs.by_request || !placement.victims.empty());
  return takes_a_part ? whole_.slots.weight_on(slot.source, placement.amounts) : pool_weight(slot.source);
}

double Books::pool_weight(SlotPosition slot, const Load& part) const {
  return own_.slots.table().has_own_weight() ? whole_.slots.weight_on(slot, part.amounts) : part.weight;
}

Amounts Books::capped_amounts(const CurrentJob& job, const Placement& placement) const {
  Amounts amounts = placement.amounts;
  const auto& rounded = job.queue.queue->rounded_costs;
  const auto cores = rounded.empty() ? std::nullopt : own_.slots.table().resources().find(attr::kCpus);
  if (!cores) return amounts;
  const auto found = rounded.find({own_.slots[placement.candidate.slot].source, amounts[*cores]});
  if (found != rounded.end()) amounts[*cores] = std::max(amounts[*cores], found->second);
  return amounts;
}

void Books::charge(const Match& match, const CurrentJob& job, const Placement& placement, double own_cost) {
  own_.slots.table().charge(match, job.submitter(), own_.usage);
  own_.usage.note(job.submitter(), {.matched = own_cost, .blocked = match.cost_in_partition - own_cost});
  if (!caps_.binding(match.group).empty())
    caps_.add_match(match.group, capped_amounts(job, placement), match.preempted_slots());
  if (inputs_.part == nullptr) return;

  const SubmitterId submitter = own_.usage[job.submitter()].id_in_pool;
  const bool is_partitionable = own_.slots.table()[match.slot].partitionable;
  const double claim = is_partitionable
                           ? std::min(match.cost, pool_weight(match.slot, {own_cost, match.amounts}))
                           : match.cost;
  whole_.slots.table().charge(match, submitter, whole_.usage);
  whole_.usage.note(submitter, {.matched = claim, .blocked = match.cost - claim});
}

void Books::keep(SubmitterId submitter, std::optional<SlotPosition> slot, const Load& to_submitter,
                 const Load& to_group, double times) {
  own_.usage.add_reservation(submitter, to_submitter, to_group, times);
  keep_in_pool(submitter, slot, to_submitter, to_group, times);
}

void Books::keep_in_pool(const DeferredJob& job, double times) {
  keep_in_pool(job.submitter, job.deferral.slot, job.kept, job.kept, times);
  whole_.usage.add_concurrency_limits(job.concurrency_limits, &Held::reserved, times);
}

void Books::keep_in_pool(SubmitterId submitter, std::optional<SlotPosition> slot, const Load& to_submitter,
                         const Load& to_group, double times) {
  caps_.add_reservation(own_.usage[submitter].group, to_group.amounts, times);
  if (inputs_.part == nullptr) return;
  const auto in_pool = [&](const Load& load) {
    return Load{slot ? pool_weight(*slot, load) : 0, load.amounts};
  };
  whole_.usage.add_reservation(own_.usage[submitter].id_in_pool, in_pool(to_submitter), in_pool(to_group),
                               times);
}

}  // namespace parley::cycle
