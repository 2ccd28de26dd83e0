#pragma once

#include <filesystem>
#include <map>
#include <memory>

#include "accounting/store/buffered_store.hpp"

namespace parley::daemon {

/// The databases that this daemon has opened and locked. Settings that name the same file share one store, so
/// its lock and the cycles that it holds in memory survive a reload. Use it only on the main thread.
class StoreRegistry {
 public:
  /// Throws StoreError, also if another daemon has the database.
  [[nodiscard]] std::shared_ptr<accounting::BufferedStore> open(const std::filesystem::path& database);

 private:
  std::map<std::filesystem::path, std::weak_ptr<accounting::BufferedStore>> stores_;
};

}  // namespace parley::daemon
