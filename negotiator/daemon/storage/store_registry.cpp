#include "negotiator/daemon/storage/store_registry.hpp"

#include "accounting/store/daemon_lock.hpp"
#include "negotiator/process/log.hpp"

namespace parley::daemon {
namespace {

namespace fs = std::filesystem;
using accounting::Store;

struct LockedStore {
  // The lock is taken first, so that a newer daemon does not convert the file under an older one.
  explicit LockedStore(const fs::path& database) : lock{database}, store{Store::open(database)} {}
  ~LockedStore() {
    if (const std::size_t lost = store.catch_up(); lost > 0)
      log::error("cycles that were held in memory are lost, {} in all: {}", lost, store.store_error());
  }

  accounting::DaemonLock lock;
  accounting::BufferedStore store;
};

bool has_vanished(const fs::path& database) {
  std::error_code error;
  return fs::exists(accounting::DaemonLock::file_for(database), error) &&
         (!fs::exists(database, error) || fs::is_empty(database, error));
}

}  // namespace

std::shared_ptr<accounting::BufferedStore> StoreRegistry::open(const fs::path& database) {
  std::error_code unreadable;  // Opening the file reports it.
  std::weak_ptr<accounting::BufferedStore>& known = stores_[fs::weakly_canonical(database, unreadable)];
  if (auto store = known.lock()) return store;
  if (has_vanished(database)) {
    log::warn(
        "{} is missing or empty, though it has been in use, so the accounts start afresh; "
        "`parley db restore` puts a backup in its place",
        database.string());
  }
  // Opening comes first here, so that a name that cannot be a database leaves no lock file behind.
  if (!fs::is_regular_file(database, unreadable)) std::ignore = Store::open(database);
  const auto locked = std::make_shared<LockedStore>(database);
  std::shared_ptr<accounting::BufferedStore> store{locked, &locked->store};
  known = store;
  return store;
}

}  // namespace parley::daemon
