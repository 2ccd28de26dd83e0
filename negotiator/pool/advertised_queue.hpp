#pragma once

#include <algorithm>

#include "negotiator/ads/submitter_ad.hpp"
#include "negotiator/cycle/model/snapshot.hpp"

namespace parley::pool {

/// A queue as its submitter ad describes it, without requests.
[[nodiscard]] inline cycle::Queue advertised_queue(const classad::Ad& submitter,
                                                   classad::Evaluator& evaluator) {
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
          .takes_grants = takes_grants(ad)};
}

}  // namespace parley::pool
