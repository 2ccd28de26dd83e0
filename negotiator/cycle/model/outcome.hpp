#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "accounting/groups/group_figures.hpp"
#include "accounting/ledger/holding.hpp"
#include "accounting/ledger/ledger.hpp"
#include "negotiator/cycle/model/plan.hpp"
#include "negotiator/cycle/model/rejection.hpp"

namespace parley::cycle {

/// What HTCondor publishes as SubmitterShare and SubmitterLimit.
struct FirstShare {
  double fraction = 0;  ///< Of its group's limit, or of the pool, in the first pie spin.
  double weight = 0;
};

struct SubmitterFigures {
  std::string name;
  double priority = 0;  ///< Effective, as the cycle used it.
  double in_use = 0;    ///< After the cycle's matches, in slot weight.
  std::size_t preempted_slots = 0;
  std::optional<std::int64_t> ceiling{};
  std::optional<FirstShare> share{};  ///< Nothing if it took part in no pie spin.
  accounting::GroupId group = accounting::kRoot;
  bool is_above_ceiling = false;  ///< By the claims that the slot ads show.
};

/// A hard quota or a cap that the slot ads show to be passed.
struct PassedLimit {
  accounting::GroupId group;
  std::string words;       ///< "its hard quota of 10".
  double above_quota = 0;  ///< In slot weight; 0 for a cap.
};

/// What came of a cycle. A match that was not delivered counts nowhere in it.
struct Outcome {
  std::vector<Match> matches;  ///< In the order made.
  /// By queue and request. Every idle job is in one, unless the reasons were skipped; then it is empty.
  std::vector<Rejection> rejections;
  std::vector<accounting::GroupFigures> groups;          ///< By GroupId.
  std::vector<accounting::PartitionFigures> partitions;  ///< Empty if none is configured.
  std::vector<PassedLimit> passed_limits;
  std::vector<SubmitterFigures> submitters;
  accounting::UseBySubmitter use;             ///< As the slot ads showed it.
  std::vector<accounting::Holding> holdings;  ///< Likewise, with the groups' quotas.
  std::vector<Reservation> reservations;
  accounting::Waiting waiting;
  SharingTally sharing;
  std::map<std::string, double> concurrency_use;  ///< By limit, after the cycle's matches.
  std::size_t slots = 0;
  std::size_t trimmed_slots = 0;
  std::size_t candidate_slots = 0;
  std::size_t idle_jobs = 0;
  std::size_t request_classes = 0;
  std::string divisive_attribute;  ///< The job attribute that makes the classes many, if they are.
  std::vector<std::string> warnings;
};

/// For each group, the sum of `figure(group)` over it and all the groups below it.
[[nodiscard]] std::vector<double> subtree_sums(const accounting::GroupTree& tree, const auto& figure) {
  std::vector<double> sums(tree.size());
  for (auto id = static_cast<accounting::GroupId>(tree.size()); id-- > accounting::kRoot;) {
    sums[id] += figure(id);
    if (id != accounting::kRoot) sums[tree[id].parent] += sums[id];
  }
  return sums;
}

}  // namespace parley::cycle
