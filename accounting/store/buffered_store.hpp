#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string>

#include "accounting/store/store.hpp"

namespace parley::accounting {

/// A store as a run of cycles uses it, through a full disk and a clock that is set. Cycles that cannot be
/// written are held in memory, count as if they had been, and are written when that works again.
class BufferedStore {
 public:
  /// Seconds on a clock that nobody can set.
  using Uptime = std::function<std::int64_t()>;
  [[nodiscard]] static std::int64_t since_boot();

  explicit BufferedStore(Store store, Uptime uptime = since_boot)
      : store_{std::move(store)}, uptime_{std::move(uptime)} {}

  /// The ledger for a cycle at that time, with its priorities aged. Throws InputError.
  [[nodiscard]] Ledger begin_cycle(std::int64_t now, const GroupTree& tree, const PriorityRules& rules);
  /// Never fails: see store_error().
  void end_cycle(CycleRecord cycle, const GroupTree& tree, const PriorityRules& rules);
  /// Tries again to store the cycles that are held, and returns how many still are.
  std::size_t catch_up();

  /// Why the last cycle is not stored; empty if it is.
  [[nodiscard]] const std::string& store_error() const { return store_error_; }
  [[nodiscard]] Store& store() { return store_; }

 private:
  struct Unstored {
    CycleRecord cycle;
    std::int64_t clock_step;
  };
  std::size_t store_held();
  void forget_superseded(std::int64_t stored_until);
  void thin_out();

  Store store_;
  Uptime uptime_;
  /// The wall clock less the uptime: at the last cycle that ended, and at the one under way.
  std::optional<std::int64_t> last_offset_;
  std::int64_t offset_ = 0;
  std::int64_t clock_step_ = 0;
  /// The time up to which the database had charged when this last read or wrote it.
  std::int64_t stored_until_ = 0;
  std::deque<Unstored> unstored_;
  GroupTree tree_;  ///< Of the last cycle, like the rules.
  PriorityRules rules_;
  std::string store_error_;
};

}  // namespace parley::accounting
