#include "accounting/store/store_error.hpp"

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>
#include <gmock/gmock.h>
#include <sys/resource.h>

#include <cmath>
#include <csignal>
#include <fstream>

#include "accounting/store/daemon_lock.hpp"
#include "accounting/store/database.hpp"
#include "accounting/store/store.hpp"
#include "tests/faults/scratch_folder.hpp"

// Damaged files and unknown formats are in store_test.cpp.
namespace parley::accounting {
namespace {

auto fails(Retry retry, const std::string& words) {
  return testing::Throws<StoreError>(
      testing::AllOf(testing::Property(&StoreError::what, testing::HasSubstr(words)),
                     testing::Property(&StoreError::transient, retry == Retry::may_help)));
}

/// While it lives, every write of this process to a file fails.
class FailingWrites {
 public:
  FailingWrites() {
    getrlimit(RLIMIT_FSIZE, &former_limit_);
    const rlimit no_bytes{0, former_limit_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &no_bytes);
  }
  FailingWrites(const FailingWrites&) = delete;
  FailingWrites& operator=(const FailingWrites&) = delete;
  ~FailingWrites() {
    setrlimit(RLIMIT_FSIZE, &former_limit_);
    std::signal(SIGXFSZ, former_handler_);
  }

 private:
  void (*former_handler_)(int) = std::signal(SIGXFSZ, SIG_IGN);
  rlimit former_limit_{};
};

class StoreErrors : public test::InScratchFolder {
 protected:
  [[nodiscard]] std::filesystem::path path() const { return folder / "parley.db"; }

  void write(const Database::Work& work) const { Database{path(), Database::Access::write}.write(work); }
  void write_sql(const char* sql) const {
    write([sql](SQLite::Database& database) { database.exec(sql); });
  }
};

TEST_F(StoreErrors, AnotherWritersLockIsTransient) {
  Store store = Store::open(path());
  const auto commit = [&] { store.commit({.now = 100}, {}, {}); };
  SQLite::Database other{path(), SQLite::OPEN_READWRITE};
  other.exec("BEGIN IMMEDIATE");
  EXPECT_THAT(commit, fails(Retry::may_help, "locked by another program"));
  other.exec("ROLLBACK");
  EXPECT_NO_THROW(commit());
}

TEST_F(StoreErrors, ALockedTableIsTransient) {
  const auto drop_while_reading = [](SQLite::Database& database) {
    SQLite::Statement reading{database, "SELECT * FROM ledger"};
    reading.executeStep();
    database.exec("DROP TABLE ledger");
  };
  EXPECT_THAT([&] { write(drop_while_reading); }, fails(Retry::may_help, "table is locked"));
}

TEST_F(StoreErrors, AFullDiskIsTransient) {
  EXPECT_THAT([&] { write_sql("PRAGMA max_page_count = 1; CREATE TABLE big AS SELECT zeroblob(100000)"); },
              fails(Retry::may_help, "the disk is full;"));
}

TEST_F(StoreErrors, AReadOnlyDatabaseIsTransient) {
  EXPECT_THAT([&] { write_sql("PRAGMA query_only = ON; UPDATE ledger SET updated = 1"); },
              fails(Retry::may_help, "read-only"));
}

TEST_F(StoreErrors, AFailedWriteIsTransient) {
  Store store = Store::open(path());
  const auto commit = [&] { store.commit({.now = 100}, {}, {}); };
  EXPECT_THAT(
      [&] {
        const FailingWrites failing;
        commit();
      },
      fails(Retry::may_help, "cannot read or write"));
  EXPECT_NO_THROW(commit());
}

TEST_F(StoreErrors, AnotherDaemonsLockIsTransient) {
  const DaemonLock first{path()};
  EXPECT_THAT([&] { const DaemonLock second{path()}; }, fails(Retry::may_help, "another parleyd"));
}

TEST_F(StoreErrors, ABrokenConstraintIsNot) {
  Store store = Store::open(path());
  const CycleRecord cycle{.now = 100, .groups = {{.name = "a", .quota = NAN}}};
  EXPECT_THAT([&] { store.commit(cycle, {}, {}); }, fails(Retry::cannot_help, "constraint failed"));
}

TEST_F(StoreErrors, ADeletedDatabaseIsNot) {
  Store store = Store::open(path());
  std::filesystem::remove(path());
  EXPECT_THAT([&] { store.commit({.now = 100}, {}, {}); }, fails(Retry::cannot_help, "deleted or replaced"));
}

TEST_F(StoreErrors, AFileInPlaceOfTheFolderIsNot) {
  std::ofstream{path()} << "text";
  EXPECT_THAT([&] { return Store::open(path() / "inner.db"); }, fails(Retry::cannot_help, "Not a directory"));
}

}  // namespace
}  // namespace parley::accounting
