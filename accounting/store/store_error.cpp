#include "accounting/store/store_error.hpp"

#include <sqlite3.h>

#include <cerrno>
#include <utility>

namespace parley::accounting {

Retry retry_after_sqlite_error(int result_code) {
  switch (result_code & 0xff) {
    case SQLITE_BUSY:
    case SQLITE_LOCKED:
    case SQLITE_PROTOCOL:  // A lost race for the lock on the -wal file.
    case SQLITE_FULL:
    case SQLITE_IOERR:
    case SQLITE_NOMEM:
    case SQLITE_READONLY:
    case SQLITE_PERM:
    case SQLITE_CANTOPEN:
      return Retry::may_help;
    default:
      return Retry::cannot_help;
  }
}

Retry retry_after_system_error(std::error_code error) {
  switch (error.value()) {
    case EWOULDBLOCK:
    case EBUSY:
    case EINTR:
    case ENOLCK:
    case ENOSPC:
    case EDQUOT:
    case EIO:
    case ENOMEM:
    case EMFILE:
    case ENFILE:
    case EROFS:
    case EACCES:
    case EPERM:
      return Retry::may_help;
    default:
      return Retry::cannot_help;
  }
}

StoreError::StoreError(const std::filesystem::path& database, std::string message, Retry retry)
    : InputError{Place{database.string()}, std::move(message)}, retry_{retry} {}

}  // namespace parley::accounting
