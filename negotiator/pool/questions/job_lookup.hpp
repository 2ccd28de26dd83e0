#pragma once

#include <optional>
#include <vector>

#include "negotiator/cycle/model/job_id.hpp"
#include "negotiator/cycle/model/snapshot.hpp"
#include "negotiator/pool/client/conversation.hpp"

namespace parley::pool {

struct LookedUpJob {
  cycle::JobId id;  ///< With its schedd and its proc.
  /// Nothing if its schedd did not answer, and the job is known only as a request of the last cycle.
  std::optional<classad::Ad> ad;
  /// If it is an idle parallel job, all those of its schedd, since they are scheduled together.
  std::vector<classad::Ad> parallel_jobs{};
};

/// Asks each schedd that the id may mean for that one job. One that does not answer costs a warning.
/// Throws NoSingleSubject unless exactly one has it.
[[nodiscard]] LookedUpJob look_up_job(const cycle::JobId& id, const cycle::Snapshot& last_cycle,
                                      Conversation& pool);

}  // namespace parley::pool
