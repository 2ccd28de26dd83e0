#include "negotiator/cycle/explain/side_pool.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace parley::cycle {

std::map<Reason, std::unique_ptr<SidePool>> SidePool::of_absent(const CycleParts& real) {
  std::map<Reason, std::unique_ptr<SidePool>> pools;
  const SlotTable& table = real.table;
  for (const SlotPosition slot : table.positions()) {
    const auto absence = table.absence(slot);
    if (!absence || table.parents().parent_or_self(slot) != slot) continue;
    std::unique_ptr<SidePool>& side = pools[*absence];
    if (!side) side = std::make_unique<SidePool>(real.inputs);
    const auto add = [&](SlotPosition member) {
      side->absent_.push_back({table.ad(member)});
      side->sources_.push_back(member);
    };
    add(slot);
    if (const SlotParents::Family* family = table.parents().family_of(slot))
      std::ranges::for_each(family->children, add);
  }
  for (const auto& [absence, side] : pools) {
    PoolView absent = real.inputs.pool;
    absent.slots = AdvertisedSlots{side->absent_};
    const AdvertisedSlots back =
        side->emptied_.emplace(absent, real.inputs.settings, Absent::come_back).view().slots;
    side->pool_.slots.assign(back.begin(), back.end());
  }
  return pools;
}

std::unique_ptr<SidePool> SidePool::of_leftovers(const CycleParts& real, const Occupancy& occupancy,
                                                 const Amounts& least) {
  auto side = std::make_unique<SidePool>(real.inputs);
  classad::Evaluator evaluator{real.inputs.settings.environment(real.inputs.pool.now)};
  for (const SlotPosition slot : real.table.positions()) {
    if (!occupancy.has_had_its_match(slot) || real.table.read(slot).is_offline()) continue;
    const Amounts free = occupancy.free_on(slot);
    if (!covers(free, least)) continue;
    const classad::Ad& ad = real.table.ad(slot);
    const match::Resources& named = side->catalog_.of(ad, evaluator);
    const Amounts left = real.resources.to_slot_order(named, free);
    match::Overlay& overlay = side->leftovers_.emplace_back(*named.names);
    for (std::size_t i = 0; i < left.size(); ++i) overlay.set(i, match::amount_value(left[i]));
    side->pool_.slots.push_back({overlay.over(ad)});
  }
  return side;
}

CycleParts& SidePool::with_jobs(std::span<const JobPosition> jobs, match::MatcherFactory make_matcher) {
  assert(!parts_);
  CycleSettings& settings = settings_.emplace(real_.settings);
  settings.slot_constraint = settings.job_constraint = settings.submitter_constraint = nullptr;
  settings.shutdown_threshold = nullptr;
  pool_.now = real_.pool.now;
  pool_.carve_plain_slots = real_.pool.carve_plain_slots;
  // Jobs of one queue stay together, since they share an allowance of steps.
  std::optional<std::uint32_t> previous;
  for (const JobPosition job : jobs) {
    const Queue& queue = real_.pool.queues[job.queue];
    if (std::exchange(previous, job.queue) != job.queue)
      pool_.queues.push_back(
          {.submitter = queue.submitter, .schedd = queue.schedd, .families = queue.families});
    Queue& few = pool_.queues.back();
    few.requests.push_back({queue.requests[job.request].ad});
    ++few.idle_jobs;
  }
  return parts_.emplace(CycleInputs{PoolView{pool_}, settings, real_.ledger}, make_matcher);
}

void SidePool::correct(std::span<Rejection> rejections, Reason was, Reason is,
                       match::MatcherFactory make_matcher) {
  if (slots().empty()) return;
  std::vector<JobPosition> jobs;
  std::vector<std::vector<Rejection*>> by_queue;
  for (Rejection& rejection : rejections) {
    if (rejection.reason != was) continue;
    if (jobs.empty() || jobs.back().queue != rejection.queue) by_queue.emplace_back();
    jobs.push_back({rejection.queue, rejection.request});
    by_queue.back().push_back(&rejection);
  }
  if (jobs.empty()) return;
  CycleParts& side = with_jobs(jobs, make_matcher);
  for (const IdleQueue& queue : side.demand.queues()) {
    for (const JobBatch& batch : queue.batches) {
      CurrentJob job = side.placer.job_of(queue, batch);
      const SlotFound found =
          side.placer.find(job, SubmitterLimits{}, {.by_request = real_.settings.needs.by_request});
      if (!found.best && !found.refused_for_concurrency) continue;
      for (Rejection* rejection : std::span{by_queue[queue.position]}.subspan(batch.request, batch.jobs))
        *rejection = {.queue = rejection->queue,
                      .request = rejection->request,
                      .matched = rejection->matched,
                      .jobs = rejection->jobs,
                      .reason = is,
                      .suited = rejection->suited};
    }
  }
}

}  // namespace parley::cycle
