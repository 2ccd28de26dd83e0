#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "accounting/ledger/cycle_record.hpp"
#include "accounting/ledger/ledger.hpp"
#include "accounting/ledger/pending_match.hpp"
#include "accounting/store/past.hpp"
#include "accounting/store/store_error.hpp"
#include "accounting/store/trends.hpp"
#include "accounting/store/usage_history.hpp"

namespace parley::accounting {

class DaemonLock;
class Database;

/// The ledger and the record of past cycles, in an SQLite file that several processes may have open.
/// Every failure throws StoreError with the file's name, and leaves the file as it was.
/// Threads may share a Store. A change can wait for another program's lock, and reading never does.
class Store {
 public:
  /// Is told which accounts were healed of absurd figures, at the opening or at an import.
  using Warn = std::function<void(std::string_view message)>;

  /// Makes the file and its folder if need be, or converts an older format unless a daemon is using it.
  /// A file that root makes in another user's folder is given to that user.
  [[nodiscard]] static Store open(const std::filesystem::path& path, Warn warn = {});
  /// The same for the holder of the daemon's lock.
  [[nodiscard]] static Store open(const std::filesystem::path& path, const DaemonLock& held, Warn warn);
  /// Needs no right to write, and creates nothing.
  [[nodiscard]] static Store open_for_reading(const std::filesystem::path& path);

  Store(Store&&) noexcept;
  Store& operator=(Store&&) noexcept;
  ~Store();

  [[nodiscard]] Ledger ledger() const;
  [[nodiscard]] std::optional<StoredCycle> latest_cycle() const;
  /// Up to `max_count` of the kept cycles, evenly spaced, oldest first and ending with the latest.
  [[nodiscard]] std::vector<StoredCycle> cycles(std::size_t max_count) const;
  /// From `since` up to `until`, and of the whole pool unless a partition is named.
  [[nodiscard]] Usage usage(std::int64_t since, std::int64_t until, std::string_view partition = {}) const;
  [[nodiscard]] std::vector<Gap> gaps(std::int64_t since, std::int64_t until) const;
  /// The first page of them, which ends with the second in which it reaches `enough`.
  [[nodiscard]] MatchPage matches(const MatchFilter& filter, std::size_t enough) const;
  /// Newest first.
  [[nodiscard]] std::vector<PastMatch> latest_matches(const MatchFilter& filter, std::size_t most) const;
  [[nodiscard]] Coverage coverage(std::int64_t since, std::int64_t until) const;
  [[nodiscard]] JobPast job_past(const JobFilter& job, std::int64_t moment) const;
  /// Those that the latest recorded cycle left.
  [[nodiscard]] std::vector<PastWait> present_waits() const;
  [[nodiscard]] std::vector<std::int64_t> cycle_times() const;
  [[nodiscard]] WaitTrend wait_trend(const WaitFilter& filter, std::span<const std::int64_t> cycles) const;
  [[nodiscard]] std::vector<WeightStep> weight_trend(const WeightFilter& filter, bool by_day) const;
  [[nodiscard]] std::vector<PendingMatch> pending_matches() const;
  /// The local name of the negotiator that last ran on this database, if it is known.
  [[nodiscard]] std::optional<std::string> owner() const;

  /// Charges the time up to the cycle and stores what it saw, in one transaction. It starts from the ledger
  /// as stored now, so edits made during the cycle are kept. `clock_step` is how far the clock is known to
  /// have been set since the last cycle.
  void commit(const CycleRecord& cycle, const GroupTree& tree, const PriorityRules& rules,
              std::int64_t clock_step = 0);
  /// Edits the accounts in one transaction. If `edit` throws, nothing changes.
  void update(const std::function<void(Ledger&)>& edit);
  /// Replaces all accounts in one transaction. `check` sees the present ones first, and may throw to keep
  /// them.
  void replace_accounts(const Ledger& accounts, const std::function<void(const Ledger&)>& check);
  /// For a writer that starts. If the accounts are over a day ahead of the system clock, time counts on from
  /// that clock. A shorter lead is waited out, so that its time is not charged twice.
  void follow_clock_set_back();
  void set_pending_matches(std::span<const PendingMatch> matches);
  void set_owner(const std::string& local_name);

  /// Fills an empty file with the whole database as of one moment. Damage is refused.
  void copy_to(const std::filesystem::path& file) const;

 private:
  explicit Store(std::unique_ptr<Database> database);
  Store(const std::filesystem::path& path, Warn warn);
  /// Runs `work` and then heals the accounts, in one transaction.
  void write_and_heal(const std::function<void(SQLite::Database&)>& work);

  std::unique_ptr<Database> database_;
  Warn warn_;
};

}  // namespace parley::accounting
