#pragma once

#include <optional>
#include <string>
#include <vector>

#include "negotiator/ads/slot_ad.hpp"
#include "negotiator/cycle/model/cycle_settings.hpp"
#include "negotiator/cycle/model/snapshot.hpp"
#include "negotiator/pool/client/collector.hpp"

namespace parley::pool {

/// A slot, with what every cycle asks of it read from the ad once.
struct LiveSlot {
  WireAd wire{};
  std::shared_ptr<const OwnedAd> owner{};  ///< Of the arrays of `wire`.
  std::string name{};
  std::string startd{};  ///< Its address. Another startd may use the same name for a slot.
  std::string parent{};  ///< The name of a dynamic slot's; else empty.
  std::optional<std::string> holder{};
  std::int64_t entered_state = 0;
  std::int64_t heard = 0;     ///< As heard_from() gives it.
  std::uint64_t arrival = 0;  ///< The number of the refresh that brought it, from 1.
  bool is_dynamic = false;
  bool is_claimed = false;
  bool is_offline = false;     ///< Then it is matched without a claim id, and never claimed.
  bool is_unreadable = false;  ///< In part. Then it is charged, and never matched.

  // Secrets.
  std::vector<std::string> claim_ids{};        ///< Each makes one match.
  std::vector<std::string> child_claim_ids{};  ///< In the order of ChildName.
};

/// Its LastHeardFrom. A slot that has none always counts as just heard from.
[[nodiscard]] inline std::int64_t heard_from(const SlotAd& ad) {
  return ad.integer(attr::kLastHeardFrom).value_or(INT64_MAX);
}

/// Without claim ids.
[[nodiscard]] LiveSlot live_slot(const WireAd& wire, classad::Evaluator& evaluator);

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

/// The ad that the collector has of this negotiator; empty if it has none. Throws cedar::Error.
cedar::Task<classad::Ad> fetch_own_ad(Connection connection, cedar::Call collector, std::string name);

/// Throws cedar::Error.
cedar::Task<std::vector<LiveSubmitter>> fetch_submitters(Connection connection, cedar::Call collector,
                                                         const cycle::CycleSettings& settings);

}  // namespace parley::pool
