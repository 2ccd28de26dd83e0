#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "negotiator/pool/live/collector_clock.hpp"
#include "negotiator/pool/live/slot_queries.hpp"

namespace parley::pool {

/// When KeptSlots fetches everything.
struct FetchPace {
  std::chrono::seconds longest_gap;  ///< PARLEY_FULL_FETCH_INTERVAL
  /// A pool of fewer slots takes a fraction of a second, so it is always fetched whole.
  std::size_t large_pool = 5000;
};

/// A collector's slots, kept from one cycle to the next. Most cycles fetch only those heard from since the
/// last. That misses a slot which vanishes, so now and then all names are listed, or everything is fetched.
class KeptSlots {
 public:
  /// Brings the slots up to date. Returns what it did, in words; nothing if the pool is small. `projection`
  /// is as for SlotQueries::fetch(). Throws cedar::Error; if a query for slots failed, the next call fetches
  /// all.
  cedar::Task<std::string> refresh(CollectorLink& collector, const cycle::CycleSettings& settings,
                                   std::string projection, FetchPace pace);

  /// Has the next refresh fetch the slots of this name, whenever they were heard from.
  void doubt(std::string name) { doubted_.insert(std::move(name)); }
  /// Lets go of all ads, so that the LineCache which holds their lines can be replaced.
  void forget();

  [[nodiscard]] const LiveSlots& slots() const { return slots_; }
  /// Whether they have all their attributes, whatever projection was given.
  [[nodiscard]] bool are_whole() const { return projection_.empty(); }

 private:
  using Time = CollectorLink::Time;

  /// What the slots were fetched from, and when.
  struct Origin {
    std::string instance;
    ClockReading clock;  ///< From just before they were.
    std::string constraint;
  };

  cedar::Task<std::optional<Origin>> find_origin(CollectorLink& collector, const SlotQueries& queries);
  [[nodiscard]] std::string_view why_fetch_all(const std::optional<Origin>& former,
                                               const std::optional<Origin>& present,
                                               std::string_view projection, FetchPace pace) const;
  cedar::Task<> fetch_all(CollectorLink& collector, SlotQueries& queries, std::string projection);
  /// Returns nothing if it cannot be done.
  cedar::Task<std::optional<std::string>> fetch_changes(CollectorLink& collector, SlotQueries& queries,
                                                        std::int64_t since, FetchPace pace);

  LiveSlots slots_;
  std::string projection_;  ///< That of all of them.
  std::uint64_t refreshes_ = 0;
  std::optional<Origin> origin_;  ///< Unset if the slots cannot be built on.
  bool is_known_small_ = false;
  SlotNames doubted_;
  Time fetched_all_{};
  Time next_list_{};
  Time lists_always_until_{};
};

}  // namespace parley::pool
