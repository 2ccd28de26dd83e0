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
/// Use it on one thread. Only store() may be shared.
class BufferedStore {
 public:
  /// Gives the system clock minus one that nobody can set, in seconds. That changes only if the clock is set.
  using ClockOffset = std::function<std::int64_t()>;
  [[nodiscard]] static std::int64_t time_of_boot();

  explicit BufferedStore(Store store, ClockOffset clock_offset = time_of_boot)
      : store_{std::move(store)}, clock_offset_{std::move(clock_offset)} {}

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
  /// Whether the latest cycle found the accounts charged well past its own time, by another writer.
  [[nodiscard]] bool is_charged_ahead() const { return is_charged_ahead_; }
  [[nodiscard]] Store& store() { return store_; }

 private:
  struct HeldCycle {
    CycleRecord cycle;
    std::int64_t clock_step;  ///< How far the system clock was set since the cycle before.
  };
  void skip_to_newest();
  void drop_shortest();
  void drop_oldest_histories();

  Store store_;
  ClockOffset clock_offset_;
  // The clock's offset at the last cycle that ended, and at the one under way.
  std::optional<std::int64_t> last_offset_;
  std::int64_t offset_ = 0;
  std::int64_t clock_step_ = 0;
  std::deque<HeldCycle> held_;
  // Held cycles are stored under the settings of the latest one.
  GroupTree tree_;
  PriorityRules rules_;
  std::optional<StoreError> last_error_;
  std::size_t refused_cycles_ = 0;
  bool is_charged_ahead_ = false;
};

}  // namespace parley::accounting
