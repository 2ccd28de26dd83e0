#include "accounting/store/store.hpp"

#include <SQLiteCpp/Database.h>
#include <gmock/gmock.h>
#include <sqlite3.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmath>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <iterator>

#include "tests/accounting/support.hpp"

namespace parley::accounting {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::Property;
using testing::ThrowsMessage;

constexpr std::int64_t kStart = 1'800'000'000;
constexpr uid_t kNobody = 65534;

class StoreTest : public testing::Test {
 protected:
  StoreTest() {
    std::string name = testing::TempDir() + "parley-store-XXXXXX";
    folder = mkdtemp(name.data());
    fs::permissions(folder, fs::perms{0755});
    path = folder / "new folder?%41" / "parley.db";
  }
  ~StoreTest() override {
    std::error_code absent;
    fs::permissions(path.parent_path(), fs::perms{0755}, absent);
    fs::remove_all(folder);
  }

  void commit(Store& store, std::int64_t seconds, double weight) const {
    store.commit({.now = kStart + seconds, .use = {{"a.ada@d", {1, weight}}}, .groups = {{.name = "a"}}},
                 tree, rules);
  }

  void commit_and_close() const {
    Store store = Store::open(path);
    commit(store, 0, 1);
  }

  void execute(const char* sql) const {
    SQLite::Database{path.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE}.exec(sql);
  }

  [[nodiscard]] std::string bytes() const {
    std::ifstream file{path, std::ios::binary};
    return {std::istreambuf_iterator<char>{file}, {}};
  }

  /// Root turns into another user; anyone else gives up the right to write.
  void expect_readable_without_rights(std::int64_t cycles) const {
    const auto set_modes = [&](fs::perms files, fs::perms parent) {
      for (const auto& entry : fs::directory_iterator{path.parent_path()}) fs::permissions(entry, files);
      fs::permissions(path.parent_path(), parent);
    };
    set_modes(fs::perms{0444}, fs::perms{0555});
    const pid_t reader = in_child([&] {
      if (geteuid() == 0 && (setgid(kNobody) != 0 || setuid(kNobody) != 0)) return false;
      return Store::open_for_reading(path).latest_cycle().value().number == cycles;
    });
    EXPECT_TRUE(succeeds(reader));
    set_modes(fs::perms{0644}, fs::perms{0755});
  }

  /// SQLite's connections must not cross a fork, so the caller has none open.
  static pid_t in_child(const std::function<bool()>& action) {
    const pid_t child = fork();
    if (child != 0) return child;
    try {
      _exit(action() ? 0 : 1);
    } catch (const std::exception& error) {
      std::cerr << error.what() << '\n';
      _exit(1);
    }
  }

  static bool succeeds(pid_t child) {
    int status = 1;
    return waitpid(child, &status, 0) == child && status == 0;
  }

