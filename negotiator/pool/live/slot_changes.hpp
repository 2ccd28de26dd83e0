#pragma once

#include <span>

#include "negotiator/pool/live/slot_queries.hpp"

// How the slots of an earlier cycle are brought up to date. No input or output.
namespace parley::pool {

/// What a list of all slots shows of the kept ones.
struct Listing {
  std::vector<bool> is_current{};  ///< For each kept slot: it is there, and has not changed.
  SlotNames missed{};              ///< Those that are not kept as they are, and are older than `since`.
  /// One of those is kept in another form, so some updates carry an earlier time than that of their arrival.
  bool shows_late_ads = false;
};

[[nodiscard]] Listing compare_with_list(const LiveSlots& slots, std::span<const ListedSlot> listed,
                                        std::int64_t since);

/// Takes in the answer to `asked`, and drops the slots that it shows to be gone. `listing`, if not null, is
/// of `slots`. Returns the names of those that may have changed or gone without a word.
[[nodiscard]] SlotNames apply_news(LiveSlots& slots, SlotNews news, const SlotSelection& asked,
                                   const Listing* listing);

}  // namespace parley::pool
