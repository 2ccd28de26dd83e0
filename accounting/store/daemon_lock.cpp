#include "accounting/store/daemon_lock.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "accounting/store/folder_owner.hpp"
#include "classad/diagnostic.hpp"

namespace parley::accounting {

// The lock is on a file of its own, since closing the database's would drop SQLite's locks.
std::filesystem::path DaemonLock::file_for(const std::filesystem::path& database) {
  std::error_code unreadable;  // Opening says so.
  const auto resolved = std::filesystem::weakly_canonical(database, unreadable);
  return (unreadable ? database : resolved).string() + "-lock";
}

DaemonLock::DaemonLock(const std::filesystem::path& database) {
  const std::filesystem::path path = file_for(database);
  create_for_folder_owner(path);
  std::error_code unwritable;  // Opening says so.
  std::filesystem::create_directories(path.parent_path(), unwritable);
  file_ = open(path.c_str(), O_RDONLY | O_CREAT | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, 0644);
  if (file_ >= 0 && flock(file_, LOCK_EX | LOCK_NB) == 0) return;
  const int cause = errno;
  if (file_ >= 0) close(file_);
  if (cause == EWOULDBLOCK)
    throw InputError{{database.string()},
                     "the database is in use by another parleyd, which is still running"};
  throw InputError{{database.string()},
                   fmt::format("cannot lock the database with {}: {}", path.string(),
                               std::generic_category().message(cause))};
}

DaemonLock::~DaemonLock() {
  close(file_);
}

}  // namespace parley::accounting
