#pragma once

#include <span>
#include <vector>

#include "accounting/ledger/pending_match.hpp"
#include "negotiator/cycle/model/rejection.hpp"
#include "negotiator/pool/live/grant_writer.hpp"
#include "negotiator/pool/live/schedd_link.hpp"

namespace parley::pool {

/// One match as a schedd gets it: one of the plan's, or all those of a grant.
struct Offer {
  std::vector<std::size_t> matches;  ///< Positions in the plan.
  std::uint32_t queue;
  std::size_t place;                              ///< Among the matches of the queue's delivery.
  std::vector<accounting::PendingMatch> pending;  ///< One for each of `matches`; none if offline.
  std::optional<double> max_cores{};              ///< Of a grant under a hard limit.
};

/// A plan in the words of the protocol.
struct Deliveries {
  std::vector<Delivery> by_queue;
  std::vector<Offer> offers;
};

[[nodiscard]] Deliveries deliveries_of(const cycle::Plan& plan, const cycle::Snapshot& snapshot,
                                       const cycle::CycleSettings& settings, const GrantSettings& knobs,
                                       const LiveSlots& slots, std::int64_t now);

/// The reasons in the words of the protocol, by queue.
[[nodiscard]] std::vector<Delivery> deliveries_of(std::span<const cycle::Rejection> reasons,
                                                  const cycle::Snapshot& snapshot);

}  // namespace parley::pool
