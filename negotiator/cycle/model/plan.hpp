#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "accounting/groups/group_figures.hpp"
#include "accounting/ledger/holding.hpp"
#include "accounting/ledger/ledger.hpp"
#include "accounting/ledger/waiting.hpp"
#include "negotiator/cycle/model/rejection.hpp"
#include "negotiator/match/resources.hpp"

namespace parley::cycle {

/// Queues, requests and slots are given by their positions in the snapshot.
struct Match {
  std::uint32_t queue = 0;
  std::uint32_t request = 0;
  std::uint32_t slot = 0;
  accounting::GroupId group = accounting::kRoot;              ///< The submitter's own.
  accounting::GroupId negotiating_group = accounting::kRoot;  ///< Whose turn it was.
  double cost = 0;
  match::Amounts amounts{};              ///< In the order of a group's `resources`.
  std::string preempts{};                ///< The displaced submitter, if any.
  std::vector<std::uint32_t> victims{};  ///< The dynamic slots that are preempted through `slot`.
  std::string concurrency_limits{};      ///< In lower case.
};

/// Room that is kept on a partitionable slot for a waiting job.
struct Reservation {
  std::string submitter;
  std::string group;
  accounting::Waiter job;
  std::optional<std::int64_t> start;  ///< When the job will fit at the latest, if that is known.
};

/// What a cycle decided. Nothing has been done about it yet.
struct Plan {
  std::vector<Match> matches;                    ///< In the order made.
  std::vector<Rejection> rejections;             ///< By queue and request; every idle job is in one.
  std::vector<accounting::GroupFigures> groups;  ///< By GroupId.
  accounting::UseBySubmitter use;                ///< As the slots showed it.
  std::vector<accounting::Holding> holdings;     ///< Likewise, with the groups' quotas.
  std::vector<Reservation> reservations;         ///< Those that are left, oldest first.
  accounting::Waiting waiting;                   ///< With them, the clocks.
  std::size_t slots = 0;
  std::size_t candidate_slots = 0;
  std::size_t idle_jobs = 0;
  std::size_t request_classes = 0;
  std::string divisive_attribute;  ///< The one to blame, if classes have multiplied.
  std::vector<std::string> warnings;
};

}  // namespace parley::cycle
