#include "accounting/store/daemon_lock.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "accounting/store/folder_owner.hpp"
#include "accounting/store/side_files.hpp"
#include "accounting/store/store_error.hpp"

namespace parley::accounting {

// The lock has a file of its own, because closing any descriptor of the database would drop SQLite's locks.
std::filesystem::path DaemonLock::file_for(const std::filesystem::path& database) {
  std::error_code unreadable;  // Opening the file reports it.
  const auto resolved =
      std::filesystem::weakly_canonical(std::filesystem::absolute(database, unreadable), unreadable);
  return (unreadable ? database : resolved).string().append(kLockSuffix);
}

DaemonLock::DaemonLock(const std::filesystem::path& database) {
  const std::filesystem::path path = file_for(database);
  create_for_folder_owner(path);
  std::error_code unwritable;  // Opening the file reports it.
  std::filesystem::create_directories(path.parent_path(), unwritable);
  file_ = open(path.c_str(), O_RDONLY | O_CREAT | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, 0644);
  if (file_ >= 0 && flock(file_, LOCK_EX | LOCK_NB) == 0) return;
  const std::error_code cause{errno, std::generic_category()};
  if (file_ >= 0) close(file_);
  throw StoreError{database,
                   cause == std::errc::operation_would_block
                       ? "the database is in use by another parleyd, which is still running"
                       : fmt::format("cannot lock the database with {}: {}", path.string(), cause.message()),
                   retry_after_system_error(cause)};
}

DaemonLock::~DaemonLock() {
  close(file_);
}

}  // namespace parley::accounting
