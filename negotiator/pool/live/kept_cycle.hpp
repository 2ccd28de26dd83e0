#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "negotiator/cycle/model/cycle_settings.hpp"
#include "negotiator/cycle/model/snapshot.hpp"
#include "negotiator/pool/client/wire_ads.hpp"
#include "negotiator/pool/live/slot_projection.hpp"

namespace parley::pool {

/// The inputs of a live cycle. Deciding is a pure function, so they are all that it takes to go through that
/// cycle again, on any thread. They hold no claim id.
struct KeptCycle {
  /// Later cycles add to it, but change none of the lines that this one's ads are made of.
  std::shared_ptr<LineCache> lines;
  std::vector<std::shared_ptr<const OwnedAd>>
      slot_ads{};          ///< Shared with the cycles in which they stay the same.
  classad::Arena arena{};  ///< For all other ads.
  cycle::Snapshot snapshot{};
  std::optional<cycle::CycleSettings> settings{};
  accounting::Ledger ledger{};
  SlotProjection projection{};
  /// The queue and the request of each match that did not reach its schedd.
  std::multiset<std::pair<std::uint32_t, std::uint32_t>> undelivered{};
};

}  // namespace parley::pool
