#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "config/configuration.hpp"
#include "negotiator/cedar/security/inheritance.hpp"
#include "negotiator/daemon/cycles/negotiator.hpp"
#include "negotiator/daemon/service/service_settings.hpp"
#include "negotiator/daemon/storage/store_registry.hpp"
#include "negotiator/daemon/web/page_settings.hpp"

namespace parley::pool {
class LiveMemory;
}

namespace parley::daemon {

struct Options {
  config::LoadOptions configuration{};
  bool log_to_standard_error = false;
};

/// The state that survives a reload of the configuration.
struct Process {
  Options options;
  cedar::Inheritance inheritance{};
  std::shared_ptr<pool::LiveMemory> memory{};  ///< Null if the ads come from files.
  std::shared_ptr<StoreRegistry> stores = std::make_shared<StoreRegistry>();
};

/// Everything that a reload of the configuration replaces.
struct Settings {
  std::shared_ptr<Negotiator> negotiator;  ///< Shared, because a running cycle uses it past a reload.
  std::optional<ServiceSettings> service;  ///< Set only for a live pool.
  web::PageSettings page;
  bool read_before_cycle = false;
  std::vector<Diagnostic> warnings;
};

/// Reads the configuration. The log is opened first, so that it can say why the daemon did not start.
/// For a live pool it completes `process` and becomes the pool's user, so call it before any thread starts.
[[nodiscard]] Settings first_settings(Process& process);
/// Reads the configuration again. If that throws, the old log stays in use.
[[nodiscard]] Settings reloaded_settings(const Process& process);

}  // namespace parley::daemon
