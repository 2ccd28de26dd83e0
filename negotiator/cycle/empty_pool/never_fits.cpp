#include "negotiator/cycle/empty_pool/never_fits.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace parley::cycle {
namespace {

/// Of a job that fits no slot: whether that is only because of its schedd.
Reason why_no_fit(CurrentJob& job, Placer& placer, SearchTerms terms) {
  const match::Schedd own = job.queue.queue->asker();
  if (!placer.may_bar(own)) return Reason::never_fits;
  const auto fits_as = [&](const match::Schedd& schedd) {
    terms.schedd = schedd;
    const SlotFound found = placer.find(job, SubmitterLimits{}, terms);
    return found.best || found.refused_for_concurrency;
  };
  if (fits_as({.families = own.families})) return Reason::other_schedd;
  return fits_as({}) ? Reason::address_family : Reason::never_fits;
}

}  // namespace

NeverFits::NeverFits(const Demand& demand, Placer& placer, const SearchTerms& terms, std::size_t slots)
    : slots_{slots} {
  for (const IdleQueue& queue : demand.queues()) {
    for (const JobBatch& batch : queue.batches) {
      CurrentJob job = placer.job_of(queue, batch);
      const SlotFound found = placer.find(job, SubmitterLimits{}, terms);
      if (found.best || found.refused_for_concurrency || found.out_of_steps) continue;
      std::uint32_t end = batch.request;
      for (std::uint64_t jobs = 0; jobs < batch.jobs; ++end) jobs += queue.queue->requests[end].count;
      ranges_.push_back({queue.position, batch.request, end,
                         found.gave_up ? Reason::evaluation_limit : why_no_fit(job, placer, terms)});
    }
  }
  std::ranges::sort(ranges_, {}, [](const RequestRange& each) { return std::pair{each.queue, each.first}; });
}

void NeverFits::correct(Rejection& busy) const {
  assert(busy.reason == Reason::pool_busy);
  const auto found =
      std::ranges::upper_bound(ranges_, std::pair{busy.queue, busy.request}, {},
                               [](const RequestRange& each) { return std::pair{each.queue, each.end}; });
  if (found == ranges_.end() || found->queue != busy.queue || found->first > busy.request) return;
  busy.reason = found->reason;
  busy.limit = static_cast<double>(slots_);
}

}  // namespace parley::cycle
