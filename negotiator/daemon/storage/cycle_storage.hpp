#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "config/configuration.hpp"
#include "negotiator/daemon/cycles/negotiator.hpp"
#include "negotiator/daemon/storage/journal_mirror.hpp"
#include "negotiator/daemon/storage/store_registry.hpp"

namespace parley::daemon {

/// What either kind of negotiator does about its database around each cycle.
class CycleStorage {
 public:
  /// Throws InputError.
  CycleStorage(const config::Configuration& configuration, const std::filesystem::path& database,
               StoreRegistry& open);

  /// Runs the cycle, and adds to its summary what keeps it from being stored.
  [[nodiscard]] CycleReport run_and_store(
      const std::function<cycle::Report(accounting::BufferedStore&)>& cycle);
  [[nodiscard]] bool mirrors_journal() const { return mirror_.has_value(); }

 private:
  std::optional<JournalMirror> mirror_;
  std::shared_ptr<accounting::BufferedStore> books_;  ///< Last, so that bad settings create no database.
};

}  // namespace parley::daemon
