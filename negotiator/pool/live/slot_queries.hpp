#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "negotiator/pool/live/advertised.hpp"
#include "negotiator/pool/live/collector_link.hpp"

namespace parley::pool {

using SlotNames = std::set<std::string>;

/// Which slots are asked for: those heard from since then, by the collector's clock, and those named.
struct SlotSelection {
  std::optional<std::int64_t> since{};
  SlotNames names{};  ///< Each must be can_be_asked_for().
};

/// Whether a query can hold the name as it is.
[[nodiscard]] bool can_be_asked_for(std::string_view name);

/// What a slot's private ad holds.
struct SlotClaims {
  std::string name{};
  std::string startd{};
  std::int64_t heard = 0;
  // Secrets.
  std::vector<std::string> claim_ids{};
  std::vector<std::string> child_claim_ids{};
};

/// What a collector has sent.
struct SlotNews {
  LiveSlots slots{};  ///< In the order of comes_before().
  /// Of a selection only: those that fail NEGOTIATOR_SLOT_CONSTRAINT, with a few of their attributes.
  LiveSlots left_out{};
  /// The private ads that came without their slots, or that may have come after them.
  std::vector<SlotClaims> lone_claims{};
};

struct ListedSlot {
  std::string name;
  std::int64_t heard = 0;
};

/// The questions about slots. All throw cedar::Error.
class SlotQueries {
 public:
  /// The slots that it fetches get that `arrival`.
  SlotQueries(CollectorLink& collector, const cycle::CycleSettings& settings, std::uint64_t arrival);

  /// Without a selection, all slots. `projection` is an expression for the attributes wanted of each, or
  /// empty for all.
  cedar::Task<SlotNews> fetch(const SlotSelection* selection, std::string projection);
  /// All slots, in no order.
  cedar::Task<std::vector<ListedSlot>> list();

  /// NEGOTIATOR_SLOT_CONSTRAINT, or empty.
  [[nodiscard]] const std::string& constraint() const { return constraint_; }

 private:
  [[nodiscard]] TakeAd adding_to(LiveSlots& slots);

  CollectorLink& collector_;
  std::string constraint_;
  std::uint64_t arrival_;
  classad::Evaluator evaluator_;
};

/// The order of slots. The collector's is that of a hash table, and ties between slots fall to the first.
[[nodiscard]] bool comes_before(const LiveSlot& a, const LiveSlot& b);

}  // namespace parley::pool
