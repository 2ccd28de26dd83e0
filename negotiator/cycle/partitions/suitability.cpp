#include "negotiator/cycle/partitions/suitability.hpp"

#include <algorithm>

#include "config/partitions.hpp"

namespace parley::cycle {
namespace {

static_assert(config::kMaxPartitions <= match::PartSet{}.size());

match::SlotParts parts_of_empty_slots(const Seating& seating, EmptyPool& empty_pool) {
  match::SlotParts parts;
  for (const match::Slot& slot : empty_pool.parts().slots.ranked()) {
    const PartitionId id = seating.seats[empty_pool.source_of(slot.source)].partition;
    parts.part_of.push_back(static_cast<std::uint8_t>(id));
    parts.all.set(id);
  }
  return parts;
}

match::PartSet partitions_suiting(const IdleQueue& queue, const JobBatch& batch, CycleParts& empty,
                                  const match::SlotParts& parts) {
  const CurrentJob job = empty.placer.job_of(queue, batch);
  const match::SlotQuery query{.ad = &job.ad(),
                               .autocluster = batch.autocluster,
                               .submitter = queue.submitter,
                               .schedd = empty.slots.audiences().stand_in_for(queue.queue->asker()),
                               .is_alone = batch.jobs == 1};
  const auto search = [&] { return empty.placer.matcher().parts_matched(query, parts); };
  // Once a submitter's steps are spent here, its jobs go to every partition, and spend those of the real
  // pool.
  return empty.allowances.search(empty.evaluator, job.position, search, parts.all);
}

}  // namespace

Suitability::Suitability(const Seating& seating, EmptyPool& empty_pool) {
  if (!empty_pool.has_requests()) return;
  CycleParts& empty = empty_pool.parts();
  const match::SlotParts parts = parts_of_empty_slots(seating, empty_pool);
  runs_.assign(empty.inputs.pool.queues.size(), {Run{0, {}}});
  for (const IdleQueue& queue : empty.demand.queues()) {
    std::vector<Run>& runs = runs_[queue.position];
    for (const JobBatch& batch : queue.batches) {
      const match::PartSet suiting = partitions_suiting(queue, batch, empty, parts);
      if (suiting != runs.back().partitions) runs.push_back({batch.request, suiting});
    }
  }
}

void Suitability::split_batches(Demand& demand) const {
  if (runs_.empty()) return;
  for (IdleQueue& queue : demand.queues()) {
    for (const Run& run : runs_[queue.position]) queue.split_before(run.first);
  }
}

const match::PartSet& Suitability::of(const IdleQueue& queue, const JobBatch& batch) const {
  return std::prev(std::ranges::upper_bound(runs_[queue.position], batch.request, {}, &Run::first))
      ->partitions;
}

}  // namespace parley::cycle
