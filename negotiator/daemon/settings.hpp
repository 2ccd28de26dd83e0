#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "config/configuration.hpp"
#include "negotiator/cedar/security/inheritance.hpp"
#include "negotiator/daemon/command_line.hpp"
#include "negotiator/daemon/cycles/negotiator.hpp"
#include "negotiator/daemon/service/service_settings.hpp"
#include "negotiator/daemon/storage/storage_settings.hpp"
#include "negotiator/daemon/web/page_settings.hpp"
#include "negotiator/process/log.hpp"

namespace parley::pool {
class LiveMemory;
}

namespace parley::daemon {

/// The state that survives a reload of the configuration.
struct Process {
  Options options;
  cedar::Inheritance inheritance{};
  std::shared_ptr<pool::LiveMemory> memory{};  ///< Null if the ads come from files.
};

/// Everything that a reload of the configuration replaces. Making it opens no log, database or port.
struct Settings {
  config::Configuration configuration;
  log::Destination log;
  StorageSettings storage;
  std::shared_ptr<Negotiator> negotiator;  ///< Shared, because a running cycle uses it past a reload.
  std::optional<ServiceSettings> service;  ///< Set only for a live pool.
  web::PageSettings page;
  bool read_before_cycle = false;
  std::vector<Diagnostic> warnings;
};

/// Reads the configuration. The log is opened first, so that it can say why the daemon did not start, and a
/// database is moved out of condor_preen's reach.
/// For a live pool it completes `process` and becomes the pool's user, so call it before any thread starts.
[[nodiscard]] Settings first_settings(Process& process);
/// Reads the configuration again, and changes nothing.
[[nodiscard]] Settings reloaded_settings(const Process& process, const Settings& present);

/// Throws InputError.
[[nodiscard]] log::Opened open_log(const Settings& settings);

}  // namespace parley::daemon
