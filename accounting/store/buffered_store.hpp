#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "accounting/store/store.hpp"
#include "accounting/store/store_error.hpp"

namespace parley::accounting {

/// A Store for a series of cycles that must survive a full disk and changes to the system clock. Cycles that
/// cannot be written are held in memory, count as if they had been written, and are retried after each cycle.
/// A cycle that the database will never take is dropped as soon as it takes a later one.
class BufferedStore {
 public:
  /// Gives the seconds on a clock that nobody can set.
  using Uptime = std::function<std::int64_t()>;
  [[nodiscard]] static std::int64_t since_boot();

  explicit BufferedStore(Store store, Uptime uptime = since_boot)
      : store_{std::move(store)}, uptime_{std::move(uptime)} {}

  /// The ledger for a cycle at that time, with its priorities aged. Throws StoreError.
  [[nodiscard]] Ledger begin_cycle(std::int64_t now, const GroupTree& tree, const PriorityRules& rules);
  /// Stores the cycle, or holds it if that fails. It throws no StoreError: see last_error().
  void end_cycle(CycleRecord cycle, const GroupTree& tree, const PriorityRules& rules);
  /// Tries again to store the cycles that are held, and returns how many still are.
  std::size_t catch_up();

  /// Why cycles are held, or nothing if all are stored.
  [[nodiscard]] const std::optional<StoreError>& last_error() const { return last_error_; }
  /// The message of last_error(), or the empty string.
  [[nodiscard]] std::string store_error() const { return last_error_ ? last_error_->what() : ""; }
  /// How many cycles have been dropped so far because the database would not take them.
  [[nodiscard]] std::size_t refused_cycles() const { return refused_cycles_; }
  [[nodiscard]] Store& store() { return store_; }

 private:
  struct HeldCycle {
    CycleRecord cycle;
    std::int64_t clock_step;  ///< How far the system clock was set since the cycle before.
  };
  /// Returns how many cycles are still held.
  std::size_t store_held();
  void skip_to_newest();
  void drop_superseded(std::int64_t stored_until);
  void drop_shortest();

  Store store_;
  Uptime uptime_;
  // The system clock minus the uptime, at the last cycle that ended and at the one under way. The two differ
  // if the clock was set.
  std::optional<std::int64_t> last_offset_;
  std::int64_t offset_ = 0;
  std::int64_t clock_step_ = 0;
  /// The time up to which the database had charged when this object last read or wrote it.
  std::int64_t stored_until_ = 0;
  std::deque<HeldCycle> held_;
  // Held cycles are stored under the settings of the latest one.
  GroupTree tree_;
  PriorityRules rules_;
  std::optional<StoreError> last_error_;
  std::size_t refused_cycles_ = 0;
};

}  // namespace parley::accounting
