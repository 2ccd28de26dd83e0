#pragma once

#include <chrono>
#include <functional>
#include <string>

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

}  // namespace parley::pool
