#include "negotiator/pool/advertised_queue.hpp"

#include <algorithm>
#include <charconv>

namespace parley::pool {
namespace {

std::optional<std::set<std::int32_t>> listed_job_prios(const AdReader& submitter) {
  const auto list = submitter.text(kJobPrioArray);
  if (!list) return std::nullopt;
  std::set<std::int32_t> job_prios;
  for (const std::string_view item : ascii::items(*list)) {
    std::int32_t job_prio = 0;
    std::from_chars(item.data(), item.data() + item.size(), job_prio);
    job_prios.insert(job_prio);
  }
  return job_prios;
}

}  // namespace

cycle::Queue advertised_queue(const classad::Ad& submitter, classad::Evaluator& evaluator) {
  const AdReader ad{submitter, evaluator};
  const auto amount = [&](std::string_view name, double fallback) {
    const double number = ad.number(classad::Name{name}).value_or(fallback);
    return number > 0 ? std::min(number, 1e15) : 0;
  };
  const double idle = amount("IdleJobs", 0);
  const double running = amount("RunningJobs", 0);
  return {.submitter = std::string{ad.text(attr::kName).value_or("")},
          .schedd = std::string{ad.text(kScheddName).value_or("")},
          .ad = submitter,
          .idle_jobs = static_cast<std::int64_t>(idle),
          .running_jobs = static_cast<std::int64_t>(running),
          .idle_weight = amount("WeightedIdleJobs", idle),
          .running_weight = amount("WeightedRunningJobs", running),
          .takes_grants = takes_grants(ad),
          .families = families_of(ad.text(kScheddIpAddr).value_or("")),
          .skips_matchmaking = ad.holds(kSkipMatchmaking),
          .job_prios = listed_job_prios(ad)};
}

}  // namespace parley::pool
