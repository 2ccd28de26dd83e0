#include "accounting/store/database.hpp"

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Transaction.h>
#include <fmt/core.h>
#include <sqlite3.h>

#include <string>
#include <system_error>
#include <utility>

#include "accounting/store/schema.hpp"
#include "classad/diagnostic.hpp"

namespace parley::accounting {
namespace {

namespace fs = std::filesystem;

constexpr int kLockWaitSeconds = 10;
constexpr int kKeptLogBytes = 8 << 20;

std::unique_ptr<SQLite::Database> connect(const fs::path& path, std::string_view parameters, int flags) {
  // As a URI, no file name is special to SQLite, not even ":memory:".
  std::string uri = "file://";
  for (const char c : fs::absolute(path).string())
    uri += fmt::format("%{:02X}", static_cast<unsigned char>(c));
  uri.replace(uri.find("%2F"), 3, "/").append(parameters);
  return std::make_unique<SQLite::Database>(uri, flags | SQLITE_OPEN_URI, kLockWaitSeconds * 1000);
}

void check_pages(SQLite::Database& database) {
  if (database.execAndGet("PRAGMA quick_check(1)").getString() != "ok") {
    throw SQLite::Exception{"its pages are inconsistent", SQLITE_CORRUPT};
  }
}

std::string describe(const SQLite::Exception& error) {
  switch (error.getErrorCode() & 0xff) {
    case SQLITE_NOTADB:
      return "not a Parley database, or its header is damaged; it is left as it is";
    case SQLITE_CORRUPT:
      return fmt::format(
          "the database is damaged ({}); it is left as it is. Give a sound backup to `parley db restore`",
          error.what());
    case SQLITE_BUSY:
      return fmt::format("the database is locked by another program (waited up to {} s)", kLockWaitSeconds);
    case SQLITE_FULL:
      return "the disk is full; the database is left as it was";
    case SQLITE_IOERR:
      return "cannot read or write the database: the disk is full or faulty, or a limit on the file's size "
             "is reached";
    case SQLITE_READONLY:
      return "the database is read-only: check the permissions of the file and its folder, and how the disk "
             "is mounted";
    case SQLITE_CANTOPEN:
      return "cannot open the database: check the permissions of the file, its -wal and -shm files and its "
             "folder";
    default:
      return fmt::format("cannot use the database: {}", error.what());
  }
}

}  // namespace

Database::Database(fs::path path, Access access) : path_{std::move(path)}, access_{access} {
  if (path_.empty()) throw InputError{{}, "the name of the database file is empty"};
  explain_failure([&] {
    if (access_ == Access::write) fs::create_directories(fs::absolute(path_).parent_path());
    if (fs::exists(path_)) {
      if (!fs::is_regular_file(path_))
        throw InputError{{path_.string()}, "the database must be a regular file"};
      // Even a writer looks first as a reader, which cannot harm a file that turns out not to be ours.
      connect_reader();
      read([&](SQLite::Database& database) {
        if (access_ == Access::write) check_pages(database);
      });
    } else if (access_ == Access::read) {
      throw InputError{{path_.string()}, "no such database; parleyd or `parley cycle --db` makes it"};
    }
    if (access_ == Access::write) connect_writer();
  });
}

Database::~Database() = default;

bool Database::has_log() const {
  return fs::exists(fs::canonical(path_).concat("-wal"));
}

// A file without a log, such as a restored copy, has no writer. SQLite would create a log in order to lock
// it, which takes the right to write the folder and might leave files that the daemon cannot write.
void Database::connect_reader() {
  without_locks_ = !has_log();
  connection_ = connect(path_, without_locks_ ? "?immutable=1" : "", SQLITE_OPEN_READONLY);
}

void Database::connect_writer() {
  without_locks_ = false;
  connection_ = connect(path_, "", SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
  // SQLite settles for reading if it may not write, and would not say so before the first change.
  if (sqlite3_db_readonly(connection_->getHandle(), "main") == 1)
    throw SQLite::Exception{"read-only", SQLITE_READONLY};
  // The -wal and -shm files outlive the writer, because other users need them and cannot create them.
  int persist = 1;
  connection_->check(
      sqlite3_file_control(connection_->getHandle(), "main", SQLITE_FCNTL_PERSIST_WAL, &persist));
  connection_->exec(
      fmt::format("PRAGMA journal_mode = WAL; PRAGMA journal_size_limit = {}; PRAGMA synchronous = FULL; "
                  "PRAGMA foreign_keys = ON",
                  kKeptLogBytes));
  write([](SQLite::Database&) {});
}

void Database::read_once(const Work& work) {
  const SQLite::Transaction snapshot{*connection_};
  if (format_of(*connection_, path_) != kNoFormat) work(*connection_);
}

void Database::read(const Work& work) {
  explain_failure([&] {
    // A log that appears meanwhile means that a writer came, and may have changed pages under us.
    if (without_locks_) {
      try {
        read_once(work);
        if (!has_log()) return;
      } catch (const SQLite::Exception&) {
        if (!has_log()) throw;
      }
      connect_reader();
    }
    read_once(work);
  });
}

void Database::write(const Work& work) {
  if (access_ != Access::write)
    throw InputError{{path_.string()}, "the database was opened for reading only"};
  // SQLite would go on writing to a file that nobody can open again.
  int has_moved = 0;
  sqlite3_file_control(connection_->getHandle(), "main", SQLITE_FCNTL_HAS_MOVED, &has_moved);
  if (has_moved != 0)
    throw InputError{
        {path_.string()},
        "the database was deleted or replaced while in use; restart to use the file that is there now"};
  explain_failure([&] {
    SQLite::Transaction transaction{*connection_, SQLite::TransactionBehavior::IMMEDIATE};
    // Asked each time, since a newer Parley may have converted the file under a running daemon.
    migrate(*connection_, format_of(*connection_, path_));
    work(*connection_);
    transaction.commit();
  });
}

std::string Database::image() {
  std::string bytes;
  read([&](SQLite::Database& database) {
    check_pages(database);
    sqlite3_int64 size = 0;
    const std::unique_ptr<unsigned char, void (*)(void*)> pages{
        sqlite3_serialize(database.getHandle(), "main", &size, 0), sqlite3_free};
    if (!pages) throw SQLite::Exception{"out of memory", SQLITE_NOMEM};
    bytes.assign(reinterpret_cast<const char*>(pages.get()), size);
  });
  if (bytes.empty()) throw InputError{{path_.string()}, "the database is empty"};
  return bytes;
}

void Database::explain_failure(const std::function<void()>& action) const {
  try {
    action();
  } catch (const SQLite::Exception& error) {
    throw InputError{{path_.string()}, describe(error)};
  } catch (const fs::filesystem_error& error) {
    throw InputError{{path_.string()}, fmt::format("cannot open the database: {}", error.code().message())};
  }
}

}  // namespace parley::accounting
