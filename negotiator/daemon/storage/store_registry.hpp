#pragma once

#include <filesystem>
#include <map>
#include <memory>

#include "accounting/store/buffered_store.hpp"
#include "accounting/store/daemon_lock.hpp"
#include "negotiator/daemon/storage/storage_settings.hpp"

namespace parley::daemon {

/// A database that this daemon has locked.
struct OpenDatabase {
  explicit OpenDatabase(const std::filesystem::path& path);
  OpenDatabase(const OpenDatabase&) = delete;
  OpenDatabase& operator=(const OpenDatabase&) = delete;
  /// Tries once more to store the cycles that are held in memory.
  ~OpenDatabase();

  /// It is taken first, so that a newer daemon does not convert the file under an older one.
  accounting::DaemonLock lock;
  /// A change can wait for another program's lock, so the main thread only reads its store().
  accounting::BufferedStore buffered;
};

/// The databases that this daemon has open. Settings that name the same file share one, so its lock and the
/// cycles that it holds in memory survive a reload. Use it only on the main thread.
class StoreRegistry {
 public:
  /// In a live pool, a database that was never used is filled from the journal. Throws InputError, also if
  /// another daemon has the database.
  [[nodiscard]] std::shared_ptr<OpenDatabase> open(const StorageSettings& settings);

 private:
  std::map<std::filesystem::path, std::weak_ptr<OpenDatabase>> databases_;
};

}  // namespace parley::daemon
