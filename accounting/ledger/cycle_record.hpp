#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "accounting/groups/group_figures.hpp"
#include "accounting/ledger/cycle_history.hpp"
#include "accounting/ledger/holding.hpp"
#include "accounting/ledger/ledger.hpp"
#include "accounting/ledger/priority_overrides.hpp"

namespace parley::accounting {

/// What a finished cycle hands to the store.
struct CycleRecord {
  std::int64_t now = 0;
  UseBySubmitter use{};                ///< As the slot ads showed it, without the cycle's own matches.
  std::vector<GroupFigures> groups{};  ///< In tree order.
  std::vector<PartitionFigures> partitions{};
  std::vector<Holding> holdings{};
  std::vector<PriorityOverride> overrides{};
  std::size_t matches = 0;
  std::size_t slots = 0;
  std::size_t idle_jobs = 0;
  double read_seconds = 0;
  double negotiate_seconds = 0;
  Waiting waiting{};
  std::optional<CycleHistory> history{};  ///< Without one, the record of the past is left as it is.
  HistoryLimits history_limits{};
  std::size_t histories_lost_before = 0;  ///< Those of the cycles just before this one.
};

/// What the store keeps of a cycle.
struct StoredCycle {
  std::int64_t number = 0;  ///< Counts the database's cycles from 1.
  std::int64_t now = 0;
  std::vector<GroupFigures> groups{};
  std::size_t matches = 0;
  std::size_t slots = 0;
  std::size_t idle_jobs = 0;
  double read_seconds = 0;
  double negotiate_seconds = 0;
  std::vector<PartitionFigures> partitions{};  ///< Of the latest cycle only.
};

}  // namespace parley::accounting
