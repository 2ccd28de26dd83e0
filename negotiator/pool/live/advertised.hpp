#pragma once

#include <optional>
#include <string>
#include <vector>

#include "negotiator/cycle/model/cycle_settings.hpp"
#include "negotiator/cycle/model/snapshot.hpp"
#include "negotiator/pool/client/collector.hpp"

namespace parley::pool {

struct LiveSlot {
  WireAd wire;
  std::string name;
  // Secrets.
  std::vector<std::string> claim_ids{};        ///< Each makes one match.
  std::vector<std::string> child_claim_ids{};  ///< In the order of ChildName.

  std::string startd{};     ///< Its address. Another startd may use the same name for a slot.
  bool is_offline = false;  ///< Then it is matched without a claim id, and never claimed.
};

/// In the order of the snapshot, which is by name.
using LiveSlots = IndexedVector<cycle::SlotPosition, LiveSlot>;

/// The first slot of that name.
[[nodiscard]] std::optional<cycle::SlotPosition> find_slot(const LiveSlots& slots, const std::string& name);

struct LiveSubmitter {
  WireAd wire;
  std::string name;
  std::string schedd_name;
  std::string schedd_address;
  std::string tag;
  std::string capability;  ///< A secret.
};

/// What a collector holds for a negotiator.
struct Advertised {
  LiveSlots slots;
  std::vector<LiveSubmitter> submitters;
};

/// The ad that the collector has of this negotiator; empty if it has none. Throws cedar::Error.
cedar::Task<classad::Ad> fetch_own_ad(Connection connection, cedar::Call collector, std::string name);

/// `projection` is an expression for the attributes wanted of each slot, or empty for all.
/// Throws cedar::Error.
cedar::Task<Advertised> fetch_advertised(Connection connection, cedar::Call collector,
                                         const cycle::CycleSettings& settings, std::string projection);

}  // namespace parley::pool
