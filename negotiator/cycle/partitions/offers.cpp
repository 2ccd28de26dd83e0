#include "negotiator/cycle/partitions/offers.hpp"

#include <algorithm>
#include <cmath>

#include "negotiator/cycle/model/job_weigher.hpp"

namespace parley::cycle {
namespace {

bool weigh_jobs_alike(const Partition& a, const Partition& b) {
  const auto way = [](const Partition& each) {
    const CycleSettings& settings = each.settings;
    return std::tie(each.has_own_weight, settings.weighted_jobs, settings.job_weight, settings.slot_weight);
  };
  return way(a) == way(b);
}

JobCounts running_in_all(std::span<const IdleQueue> queues) {
  JobCounts sum;
  for (const IdleQueue& queue : queues) {
    sum.running += queue.counts.running;
    sum.running_weight += queue.counts.running_weight;
  }
  return sum;
}

/// A dump counts running jobs as a cycle without partitions does, and they are divided as the submitter's
/// claims are. A live pool's submitter ads lag behind its requests, so there the claims themselves count.
JobCounts running_in(const Submitter& there, const JobCounts& in_all, bool lists_every_job) {
  if (!lists_every_job) {
    const Held held = there.weight_held();
    return {.running = there.shown.slots + (held.pending > 0 ? 1 : 0), .running_weight = held.total};
  }
  const accounting::Use& claims = there.pool_wide().shown;
  if (there.shown.slots == 0 || in_all.running == 0) return {};
  return {.running = std::max<std::int64_t>(1, in_all.running * there.shown.slots / claims.slots),
          .running_weight = claims.weight > 0 ? in_all.running_weight * there.shown.weight / claims.weight
                                              : there.shown.weight};
}

}  // namespace

Offers::Offers(CycleParts& whole, Suitability suitability, bool lists_every_job)
    : whole_{whole}, lists_every_job_{lists_every_job}, suitability_{std::move(suitability)} {
  suitability_.split_batches(whole.demand);
  for (const CycleParts* partition : whole.partitions) {
    has_offline_slots_.push_back(std::ranges::any_of(partition->slots.all(), [&](const match::Slot& slot) {
      return slot.occupant == match::kNobody && whole.table.read(slot.source).is_offline();
    }));
  }
}

void Offers::lend(CycleParts& partition) {
  const Partition& own = partition.inputs.part->partition;
  if (partition.table.totals().slots == 0) return;
  if (weighed_for_ == nullptr || !weigh_jobs_alike(*weighed_for_, own))
    weights_.assign(whole_.demand.autoclusters().variants(), std::nullopt);
  weighed_for_ = &own;
  for (std::span<IdleQueue> left = whole_.demand.queues(); !left.empty();) {
    const auto end = std::ranges::find_if(
        left, [&](const IdleQueue& each) { return each.submitter != left.front().submitter; });
    lend(partition, {left.begin(), end});
    left = {end, left.end()};
  }
}

void Offers::lend(CycleParts& partition, std::span<IdleQueue> of_submitter) {
  const std::string& name = of_submitter.front().queue->submitter;
  const auto known = partition.usage.find(name);
  // The ads do not say from which schedd a claim is, and the group's demand is the same either way.
  JobCounts running =
      known ? running_in(partition.usage[*known], running_in_all(of_submitter), lists_every_job_)
            : JobCounts{};
  for (IdleQueue& queue : of_submitter) {
    if (!partition.admits_submitter(queue.position)) continue;
    const auto is_hopeful = [&](const JobBatch& batch) { return may_suit(partition, queue, batch); };
    if (running.running == 0 && std::ranges::none_of(queue.batches, is_hopeful)) continue;
    IdleQueue lent{queue.queue, queue.position, partition.usage.id_of(name), std::exchange(running, {})};
    std::erase_if(queue.batches, [&](const JobBatch& batch) {
      if (!suits(partition, queue, lent, batch)) return false;
      lent.batches.push_back(batch);
      lent.counts.idle += static_cast<std::int64_t>(batch.jobs);
      lent.counts.idle_weight += weight_of(partition, queue, batch) * static_cast<double>(batch.jobs);
      return true;
    });
    if (lent.counts.idle + lent.counts.running > 0) partition.demand.lend(std::move(lent));
  }
}

void Offers::take_back(CycleParts& partition) {
  for (IdleQueue& lent : partition.demand.queues()) {
    std::vector<JobBatch>& batches = whole_.demand.queue_at(lent.position).batches;
    std::ranges::copy_if(std::exchange(lent.batches, {}), std::back_inserter(batches),
                         [](const JobBatch& batch) { return batch.jobs > 0; });
    std::ranges::sort(batches, {}, &JobBatch::place);
  }
}

// The empty pool has no offline slots, and a job may match a slot only while that runs others.
bool Offers::may_suit(const CycleParts& partition, const IdleQueue& queue, const JobBatch& batch) const {
  const PartitionId id = partition.inputs.part->id;
  const match::PartSet& suiting = suitability_.of(queue, batch);
  return suiting[id] || has_offline_slots_[id] || (suiting.none() && partition.table.totals().slots > 0);
}

bool Offers::suits(CycleParts& partition, const IdleQueue& queue, const IdleQueue& lent,
                   const JobBatch& batch) {
  if (!may_suit(partition, queue, batch) || partition.exclusion(queue.position_of(batch))) return false;
  if (suitability_.of(queue, batch)[partition.inputs.part->id]) return true;
  CurrentJob job = partition.placer.job_of(lent, batch);
  const SlotFound found = partition.placer.find(job, SubmitterLimits{},
                                                {.by_request = partition.inputs.settings.needs.by_request});
  return found.best || found.gave_up;
}

// A schedd would weigh the job by cores, memory and disk alone, but a partition's weight may be GPUs. A job
// that weighs nothing there counts by its cores, since a group without demand has no turn.
double Offers::weight_of(const CycleParts& partition, const IdleQueue& queue, const JobBatch& batch) {
  std::optional<double>& known = weights_[batch.variant];
  if (known) return *known;
  const CycleSettings& settings = partition.inputs.settings;
  const classad::Ad& job = queue.first_of(batch).ad;
  const Amounts request = whole_.demand.request_of(queue, batch);
  const auto weigh = [&] {
    const bool by_slot_weight = partition.table.has_own_weight() && settings.weighted_jobs &&
                                settings.job_weight == nullptr && settings.slot_weight != nullptr;
    if (!by_slot_weight) return std::trunc(JobWeigher{settings, whole_.evaluator}.weigh(job));
    const auto weight = whole_.resources.weigh(*settings.slot_weight, request, job, whole_.evaluator);
    return weight > 0 ? *weight : std::max(1.0, whole_.resources.cores_in(request));
  };
  known = std::min(accounting::kMaxWeight,
                   whole_.allowances.read(whole_.evaluator, queue.position_of(batch), weigh, 1.0));
  return *known;
}

}  // namespace parley::cycle
