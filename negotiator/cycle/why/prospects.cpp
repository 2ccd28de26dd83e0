#include "negotiator/cycle/why/prospects.hpp"

#include <set>

namespace parley::cycle {

Prospects::Prospects(CycleParts& real, EmptyPool& empty_pool, match::MatcherFactory make_matcher) {
  for (const match::Slot* slot : open_slots(empty_pool.parts())) {
    const SlotPosition source = sources_[slot] = empty_pool.source_of(slot->source);
    (real.table.absence(source) ? half_open_ : present_).push_back(slot);
  }
  for (auto& [absence, pool] : SidePool::of_absent(real)) {
    SlotList slots = open_slots(pool->with_jobs({}, make_matcher));
    for (const match::Slot* slot : slots) sources_[slot] = pool->source_of(slot->source);
    absent_.emplace(absence, Absentees{std::move(pool), std::move(slots)});
  }
}

JobProspects::JobProspects(const Prospects& pool, JobProbe& probe) {
  const auto sort_out = [&](const match::Slot* slot, SlotList& otherwise) {
    const auto bar = probe.bar_to(*slot);
    (bar ? absent[*bar] : otherwise).push_back(slot);
  };
  for (const match::Slot* slot : pool.present()) sort_out(slot, present);
  std::set<SlotPosition> open_to_job;
  for (const match::Slot* slot : probe.fitting(pool.half_open(), probe.job())) {
    present.push_back(slot);
    open_to_job.insert(pool.source_of(*slot));
  }
  suitable = probe.fitting(present, probe.job());
  for (const auto& [absence, absentees] : pool.absent()) {
    SlotList& slots = absent[absence];
    for (const match::Slot* slot : absentees.slots) {
      if (!open_to_job.contains(pool.source_of(*slot))) sort_out(slot, slots);
    }
  }
  for (const auto& [absence, slots] : absent) {
    if (SlotList fits = probe.fitting_any_schedd(slots, probe.job()); !fits.empty())
      suitable_but_absent[absence] = std::move(fits);
  }
}

}  // namespace parley::cycle
