#include "negotiator/cycle/partitions/joint_plan.hpp"

#include <algorithm>

#include "negotiator/cycle/state/rounding.hpp"

namespace parley::cycle {

JointPlan::JointPlan(CycleParts& whole, const Seating& seating) : whole_{whole} {
  std::map<std::string_view, const std::string*> by_slot;
  for (const auto& [submitter, job] : whole.inputs.ledger.waiting) {
    if (!job.slot.empty()) by_slot.emplace(job.slot, &submitter);
  }
  if (by_slot.empty()) return;
  for (const SlotParents::Family& family : seating.parents.families()) {
    if (const auto found = by_slot.find(whole.table.read(family.parent).name()); found != by_slot.end())
      reserved_before_[*found->second] = seating.seats[family.parent].partition;
  }
}

std::set<std::string> JointPlan::reserved_elsewhere(PartitionId next) const {
  std::set<std::string> submitters;
  for (const Reservation& made : plan_.reservations) submitters.insert(made.submitter);
  for (const auto& [submitter, partition] : reserved_before_) {
    if (partition > next) submitters.insert(submitter);
  }
  return submitters;
}

void JointPlan::add(Plan plan, CycleParts& partition) {
  offer_deferred_again(partition);
  for (Plan::Fulfilled& each : plan.fulfilled) each.match += plan_.matches.size();
  std::ranges::move(plan.fulfilled, std::back_inserter(plan_.fulfilled));
  std::ranges::move(plan.matches, std::back_inserter(plan_.matches));
  std::ranges::move(plan.reservations, std::back_inserter(plan_.reservations));
  add_waiting(plan.waiting);
  plan_.sharing.rounds = std::max(plan_.sharing.rounds, plan.sharing.rounds);
  plan_.sharing.pies += plan.sharing.pies;
  plan_.sharing.pie_spins += plan.sharing.pie_spins;
  plan_.sharing.submitters_at_share_limit.merge(plan.sharing.submitters_at_share_limit);

  for (const Rejection& wait : partition.demand.jobs_set_aside()) {
    if (wait.reason != Reason::awaits_reservation) {
      whole_.demand.set_aside(wait);
      continue;
    }
    reserved_.push_back({wait, plan_.matches.size()});
    IdleQueue& queue = whole_.demand.queue_at(wait.queue);
    queue.batches.insert(std::ranges::lower_bound(queue.batches, wait.request, {}, &JobBatch::request),
                         whole_.demand.first_job_of(queue, wait.request));
  }
}

void JointPlan::offer_deferred_again(CycleParts& partition) {
  std::set<IdleQueue*> changed;
  for (DeferredJob& job : partition.placer.take_deferred()) {
    partition.books.keep_in_pool(job, -1);
    IdleQueue* queue = &whole_.demand.queue_at(job.deferral.queue);
    queue->batches.emplace_back(job.batch).keeps_room = true;
    changed.insert(queue);
    deferred_.emplace_back(std::move(job), &partition);
  }
  for (IdleQueue* queue : changed) std::ranges::sort(queue->batches, {}, &JobBatch::place);
}

// A job that several partitions have deferred waits in the first.
void JointPlan::settle_deferred() {
  if (deferred_.empty()) return;
  for (auto& [job, partition] : deferred_) {
    std::vector<JobBatch>& batches = whole_.demand.queue_at(job.deferral.queue).batches;
    const auto idle = std::ranges::lower_bound(batches, job.batch.place(), {}, &JobBatch::place);
    if (idle == batches.end() || idle->place() != job.batch.place() || idle->jobs == 0) continue;
    idle->jobs = 0;
    if (auto limit = limit_filled_meanwhile(job, partition->books)) {
      whole_.demand.set_aside(whole_.demand.queue_at(job.deferral.queue).rejection_of(job.batch, *limit));
      continue;
    }
    partition->books.keep_in_pool(job, 1);
    whole_.placer.set_aside(std::move(job), plan_);
  }
  for (IdleQueue& queue : whole_.demand.queues())
    std::erase_if(queue.batches, [](const JobBatch& batch) { return batch.jobs == 0; });
}

// While the job was on offer, others may have taken its part of a limit of the whole pool.
std::optional<Rejection> JointPlan::limit_filled_meanwhile(const DeferredJob& deferred, const Books& books) {
  CurrentJob job = whole_.placer.job_of(whole_.demand.queue_at(deferred.deferral.queue), deferred.batch);
  if (auto cap = whole_.placer.cap_passed_by(job)) return cap;
  if (!job.gate.is_open()) return job.gate.refusal();
  const auto ceiling = whole_.limits.ceiling(job.submitter());
  const double cost = books.pool_weight(deferred.deferral.slot, deferred.kept);
  if (!ceiling || !clearly_less(ceiling->max, ceiling->used + cost)) return std::nullopt;
  return whole_.limits.refusal_by(*ceiling, job.submitter(), cost);
}

// The ledger has one job for each submitter: the reserved one, or else the one that has waited longest.
void JointPlan::add_waiting(const accounting::Waiting& waiting) {
  for (const auto& [submitter, job] : waiting) {
    accounting::Waiter& kept = plan_.waiting.try_emplace(submitter, job).first->second;
    if (!job.slot.empty() || (kept.slot.empty() && job.since < kept.since)) kept = job;
  }
}

Plan JointPlan::finish() && {
  settle_deferred();
  for (const Reserved& reserved : reserved_) settle(reserved);
  std::ranges::sort(plan_.reservations, {},
                    [](const Reservation& each) { return std::tie(each.job.since, each.submitter); });
  return std::move(plan_);
}

void JointPlan::settle(const Reserved& reserved) {
  const Rejection& wait = reserved.wait;
  IdleQueue& queue = whole_.demand.queue_at(wait.queue);
  const auto is_its_batch = [&](const JobBatch& batch) {
    return batch.request == wait.request && batch.matched == 0;
  };
  if (std::erase_if(queue.batches, is_its_batch) > 0) return whole_.demand.set_aside(wait);

  const auto later = std::span{plan_.matches}.subspan(reserved.matches_before);
  const auto match = std::ranges::find_if(
      later, [&](const Match& each) { return each.queue == wait.queue && each.request == wait.request; });
  // A job that was deferred keeps its reservation, and so does one whose match only wakes a machine.
  if (match == later.end() || whole_.table.read(match->slot).is_offline()) return;
  const auto reservation =
      std::ranges::find(plan_.reservations, queue.queue->submitter, &Reservation::submitter);
  plan_.fulfilled.push_back({reserved.matches_before + (match - later.begin()), *reservation});
  plan_.waiting.erase(reservation->submitter);
  plan_.reservations.erase(reservation);
}

}  // namespace parley::cycle
