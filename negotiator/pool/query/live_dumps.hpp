#pragma once

#include <optional>
#include <string>
#include <vector>

#include "config/configuration.hpp"
#include "negotiator/pool/query/live_configuration.hpp"

namespace parley::pool {

/// What condor_status, condor_q and condor_userprio would print with -long, but for private attributes.
/// Each ad is followed by one blank line.
struct DumpTexts {
  std::string slots;
  std::string jobs;
  std::string priorities;
  std::optional<std::string> submitters;
  std::vector<std::string> granting_schedds;  ///< Those with jobs that take grants, by name.
  config::Configuration configuration;        ///< To decide with.
  std::vector<std::string> warnings;
};

enum class Jobs : std::uint8_t { in_queues, in_histories };

/// Asks the pool at COLLECTOR_HOST as a user's tool does, with READ rights alone. A schedd or a negotiator
/// that does not answer costs a warning. Throws InputError for bad settings, and cedar::Error if no collector
/// answers.
[[nodiscard]] DumpTexts fetch_dumps(const config::Configuration& configuration, KnobSource source,
                                    Jobs jobs = Jobs::in_queues);

}  // namespace parley::pool
