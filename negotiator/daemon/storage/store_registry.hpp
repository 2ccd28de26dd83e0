#pragma once

#include <filesystem>
#include <map>
#include <memory>

#include "accounting/store/buffered_store.hpp"

namespace parley::daemon {

/// The databases of which this process is the one daemon. Each stays open, with what it has yet to store,
/// for as long as some settings use it.
class StoreRegistry {
 public:
  /// Throws InputError, also if another daemon has the database.
  [[nodiscard]] std::shared_ptr<accounting::BufferedStore> at(const std::filesystem::path& database);

 private:
  std::map<std::filesystem::path, std::weak_ptr<accounting::BufferedStore>> open_;
};

}  // namespace parley::daemon