  fs::path folder;
  fs::path path;
  GroupTree tree = tree_of("GROUP_NAMES = a");
  PriorityRules rules{.halflife = 600};
};

TEST_F(StoreTest, UsageAccruesAndDecaysAcrossRestarts) {
  const auto run_cycles = [&](int from, int to, double weight) {
    Store store = Store::open(path);
    for (int seconds = from; seconds <= to; seconds += 60) commit(store, seconds, weight);
    return store.ledger().submitters.at("a.ada@d");
  };
  EXPECT_EQ(run_cycles(0, 0, 100).real_priority, 0.5);
  run_cycles(60, 240, 100);
  run_cycles(300, 540, 100);
  const Account busy = run_cycles(600, 600, 0);
  EXPECT_NEAR(busy.real_priority, 50.25, 1e-9);
  EXPECT_EQ(busy.weight_seconds, 60'000);
  EXPECT_EQ(busy.first_charged, kStart);

  const Account rested = run_cycles(660, 1200, 0);
  EXPECT_NEAR(rested.effective_priority(), 25'125, 1e-6);
  EXPECT_EQ(rested.weight_seconds, 60'000);
  EXPECT_EQ(Store::open_for_reading(path).ledger().groups.at("A").weight_seconds, 60'000);
}

TEST_F(StoreTest, KeepsEveryFieldExactly) {
  const std::string odd{"x'); DROP TABLE accounts; --\xff\0@d", 32};
  const Account account{0.7, 2, 3, 4, {5, 0.1 + 0.2}, 7, 8, 9, 10, 11, 12, {{Leased::floor, {13, 14}}}};
  const std::vector<GroupFigures> groups{
      {"z", "", 1, true, false, true, 2, 3, 4, 5, -1e300, 6, 7, 8, 9, false},
      {odd, "z", 0.1, false, true, false, 2, 3, 4, 5, 1e300, 0, 7, 8, 9, true}};
  Store store = Store::open(path);
  EXPECT_FALSE(store.latest_cycle());
  store.commit({kStart, {}, groups, {}, {}, {{.submitter = "b@d", .floor = 3}}, 1, 2, 3, 0.5, 0.25}, tree,
               rules);
  store.update([&](Ledger& ledger) { ledger.submitters[odd] = account; });

  const Store reader = Store::open_for_reading(path);
  const StoredCycle cycle = reader.latest_cycle().value();
  EXPECT_EQ(cycle.groups, groups);
  EXPECT_THAT(cycle, testing::FieldsAre(1, kStart, testing::_, 1, 2, 3, 0.5, 0.25, testing::IsEmpty()));
  EXPECT_EQ(reader.ledger().submitters.at(odd), account);
  EXPECT_EQ(reader.ledger().submitters.at("b@d"), Account{.floor = 3});
  EXPECT_EQ(reader.ledger().groups.at(odd).last_remainder_slot, kStart);

  store.update([&](Ledger& ledger) { ledger.submitters.erase(odd); });
  EXPECT_FALSE(reader.ledger().submitters.contains(odd));
}

TEST_F(StoreTest, KeepsPendingMatchesExactly) {
  const std::vector<PendingMatch> matches{{"slot1@n",
                                           "<a>",
                                           "00ff",
                                           "ada@d",
                                           0.1,
                                           "x:2",
                                           {{"cpus", 0.1 + 0.2}, {"disk", 1e18}},
                                           "set",
                                           true,
                                           7,
                                           2,
                                           3,
                                           4,
                                           5,
                                           1.5},
                                          {.slot = "slot2@n"}};
  Store::open(path).set_pending_matches(matches);
  EXPECT_EQ(Store::open_for_reading(path).pending_matches(), matches);
  Store::open(path).set_pending_matches({});
  EXPECT_THAT(Store::open_for_reading(path).pending_matches(), testing::IsEmpty());
}

TEST_F(StoreTest, StoresNoInfinity) {
  Store store = Store::open(path);
  store.commit({.now = kStart, .groups = {{.name = "a", .sort_key = -HUGE_VAL}}}, tree, rules);
  EXPECT_EQ(store.latest_cycle().value().groups.at(0).sort_key, std::numeric_limits<double>::lowest());
}

TEST_F(StoreTest, RefusesAPlaceWhereThereCanBeNoWriteAheadLog) {
  // This layer of SQLite's has no shared memory, like some network file systems.
  sqlite3_vfs* const usual = sqlite3_vfs_find(nullptr);
  sqlite3_vfs_register(sqlite3_vfs_find("unix-dotfile"), 1);
  EXPECT_THAT([&] { return Store::open(path); }, ThrowsMessage<StoreError>(HasSubstr("write-ahead log")));
  sqlite3_vfs_register(usual, 1);
}

TEST_F(StoreTest, KeepsAnEditMadeDuringACycle) {
  Store daemon = Store::open(path);
  commit(daemon, 0, 1);
  EXPECT_EQ(daemon.ledger().submitters.at("a.ada@d").factor, 1000);
  Store::open(path).update([](Ledger& ledger) { ledger.submitters["a.ada@d"].factor = 5; });
  commit(daemon, 60, 1);
  EXPECT_EQ(daemon.ledger().submitters.at("a.ada@d").factor, 5);
}

TEST_F(StoreTest, StoresACycleWholeOrNotAtAll) {
  Store store = Store::open(path);
  commit(store, 0, 1);
  EXPECT_THROW(store.commit({.now = kStart + 60, .groups = {{.name = "a", .quota = NAN}}}, tree, rules),
               InputError);
  EXPECT_EQ(store.ledger().updated, kStart);
  commit(store, 120, 1);
  EXPECT_EQ(store.latest_cycle().value().number, 2);
}

TEST_F(StoreTest, ForgetsOldCycles) {
  Store store = Store::open(path);
  for (int i = 0; i < 1005; ++i) commit(store, i, 1);
  EXPECT_EQ(store.latest_cycle().value().number, 1005);
  SQLite::Database database{path.string()};
  EXPECT_EQ(database.execAndGet("SELECT count(*) FROM cycles").getInt(), 1000);
  EXPECT_EQ(database.execAndGet("SELECT count(*) FROM cycle_groups").getInt(), 1000);
}

TEST_F(StoreTest, RefusesWhatIsNotItsOwnAndLeavesItAlone) {
  const auto scribble = [&](std::streamoff offset) {
    commit_and_close();
    std::fstream{path, std::ios::in | std::ios::out}.seekp(offset) << std::string(200, 'x');
  };
  struct Case {
    std::string why;
    std::function<void()> prepare;
    std::string message;
  };
  const Case cases[] = {
      {"text", [&] { std::ofstream{path} << "107 1 CreationTimestamp 1\n"; }, "not a Parley database"},
      {"a single byte", [&] { std::ofstream{path} << "\n"; }, "not a Parley database"},
      {"another program's", [&] { execute("CREATE TABLE notes (text)"); }, "not a Parley database"},
      {"a newer format", [&] { commit_and_close(), execute("PRAGMA user_version = 99"); }, "has format 99"},
      {"format 1", [&] { commit_and_close(), execute("PRAGMA user_version = 1"); }, "has format 1, which no"},
      {"format 2", [&] { commit_and_close(), execute("PRAGMA user_version = 2"); }, "has format 2, which no"},
      {"a damaged header", [&] { scribble(0); }, "header is damaged"},
      {"a damaged page", [&] { scribble(8192); }, "is damaged"},
      {"cut short", [&] { commit_and_close(), fs::resize_file(path, 8192); }, "is damaged"},
  };
  for (const auto& [why, prepare, message] : cases) {
    fs::remove_all(path.parent_path());
    fs::create_directory(path.parent_path());
    prepare();
    const std::string before = bytes();
    const auto is_refused = testing::Throws<StoreError>(
        AllOf(Property(&StoreError::what, AllOf(HasSubstr(path.string()), HasSubstr(message))),
              Property(&StoreError::transient, false)));
    EXPECT_THAT([&] { return Store::open(path); }, is_refused) << why;
    EXPECT_THAT([&] { return Store::open_for_reading(path).ledger(); }, is_refused) << why;
    EXPECT_TRUE(bytes() == before) << why;
  }
}

TEST_F(StoreTest, AReaderCreatesNothing) {
  EXPECT_THAT([&] { return Store::open_for_reading(path); },
              ThrowsMessage<InputError>(HasSubstr("no such database")));
  EXPECT_TRUE(fs::is_empty(folder));
}

TEST_F(StoreTest, IsReadInTheMidstOfAWrite) {
  Store store = Store::open(path);
  commit(store, 0, 1);
  store.update([&](Ledger& ledger) {
    ledger.updated = 1;
    EXPECT_EQ(Store::open_for_reading(path).ledger().updated, kStart);
    EXPECT_EQ(store.ledger().updated, kStart);
  });
}

TEST_F(StoreTest, IsReadByOthersAfterTheWriterHasLeft) {
  commit_and_close();
  expect_readable_without_rights(1);
}

TEST_F(StoreTest, IsReadByOthersWhileTheWriterRunsAndAfterItIsKilled) {
  const pid_t writer = in_child([&] {
    Store store = Store::open(path);
    commit(store, 0, 1);
    commit(store, 60, 1);
    store.update([](Ledger&) { raise(SIGSTOP); });
    return true;
  });
  int status = 0;
  ASSERT_TRUE(waitpid(writer, &status, WUNTRACED) == writer && WIFSTOPPED(status));
  expect_readable_without_rights(2);
  kill(writer, SIGKILL);
  EXPECT_FALSE(succeeds(writer));
  expect_readable_without_rights(2);
}

TEST_F(StoreTest, ACopyWithoutItsLogIsReadByOthersAndFollowedOnceWritten) {
  commit_and_close();
  ASSERT_TRUE(fs::remove(path.string() + "-wal") && fs::remove(path.string() + "-shm"));
  expect_readable_without_rights(1);

  const Store reader = Store::open_for_reading(path);
  EXPECT_EQ(reader.latest_cycle().value().number, 1);
  commit_and_close();
  EXPECT_EQ(reader.latest_cycle().value().number, 2);
}

}  // namespace
}  // namespace parley::accounting
