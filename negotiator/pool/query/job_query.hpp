#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "negotiator/cycle/model/job_id.hpp"
#include "negotiator/pool/client/collector.hpp"

namespace parley::pool {

struct JobQuery {
  std::string requirements = "true";
  std::string projection{};  ///< Names with spaces between; empty for whole ads.
  std::chrono::seconds each_wait{};
  std::chrono::seconds in_all{};
  bool wants_one = false;   ///< Any one of the jobs will do.
  bool of_history = false;  ///< The jobs that have left the queue, in place of those in it.
};

using TakeJob = std::function<void(const WireAd& job)>;

/// Asks a schedd for jobs, which takes READ rights, and hands over each as it arrives. One that cannot be
/// read in full costs a warning. False, with a warning, unless the whole reply came.
cedar::Task<bool> query_jobs(Connection connection, std::string schedd, std::string address, JobQuery query,
                             TakeJob take);

struct FoundJob {
  std::string schedd{};
  std::int64_t status = 0;
  std::string submitter{};
  std::int64_t autocluster = -1;  ///< -1 until the schedd has given it one.
};

struct JobSearch {
  std::vector<FoundJob> found{};        ///< In the order of the schedds' names.
  std::vector<std::string> warnings{};  ///< Of schedds that did not answer, and so may have the job too.
};

/// Asks all the schedds that `id` may mean at once, with READ rights. Blocks for about `timeout` at most.
/// Safe on any thread.
[[nodiscard]] JobSearch find_job(std::shared_ptr<const cedar::Security> security,
                                 const std::map<std::string, std::string>& schedd_addresses,
                                 const cycle::JobId& id, std::chrono::seconds timeout);

}  // namespace parley::pool
