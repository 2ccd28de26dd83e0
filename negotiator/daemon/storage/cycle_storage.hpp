#pragma once

#include <memory>
#include <optional>

#include "negotiator/daemon/cycles/negotiator.hpp"
#include "negotiator/daemon/storage/journal_mirror.hpp"
#include "negotiator/daemon/storage/store_registry.hpp"

namespace parley::daemon {

/// Keeps the database, the log of matches and the mirror of Accountantnew.log up to date around each cycle.
class CycleStorage {
 public:
  CycleStorage(const StorageSettings& settings, std::shared_ptr<OpenDatabase> database);

  /// Runs a cycle, and reports in `storage_problem` if it could not be stored or mirrored.
  [[nodiscard]] CycleReport run_and_store(Negotiator& negotiator);

 private:
  std::optional<JournalMirror> mirror_;
  std::optional<settings::MatchLog> match_log_;
  std::shared_ptr<OpenDatabase> database_;
};

}  // namespace parley::daemon
