#include "negotiator/pool/files/job_order.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "negotiator/ads/ad_reader.hpp"
#include "negotiator/ads/attributes.hpp"

namespace parley::pool {

JobOrder::Priorities JobOrder::priorities_of(const classad::Ad& job, classad::Evaluator& evaluator) {
  // A schedd drops a fraction, and takes 0 for what is missing or no number.
  const auto read = [&](const classad::Name& name) {
    const double number = AdReader{job, evaluator}.number(name).value_or(0);
    return std::isnan(number) ? 0
                              : static_cast<std::int32_t>(std::clamp<double>(number, INT32_MIN, INT32_MAX));
  };
  return {read(attr::kPreJobPrio1), read(attr::kPreJobPrio2), read(attr::kJobPrio), read(attr::kPostJobPrio1),
          read(attr::kPostJobPrio2)};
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
