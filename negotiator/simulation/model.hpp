#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "negotiator/cycle/model/cycle_settings.hpp"
#include "negotiator/pool/schedule.hpp"
#include "negotiator/simulation/workload.hpp"

namespace parley::simulation {

/// All that one configuration says about the negotiator, the schedds and the startds.
struct Model {
  /// Throws InputError.
  explicit Model(const config::Configuration& configuration);

  cycle::CycleSettings settings;
  unsigned reading_threads;  ///< As configured. The settings have one.
  pool::CycleIntervals intervals;
  std::optional<std::int64_t> claim_worklife;  ///< Nothing if claims last for ever.
  std::optional<std::int64_t> claim_life;      ///< Under grants.
  bool claims_leftovers = true;
  /// The schedds' own macro ParleyGrants, which then holds for all of them.
  std::optional<bool> all_take_grants;
  /// How a startd rounds each request, such as RequestMemory.
  std::map<std::string, const classad::Expr*, ascii::ILess> roundings;
  /// What startds copy from a running job to its slot: by the site's choice, and by default.
  std::vector<std::string> site_job_attributes;
  std::vector<std::string> system_job_attributes;

  [[nodiscard]] bool takes_grants(const JobQueue& queue) const {
    return all_take_grants.value_or(queue.takes_grants);
  }
};

/// Whether the model reads this macro, although a single cycle does not.
[[nodiscard]] bool is_modelled(std::string_view macro);

}  // namespace parley::simulation
