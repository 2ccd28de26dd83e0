#include "negotiator/cycle/policies/spread/suitable_domains.hpp"

#include <algorithm>

namespace parley::cycle {

std::int64_t SuitableDomains::fewest(const CurrentJob& job, const SpreadSpec& spec, std::size_t constraint,
                                     const Counts& members) {
  if (members.empty()) return 0;
  List& list = list_of(job, spec, constraint);
  // Of more domains than the set has been in, one is empty.
  if (!list.is_whole && list.domains.size() <= members.size())
    extend(list, 2 * members.size(), job, spec, constraint);
  if (list.domains.empty() || list.domains.size() > members.size()) return 0;
  std::int64_t least = INT64_MAX;
  for (const Topology::Domain domain : list.domains) least = std::min(least, count_in(members, domain));
  return least;
}

std::size_t SuitableDomains::count(const CurrentJob& job, const SpreadSpec& spec, std::size_t constraint) {
  List& list = list_of(job, spec, constraint);
  if (!list.is_whole) extend(list, SIZE_MAX, job, spec, constraint);
  return list.domains.size();
}

SuitableDomains::List& SuitableDomains::list_of(const CurrentJob& job, const SpreadSpec& spec,
                                                std::size_t constraint) {
  List*& known = by_job_[{job.queue.position, job.batch.variant, constraint}];
  if (known != nullptr) return *known;
  match::Key key = SuitableSlots{empty_pool_, job.queue, job.batch, allowances_}.likeness();
  key.push_back(spec.constraints[constraint].key);
  for (const SpreadConstraint& each : spec.constraints) {
    if (each.hard) key.push_back(each.key);
  }
  std::unique_ptr<List>& list = by_likeness_[std::move(key)];
  if (!list) list = std::make_unique<List>();
  return *(known = list.get());
}

void SuitableDomains::extend(List& list, std::size_t wanted, const CurrentJob& job, const SpreadSpec& spec,
                             std::size_t constraint) {
  const std::size_t key = spec.constraints[constraint].key;
  const std::size_t in_pool = topology_.domains_of(key);
  SuitableSlots slots{empty_pool_, job.queue, job.batch, allowances_};
  const bool has_stopped = slots.any([&](SlotPosition slot) {
    const auto is_lacked = [&](const SpreadConstraint& each) {
      return (each.hard || each.key == key) && topology_.domain_of(each.key, slot) == Topology::kNowhere;
    };
    if (std::ranges::none_of(spec.constraints, is_lacked))
      list.domains.insert(topology_.domain_of(key, slot));
    return list.domains.size() >= std::min(wanted, in_pool);
  });
  list.is_whole = has_stopped ? list.domains.size() == in_pool : !slots.is_cut_short();
}

}  // namespace parley::cycle
