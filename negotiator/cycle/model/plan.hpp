#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "accounting/groups/group_tree.hpp"
#include "accounting/ledger/waiting.hpp"
#include "negotiator/cycle/model/cycle_settings.hpp"
#include "negotiator/cycle/model/sharing_tally.hpp"
#include "negotiator/cycle/model/snapshot.hpp"

namespace parley::cycle {

/// Queues and requests are given by their positions in the snapshot.
struct Match {
  std::uint32_t queue = 0;
  std::uint32_t request = 0;
  SlotPosition slot{};
  bool carved = false;                            ///< The job takes only a part of a partitionable slot.
  bool shares_claim = false;                      ///< It goes out in one grant with the slot's other matches.
  accounting::GroupId group = accounting::kRoot;  ///< The submitter's own.
  accounting::GroupId negotiating_group = accounting::kRoot;  ///< Whose turn it was.
  double cost = 0;                                            ///< In slot weight.
  match::Amounts amounts{};                                   ///< In the order of the plan's `resources`.
  std::string preempts{};                                     ///< The displaced submitter, if any.
  std::vector<SlotPosition> victims{};  ///< The dynamic slots that are preempted through `slot`.
  std::string concurrency_limits{};     ///< In lower case.
  PartitionId partition = 0;
  double cost_in_partition = 0;  ///< In the partition's own weight, where `cost` is in the pool's.

  /// The slots whose jobs must leave: the victims, or the slot itself, or none.
  [[nodiscard]] std::span<const SlotPosition> preempted_slots() const {
    return victims.empty() && !preempts.empty() ? std::span{&slot, 1} : std::span{victims};
  }
};

/// What one queue that takes grants gets through one claim id.
struct Grant {
  /// Positions in the plan's `matches`, in the order of their jobs in the queue.
  std::vector<std::size_t> matches;
  /// What its claims may add up to, if a hard limit binds it and their cost is their cores. That exceeds the
  /// matches' cost as far as the limit has room, for a startd that rounds requests up.
  std::optional<double> max_cores{};
  bool is_backfill = false;  ///< The slot is reserved, so the claims must take no further jobs.
};

/// Jobs of the queue have room on the slot, but its claim id goes to other jobs.
struct Deferral {
  SlotPosition slot;
  std::uint32_t queue;

  friend bool operator==(const Deferral&, const Deferral&) = default;
};

/// Room that is kept on a partitionable slot for a waiting job.
struct Reservation {
  std::string submitter;
  std::string group;
  accounting::Waiter job;
  std::optional<std::int64_t> start;  ///< When the job will fit at the latest, if that is known.
  double weight = 0;
  match::Amounts amounts{};
};

/// What a cycle decided. Nothing has been done about it yet.
struct Plan {
  /// A reservation that ends because its job is matched, provided that the match is delivered.
  struct Fulfilled {
    std::size_t match;
    Reservation reservation;
  };

  std::vector<std::string> resources;     ///< The pool's, in lower case.
  std::vector<Match> matches;             ///< In the order made.
  std::vector<Grant> grants;              ///< Each match of a queue that takes grants is in one.
  std::vector<Deferral> deferrals;        ///< In the order made.
  std::vector<Reservation> reservations;  ///< Those that are left, oldest first.
  std::vector<Fulfilled> fulfilled;
  accounting::Waiting waiting;  ///< The reserved jobs, and those that wait for a reservation.
  SharingTally sharing;
};

/// For each match of a plan, whether its schedd got it.
using Delivered = std::vector<bool>;

[[nodiscard]] inline Delivered all_delivered(const Plan& plan) {
  Delivered all(plan.matches.size(), true);
  return all;
}

}  // namespace parley::cycle
