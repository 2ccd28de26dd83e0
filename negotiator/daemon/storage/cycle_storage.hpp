#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "config/configuration.hpp"
#include "negotiator/daemon/cycles/negotiator.hpp"
#include "negotiator/daemon/storage/journal_mirror.hpp"
#include "negotiator/daemon/storage/store_registry.hpp"

namespace parley::daemon {

/// Keeps the database, and the mirror of Accountantnew.log if there is one, up to date around each cycle.
class CycleStorage {
 public:
  /// Throws InputError.
  CycleStorage(const config::Configuration& configuration, const std::filesystem::path& database,
               StoreRegistry& stores);

  /// Runs the cycle, and reports in `storage_problem` if it could not be stored or mirrored.
  [[nodiscard]] CycleReport run_and_store(
      const std::function<cycle::Report(accounting::BufferedStore&)>& cycle);
  [[nodiscard]] bool mirrors_journal() const { return mirror_.has_value(); }

 private:
  std::optional<JournalMirror> mirror_;
  std::shared_ptr<accounting::BufferedStore> buffered_;  ///< Last, so that bad settings create no database.
};

}  // namespace parley::daemon
