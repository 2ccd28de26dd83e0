#pragma once

#include <optional>
#include <string>
#include <vector>

#include "negotiator/cycle/model/cycle_settings.hpp"
#include "negotiator/cycle/model/explanation.hpp"
#include "negotiator/pool/questions/job_lookup.hpp"

namespace parley::pool {

/// An idle job as a part of the last cycle.
struct PlacedJob {
  /// That cycle's pool with the job in it, if it was not there as a request of its own kind.
  std::optional<cycle::Snapshot> pool{};
  std::optional<cycle::JobPlace> place{};
  cycle::JobExplanation instead{};  ///< If it has no place.
  std::vector<std::string> notes{};
};

/// A schedd sends one request for a run of alike jobs, so this finds the one that stood for the job. A job
/// that none did is added. The result borrows from all the arguments.
[[nodiscard]] PlacedJob place_job(const LookedUpJob& job, const cycle::Snapshot& last_cycle,
                                  const cycle::CycleSettings& settings, Conversation& pool,
                                  classad::ExprPool& expressions);

}  // namespace parley::pool
