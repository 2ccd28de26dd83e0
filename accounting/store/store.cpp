#include "accounting/store/store.hpp"

#include <algorithm>
#include <cassert>
#include <ctime>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "accounting/ledger/apply_cycle.hpp"
#include "accounting/store/daemon_lock.hpp"
#include "accounting/store/database.hpp"
#include "accounting/store/folder_owner.hpp"
#include "accounting/store/group_rows.hpp"
#include "accounting/store/healing.hpp"
#include "accounting/store/history_recording.hpp"
#include "accounting/store/partition_tables.hpp"
#include "accounting/store/pending_table.hpp"
#include "accounting/store/policy_tables.hpp"
#include "accounting/store/rows.hpp"

namespace parley::accounting {
namespace {

constexpr std::size_t kKeptCycles = 1000;
/// With very many groups fewer cycles are kept, so that the file stays quick to check.
constexpr std::size_t kKeptGroupRows = 200'000;

// Each table's columns, and beside them the fields that they hold. Reading and writing share both.

constexpr std::string_view kAccountColumns =
    "real_priority, factor, ceiling, floor, slots, weight, subgroup_weight, slot_seconds, weight_seconds, "
    "first_charged, last_charged, last_dealt";
auto account_fields(auto& a) {
  return std::tie(a.real_priority, a.factor, a.ceiling, a.floor, a.use.slots, a.use.weight, a.subgroup_weight,
                  a.slot_seconds, a.weight_seconds, a.first_charged, a.last_charged, a.last_remainder_slot);
}

constexpr std::string_view kCycleColumns = "time, matches, slots, idle_jobs, read_seconds, negotiate_seconds";
auto cycle_fields(auto& c) {
  return std::tie(c.now, c.matches, c.slots, c.idle_jobs, c.read_seconds, c.negotiate_seconds);
}

constexpr std::string_view kLeaseColumns = "submitter, setting, expires, former";

void read_leases(SQLite::Database& database, Ledger& ledger) {
  SQLite::Statement query{database, fmt::format("SELECT {} FROM leases", kLeaseColumns)};
  std::string name;
  Leased setting{};
  for (Lease lease; next_row(query, std::tie(name, setting, lease.expires, lease.former));)
    ledger.submitters[name].leases[setting] = lease;
}

void write_leases(SQLite::Database& database, const Ledger& ledger) {
  database.exec("DELETE FROM leases");
  SQLite::Statement insert{database, insertion("leases", kLeaseColumns)};
  for (const auto& [name, account] : ledger.submitters) {
    for (const auto& [setting, lease] : account.leases)
      run(insert, std::make_tuple(name, static_cast<int>(setting), lease.expires, lease.former));
  }
}

Ledger read_ledger(SQLite::Database& database) {
  Ledger ledger{.updated = database.execAndGet("SELECT updated FROM ledger").getInt64()};
  SQLite::Statement query{database,
                          fmt::format("SELECT kind = 'group', name, {} FROM accounts", kAccountColumns)};
  bool is_group = false;
  std::string name;
  Account account;
  while (next_row(query, std::tie(is_group, name), account_fields(account))) {
    (is_group ? ledger.groups[name] : ledger.submitters[name]) = account;
  }
  read_leases(database, ledger);
  return ledger;
}

/// Writes only what changed: most accounts of an old pool are idle.
template <typename Accounts>
void write_accounts(SQLite::Database& database, const std::string& kind, const Accounts& before,
                    const Accounts& after) {
  SQLite::Statement remove{database, "DELETE FROM accounts WHERE kind = ? AND name = ?"};
  for (const auto& [name, account] : before) {
    const auto kept = after.find(name);
    if (kept == after.end() || kept->first != name) run(remove, std::tie(kind, name));
  }
  SQLite::Statement insert{database, insertion("accounts", fmt::format("kind, name, {}", kAccountColumns))};
  for (const auto& entry : after) {
    const auto stored = before.find(entry.first);
    if (stored == before.end() || *stored != entry)
      run(insert, std::tie(kind, entry.first), account_fields(entry.second));
  }
}

void edit_ledger(SQLite::Database& database, const std::function<void(Ledger&)>& edit) {
  const Ledger before = read_ledger(database);
  Ledger after = before;
  edit(after);
  write_accounts(database, "submitter", before.submitters, after.submitters);
  write_accounts(database, "group", before.groups, after.groups);
  write_leases(database, after);
  SQLite::Statement set_time{database, "UPDATE ledger SET updated = ?"};
  run(set_time, std::tie(after.updated));
}

/// Returns its number.
std::int64_t write_cycle(SQLite::Database& database, const CycleRecord& cycle) {
  SQLite::Statement insert_cycle{database, insertion("cycles", kCycleColumns)};
  run(insert_cycle, cycle_fields(cycle));
  const std::int64_t number = database.getLastInsertRowid();

  SQLite::Statement insert_group{
      database, insertion("cycle_groups", fmt::format("cycle, position, {}", kGroupColumns))};
  for (std::size_t position = 0; position < cycle.groups.size(); ++position) {
    run(insert_group, std::tie(number, position), group_fields(cycle.groups[position]));
  }

  const auto kept =
      std::clamp<std::size_t>(kKeptGroupRows / std::max<std::size_t>(cycle.groups.size(), 1), 1, kKeptCycles);
  SQLite::Statement forget{database, "DELETE FROM cycles WHERE number <= ? - ?"};
  run(forget, std::tie(number, kept));
  return number;
}

std::vector<StoredCycle> read_cycles(SQLite::Database& database, std::size_t max_count) {
  const std::int64_t kept = database.execAndGet("SELECT count(*) FROM cycles").getInt64();
  SQLite::Statement chosen{
      database,
      fmt::format("SELECT number, {} FROM cycles WHERE ((SELECT max(number) FROM cycles) - number) % ? = 0 "
                  "ORDER BY number",
                  kCycleColumns)};
  chosen.bind(1, ((kept - 1) / static_cast<std::int64_t>(max_count)) + 1);
  SQLite::Statement groups{
      database, fmt::format("SELECT {} FROM cycle_groups WHERE cycle = ? ORDER BY position", kGroupColumns)};
  std::vector<StoredCycle> cycles;
  for (StoredCycle cycle; next_row(chosen, std::tie(cycle.number), cycle_fields(cycle)); groups.reset()) {
    groups.bind(1, cycle.number);
    auto& figures = cycles.emplace_back(cycle).groups;
    for (GroupFigures group; next_row(groups, group_fields(group));) figures.push_back(group);
  }
  if (cycles.empty()) return cycles;
  read_latest_resources(database, cycles.back().groups);
  read_caps_and_partitions(database, cycles.back());
  return cycles;
}

/// A daemon that is running on an older format could not go on with the newest.
std::unique_ptr<DaemonLock> lock_if_converting(const std::filesystem::path& path) {
  std::error_code unreadable;  // Opening the file reports it.
  if (!exists(DaemonLock::file_for(path), unreadable) || !exists(path, unreadable) ||
      !Database{path, Database::Access::read}.has_older_format())
    return nullptr;
  try {
    return std::make_unique<DaemonLock>(path);
  } catch (const StoreError& error) {
    throw StoreError{path, error.diagnostic().message + "; restart parleyd, which converts its older format",
                     Retry::may_help};
  }
}

/// What `reader` finds in one transaction. It is a default value if the file has no tables yet.
auto read_from(Database& file, const auto& reader, const auto&... arguments) {
  std::invoke_result_t<decltype(reader), SQLite::Database&, decltype(arguments)...> found;
  file.read([&](SQLite::Database& database) { found = reader(database, arguments...); });
  return found;
}

}  // namespace

Store::Store(std::unique_ptr<Database> database) : database_{std::move(database)} {}
Store::Store(Store&&) noexcept = default;
Store& Store::operator=(Store&&) noexcept = default;
Store::~Store() = default;

Store::Store(const std::filesystem::path& path, Warn warn) : warn_{std::move(warn)} {
  // SQLite gives the -wal and -shm files the same owner.
  create_for_folder_owner(path);
  database_ = std::make_unique<Database>(path, Database::Access::write);
  write_and_heal([](SQLite::Database&) {});
}

Store Store::open(const std::filesystem::path& path, Warn warn) {
  const auto lock = lock_if_converting(path);
  return Store{path, std::move(warn)};
}

Store Store::open(const std::filesystem::path& path, const DaemonLock& /*held*/, Warn warn) {
  // A command checks all but the record of the past, which takes long. A daemon can afford that once.
  if (std::error_code unreadable; exists(path, unreadable))
    Database{path, Database::Access::read}.check_whole();
  return Store{path, std::move(warn)};
}

void Store::write_and_heal(const std::function<void(SQLite::Database&)>& work) {
  std::vector<std::string> healed;
  database_->write([&](SQLite::Database& database) {
    work(database);
    healed = heal(database);
  });
  if (warn_ && !healed.empty())
    warn_(
        fmt::format("the accounts of {} held absurd figures, which are now reset", fmt::join(healed, ", ")));
}

Store Store::open_for_reading(const std::filesystem::path& path) {
  return Store{std::make_unique<Database>(path, Database::Access::read)};
}

Ledger Store::ledger() const {
  Ledger ledger;
  database_->read([&](SQLite::Database& database) {
    ledger = read_ledger(database);
    read_policy_state(database, ledger);
  });
  return ledger;
}

std::optional<StoredCycle> Store::latest_cycle() const {
  std::vector<StoredCycle> latest = cycles(1);
  return latest.empty() ? std::nullopt : std::optional{std::move(latest.back())};
}

std::vector<StoredCycle> Store::cycles(std::size_t max_count) const {
  assert(max_count > 0);
  return read_from(*database_, read_cycles, max_count);
}

Usage Store::usage(std::int64_t since, std::int64_t until, std::string_view partition) const {
  return read_from(*database_, read_usage, since, until, partition);
}

std::vector<Gap> Store::gaps(std::int64_t since, std::int64_t until) const {
  return read_from(*database_, read_gaps, since, until);
}

MatchPage Store::matches(const MatchFilter& filter, std::size_t enough) const {
  return read_from(*database_, read_matches, filter, enough);
}

Coverage Store::coverage(std::int64_t since, std::int64_t until) const {
  return read_from(*database_, read_coverage, since, until);
}

JobPast Store::job_past(const JobFilter& job, std::int64_t moment) const {
  return read_from(*database_, read_job_past, job, moment);
}

std::vector<PastMatch> Store::latest_matches(const MatchFilter& filter, std::size_t most) const {
  return read_from(*database_, read_latest_matches, filter, most);
}

std::vector<PastWait> Store::present_waits() const {
  return read_from(*database_, read_present_waits);
}

std::vector<std::int64_t> Store::cycle_times() const {
  return read_from(*database_, read_cycle_times);
}

WaitTrend Store::wait_trend(const WaitFilter& filter, std::span<const std::int64_t> cycles) const {
  return read_from(*database_, read_wait_trend, filter, cycles);
}

std::vector<WeightStep> Store::weight_trend(const WeightFilter& filter, bool by_day) const {
  return read_from(*database_, read_weight_trend, filter, by_day);
}

std::vector<PendingMatch> Store::pending_matches() const {
  return read_from(*database_, read_pending_matches);
}

std::optional<std::string> Store::owner() const {
  std::optional<std::string> found;
  database_->read([&](SQLite::Database& database) {
    SQLite::Statement query{database, "SELECT local_name FROM owner"};
    if (std::string name; next_row(query, std::tie(name))) found = name;
  });
  return found;
}

void Store::commit(const CycleRecord& cycle, const GroupTree& tree, const PriorityRules& rules,
                   std::int64_t clock_step) {
  database_->write([&](SQLite::Database& database) {
    edit_ledger(database, [&](Ledger& ledger) {
      follow_clock(ledger, clock_step);
      if (is_charged(ledger.updated, cycle.now)) charge_usage(database, ledger.updated, cycle.now);
      apply_cycle(ledger, cycle, tree, rules);
    });
    write_holdings(database, cycle.holdings);
    write_policy_state(database, cycle);
    write_caps_and_partitions(database, cycle);
    SQLite::Statement previous{database, "SELECT time FROM cycles ORDER BY number DESC LIMIT 1"};
    if (std::int64_t time = 0; next_row(previous, std::tie(time)))
      note_gap(database, time + clock_step, cycle.now, rules.cycle_interval);
    record_history(database, write_cycle(database, cycle), cycle, rules.cycle_interval);
  });
}

void Store::replace_accounts(const Ledger& accounts, const std::function<void(const Ledger&)>& check) {
  write_and_heal([&](SQLite::Database& database) {
    edit_ledger(database, [&](Ledger& ledger) {
      check(ledger);
      ledger = accounts;
    });
    // The last cycle's holdings belong to the old accounts, so no more time is charged to them.
    write_holdings(database, {});
  });
}

void Store::follow_clock_set_back() {
  database_->write([](SQLite::Database& database) {
    constexpr std::int64_t kDay = 86'400;
    const std::int64_t now = std::time(nullptr);
    SQLite::Statement follow{database, "UPDATE ledger SET updated = ?1 WHERE updated > ?1 + ?2"};
    run(follow, std::tie(now, kDay));
  });
}

void Store::set_pending_matches(std::span<const PendingMatch> matches) {
  database_->write([&](SQLite::Database& database) { write_pending_matches(database, matches); });
}

void Store::set_owner(const std::string& local_name) {
  database_->write([&](SQLite::Database& database) {
    SQLite::Statement insert{database, "INSERT OR REPLACE INTO owner SELECT 1, ? EXCEPT SELECT * FROM owner"};
    run(insert, std::tie(local_name));
  });
}

void Store::copy_to(const std::filesystem::path& file) const {
  database_->copy_to(file);
}

void Store::update(const std::function<void(Ledger&)>& edit) {
  database_->write([&](SQLite::Database& database) { edit_ledger(database, edit); });
}

}  // namespace parley::accounting
