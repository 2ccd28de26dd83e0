#include "negotiator/pool/files/job_order.hpp"

#include <algorithm>
#include <tuple>

#include "negotiator/ads/job_ad.hpp"

namespace parley::pool {

JobOrder::Priorities JobOrder::priorities_of(const classad::Ad& job, classad::Evaluator& evaluator) {
  const JobAd ad{job, evaluator};
  return {ad.priority(attr::kPreJobPrio1), ad.priority(attr::kPreJobPrio2), ad.priority(),
          ad.priority(attr::kPostJobPrio1), ad.priority(attr::kPostJobPrio2)};
}

void JobOrder::note(const classad::Ad& job, classad::Evaluator& evaluator) {
  if (differ_) return;
  const Priorities priorities = priorities_of(job, evaluator);
  if (!first_) first_ = priorities;
  differ_ = priorities != *first_;
}

std::optional<cycle::ResourceRequest> JobOrder::sort(std::vector<cycle::ResourceRequest>& jobs,
                                                     classad::Evaluator& evaluator) const {
  const auto id = [](const cycle::ResourceRequest& job) { return std::pair{job.cluster, job.proc}; };
  if (!std::ranges::is_sorted(jobs, {}, id)) std::ranges::sort(jobs, {}, id);
  const auto found = std::ranges::adjacent_find(jobs, {}, id);
  const auto twice = found != jobs.end() ? std::optional{*found} : std::nullopt;
  if (!differ_) return twice;

  struct Key {
    Priorities priorities;
    std::uint32_t age;
  };
  std::vector<Key> keys;
  keys.reserve(jobs.size());
  for (std::uint32_t i = 0; i < jobs.size(); ++i) keys.push_back({priorities_of(jobs[i].ad, evaluator), i});
  std::ranges::sort(keys, [](const Key& a, const Key& b) {
    return std::tie(b.priorities, a.age) < std::tie(a.priorities, b.age);
  });
  const std::vector<cycle::ResourceRequest> by_age = jobs;
  std::ranges::transform(keys, jobs.begin(), [&](const Key& key) { return by_age[key.age]; });
  return twice;
}

}  // namespace parley::pool
