#include "accounting/store/database.hpp"

#include <SQLiteCpp/Backup.h>
#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>
#include <SQLiteCpp/Transaction.h>
#include <fmt/core.h>
#include <sqlite3.h>

#include <cassert>
#include <chrono>
#include <string>
#include <system_error>
#include <utility>

#include "accounting/store/healing.hpp"
#include "accounting/store/schema.hpp"
#include "accounting/store/side_files.hpp"
#include "accounting/store/store_error.hpp"

namespace parley::accounting {
namespace {

namespace fs = std::filesystem;

constexpr int kLockWaitSeconds = 10;
constexpr int kKeptWalBytes = 8 << 20;
constexpr int kWriterCacheKilobytes = 16 << 10;

std::unique_ptr<SQLite::Database> connect(const fs::path& path, std::string_view parameters, int flags) {
  // As a URI, no file name is special to SQLite, not even ":memory:".
  std::string uri = "file://";
  for (const char c : fs::absolute(path).string())
    uri += fmt::format("%{:02X}", static_cast<unsigned char>(c));
  uri.replace(uri.find("%2F"), 3, "/").append(parameters);
  return std::make_unique<SQLite::Database>(uri, flags | SQLITE_OPEN_URI, kLockWaitSeconds * 1000);
}

void require_no_finding(SQLite::Database& database, const char* findings) {
  if (SQLite::Statement{database, findings}.executeStep())
    throw SQLite::Exception{"its pages are inconsistent", SQLITE_CORRUPT};
}

void check_pages(SQLite::Database& database) {
  require_no_finding(database, "SELECT 1 FROM pragma_quick_check(1) WHERE quick_check != 'ok'");
}

void check_pages_of_accounts(SQLite::Database& database) {
  require_no_finding(database,
                     "SELECT 1 FROM sqlite_schema CROSS JOIN pragma_quick_check(name) "
                     "WHERE type = 'table' AND name NOT GLOB 'history_*' AND quick_check != 'ok'");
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

Database::Database(fs::path path, Access access) : path_{std::move(path)} {
  if (path_.empty()) throw StoreError{path_, "the name of the database file is empty", Retry::cannot_help};
  translate_errors([&] {
    if (access == Access::write) fs::create_directories(fs::absolute(path_).parent_path());
    if (fs::exists(path_)) {
      if (!fs::is_regular_file(path_))
        throw StoreError{path_, "the database must be a regular file", Retry::cannot_help};
      // A writer also checks the file as a reader first, so that a file that is refused stays unchanged.
      connect_reader();
      read_file([&](SQLite::Database& database) {
        if (access == Access::write) check_pages_of_accounts(database);
      });
    } else if (access == Access::read) {
      throw StoreError{path_, "no such database; parleyd or `parley cycle --db` makes it",
                       Retry::cannot_help};
    }
    if (access == Access::write) connect_writer();
  });
}

Database::~Database() = default;

bool Database::has_wal() const {
  return fs::exists(fs::canonical(path_).concat(kWalSuffix));
}

// A database without a -wal file, such as a restored copy, has no writer, so it is read without locks. To
// lock it SQLite would create that file, which needs the right to write the folder, and the daemon might then
// be unable to write the file.
void Database::connect_reader() {
  without_locks_ = !has_wal();
  reader_ = connect(path_, without_locks_ ? "?immutable=1" : "", SQLITE_OPEN_READONLY);
}

void Database::connect_writer() {
  reader_.reset();
  writer_ = connect(path_, "", SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
  // SQLite silently opens a file read-only if it may not write it, and would fail only at the first change.
  if (sqlite3_db_readonly(writer_->getHandle(), "main") == 1)
    throw SQLite::Exception{"read-only", SQLITE_READONLY};
  // The -wal and -shm files outlive the writer, because other users need them and cannot create them.
  int persist = 1;
  writer_->check(sqlite3_file_control(writer_->getHandle(), "main", SQLITE_FCNTL_PERSIST_WAL, &persist));
  // Where SQLite cannot switch, it only answers with the mode that stays. Readers would then take no locks.
  if (writer_->execAndGet("PRAGMA journal_mode = WAL").getString() != "wal") {
    throw StoreError{path_, "SQLite cannot keep a write-ahead log here; put the database on a local disk",
                     Retry::cannot_help};
  }
  writer_->exec(fmt::format(
      "PRAGMA journal_size_limit = {}; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON", kKeptWalBytes));
  // A large cycle's pages stay in memory until it commits, and pruned pages are not overwritten.
  writer_->exec(fmt::format("PRAGMA cache_size = -{}; PRAGMA secure_delete = FAST", kWriterCacheKilobytes));
  write([](SQLite::Database&) {});  // Creates the tables of a new file, and converts an older one.
  connect_reader();
}

void Database::read_once(const Work& work) {
  const SQLite::Transaction snapshot{*reader_};
  if (format_of(*reader_, path_) != kNoFormat) work(*reader_);
}

void Database::read(const Work& work) {
  read_file([&](SQLite::Database& file) {
    const int format = format_of(file, path_);
    if (is_newest(format)) return work(file);
    // A reader may not convert the file, so it converts a copy in memory.
    SQLite::Database copy{":memory:", SQLITE_OPEN_READWRITE};
    SQLite::Backup{copy, file}.executeStep();
    migrate(copy, format);
    heal(copy);
    work(copy);
  });
}

void Database::read_file(const Work& work) {
  const std::scoped_lock lock{reading_};
  translate_errors([&] {
    // If a -wal file appears during a read without locks, a writer may have changed pages, so read again.
    if (without_locks_) {
      try {
        read_once(work);
        if (!has_wal()) return;
      } catch (const SQLite::Exception&) {
        if (!has_wal()) throw;
      }
      connect_reader();
    }
    read_once(work);
  });
}

void Database::write(const Work& work) {
  assert(writer_);
  // A thread holds the mutex for long only while it waits for another program.
  const std::unique_lock turn{writing_,
                              std::chrono::system_clock::now() + std::chrono::seconds{kLockWaitSeconds}};
  if (!turn) throw StoreError{path_, describe(SQLite::Exception{"busy", SQLITE_BUSY}), Retry::may_help};
  // SQLite would go on writing to a file that nobody can open again.
  int has_moved = 0;
  sqlite3_file_control(writer_->getHandle(), "main", SQLITE_FCNTL_HAS_MOVED, &has_moved);
  if (has_moved != 0)
    throw StoreError{
        path_, "the database was deleted or replaced while in use; restart to use the file that is there now",
        Retry::cannot_help};
  translate_errors([&] {
    SQLite::Transaction transaction{*writer_, SQLite::TransactionBehavior::IMMEDIATE};
    // The format is read each time, since a newer Parley may have converted the file under a running daemon.
    migrate(*writer_, format_of(*writer_, path_));
    work(*writer_);
    transaction.commit();
  });
}

void Database::copy_to(const fs::path& file) {
  const fs::path target = fs::canonical(fs::absolute(file).parent_path()) / file.filename();
  bool has_tables = false;
  read_file([&](SQLite::Database& database) {
    check_pages(database);
    has_tables = true;
    try {
      // Root may be writing into another user's folder. The caller makes the copy durable.
      const auto copy = connect(target, "", SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOFOLLOW);
      copy->exec("PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF");
      SQLite::Backup{*copy, database}.executeStep();
    } catch (const SQLite::Exception& error) {
      throw StoreError{target.parent_path(),
                       fmt::format("cannot write a copy of the database here: {}", error.what()),
                       Retry::may_help};
    }
  });
  if (!has_tables) throw StoreError{path_, "the database is empty", Retry::cannot_help};
}

void Database::check_whole() {
  read_file(check_pages);
}

bool Database::has_older_format() {
  bool is_older = false;
  read_file([&](SQLite::Database& file) { is_older = !is_newest(format_of(file, path_)); });
  return is_older;
}

void Database::translate_errors(const std::function<void()>& action) const {
  try {
    action();
  } catch (const SQLite::Exception& error) {
    throw StoreError{path_, describe(error), retry_after_sqlite_error(error.getErrorCode())};
  } catch (const fs::filesystem_error& error) {
    throw StoreError{path_, fmt::format("cannot open the database: {}", error.code().message()),
                     retry_after_system_error(error.code())};
  }
}

}  // namespace parley::accounting
