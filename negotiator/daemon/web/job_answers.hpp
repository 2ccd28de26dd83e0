#pragma once

#include <functional>
#include <string>
#include <vector>

#include "negotiator/cycle/model/job_id.hpp"
#include "negotiator/html/html.hpp"

namespace parley::cycle {
struct Report;
}

namespace parley::web {

/// A job as its schedd has it now.
struct QueuedJob {
  std::string schedd;
  std::int64_t status = 0;
  std::int64_t autocluster = -1;
};
/// Asks the schedds of a live pool. Throws if they cannot say.
using JobFinder = std::function<std::vector<QueuedJob>(const cycle::Report&, const cycle::JobId&)>;

struct JobAnswer {
  std::string schedd{};
  std::string submitter{};
  std::string_view code{};  ///< Empty if the cycle did not judge the job.
  std::string sentence{};

  friend bool operator==(const JobAnswer&, const JobAnswer&) = default;
};

/// If `job` names only a cluster, returns the first job of that cluster that the cycle left idle.
[[nodiscard]] cycle::JobId narrowed(cycle::JobId job, const cycle::Report& report);

/// What the cycle recorded of the job: an answer for each schedd that has one of that number.
/// `find` is empty for a cycle over files, whose report lists every job.
[[nodiscard]] std::vector<JobAnswer> answers_about(const cycle::JobId& job, const cycle::Report& report,
                                                   const JobFinder& find);

[[nodiscard]] Html answer_card(const cycle::JobId& job, const JobAnswer& answer);

}  // namespace parley::web
