#include "negotiator/daemon/storage/store_registry.hpp"

#include "accounting/store/daemon_lock.hpp"
#include "negotiator/process/log.hpp"

namespace parley::daemon {
namespace {

namespace fs = std::filesystem;
using accounting::Store;

struct LockedBooks {
  // Locked first, so that a newer daemon does not convert the file under an older one.
  explicit LockedBooks(const fs::path& database) : lock{database}, books{Store::open(database)} {}
  ~LockedBooks() {
    if (const std::size_t lost = books.catch_up(); lost > 0)
      log::error("cycles that were held in memory are lost, {} in all: {}", lost, books.store_error());
  }

  accounting::DaemonLock lock;
  accounting::BufferedStore books;
};

bool has_vanished(const fs::path& database) {
  std::error_code error;
  return fs::exists(accounting::DaemonLock::file_for(database), error) &&
         (!fs::exists(database, error) || fs::is_empty(database, error));
}

}  // namespace

std::shared_ptr<accounting::BufferedStore> StoreRegistry::at(const fs::path& database) {
  std::error_code unreadable;  // Opening says so.
  std::weak_ptr<accounting::BufferedStore>& known = open_[fs::weakly_canonical(database, unreadable)];
  if (auto books = known.lock()) return books;
  if (has_vanished(database)) {
    log::warn(
        "{} is missing or empty, though it has been in use, so the accounts start afresh; "
        "`parley db restore` puts a backup in its place",
        database.string());
  }
  // A name that cannot be a database gets its own message, and no lock.
  if (!fs::is_regular_file(database, unreadable)) std::ignore = Store::open(database);
  const auto locked = std::make_shared<LockedBooks>(database);
  std::shared_ptr<accounting::BufferedStore> books{locked, &locked->books};
  known = books;
  return books;
}

}  // namespace parley::daemon
