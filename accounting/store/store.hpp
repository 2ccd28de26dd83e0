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
#include "accounting/store/store_error.hpp"
#include "accounting/store/usage_history.hpp"

namespace parley::accounting {

class Database;

/// The ledger and the recent cycles, in an SQLite file that several processes may have open.
/// Every failure throws StoreError with the file's name, and leaves the file as it was.
/// Threads that share a Store take turns, so one may wait while another waits for SQLite's lock.
class Store {
 public:
  /// Makes the file and its folder if need be.
  /// A file that root makes in another user's folder is given to that user.
  [[nodiscard]] static Store open(const std::filesystem::path& path);
  /// Needs no right to write, and creates nothing.
  [[nodiscard]] static Store open_for_reading(const std::filesystem::path& path);

  Store(Store&&) noexcept;
  Store& operator=(Store&&) noexcept;
  ~Store();

  [[nodiscard]] Ledger ledger() const;
  [[nodiscard]] std::optional<StoredCycle> latest_cycle() const;
  /// Up to `max_count` of the kept cycles, evenly spaced, oldest first and ending with the latest.
  [[nodiscard]] std::vector<StoredCycle> cycles(std::size_t max_count) const;
  /// From `since` up to `until`.
  [[nodiscard]] Usage usage(std::int64_t since, std::int64_t until) const;
  [[nodiscard]] std::vector<PendingMatch> pending_matches() const;
  /// The local name of the negotiator that last ran on this database, if it is known.
  [[nodiscard]] std::optional<std::string> owner() const;
  /// A sentence about the absurd figures that open() found and replaced, if there were any.
  [[nodiscard]] std::optional<Diagnostic> healing() const;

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
  /// For a writer that starts: if the accounts are ahead of the system clock, the clock was set back, and
  /// time counts on from what it shows.
  void follow_clock_set_back();
  void set_pending_matches(std::span<const PendingMatch> matches);
  void set_owner(const std::string& local_name);

  /// The bytes of a file that holds the whole database as of one moment. Damage is refused.
  [[nodiscard]] std::string image() const;

 private:
  explicit Store(std::unique_ptr<Database> database);

  std::unique_ptr<Database> database_;
};

}  // namespace parley::accounting
