#pragma once

#include <algorithm>
#include <cmath>
#include <deque>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "negotiator/cycle/model/cycle_settings.hpp"
#include "negotiator/cycle/state/pool_resources.hpp"
#include "negotiator/match/slot.hpp"

namespace parley::cycle {

using accounting::GroupId;
using match::SubmitterId;

/// Slot weight, and the resources that go with it.
struct Load {
  double weight = 0;
  Amounts amounts{};

  void add(const Load& more, double times = 1) {
    weight += more.weight * times;
    cycle::add(amounts, more.amounts, times);
  }
};

struct Submitter {
  std::string name;
  GroupId group;
  double priority;  ///< Effective: lower is better.
  std::optional<std::int64_t> ceiling;
  std::int64_t floor;
  double factor;
  accounting::Use shown{};  ///< By the slot ads.
  Amounts shown_amounts{};
  // With its reservation, and the cycle's matches and preemptions so far.
  double use = 0;
  Amounts held{};
  double reserved = 0;  ///< The part of `use` that its reservation makes up.

  /// What its ceiling still allows.
  [[nodiscard]] double headroom() const {
    return ceiling ? std::max(0.0, static_cast<double>(*ceiling) - std::floor(use))
                   : std::numeric_limits<double>::max();
  }
};

/// Who holds how much, as the cycle goes on.
class UsageTracker final : public classad::Usage {
 public:
  UsageTracker(const CycleSettings& settings, const accounting::Ledger& ledger);

  /// To be called first, with a zero for each resource.
  void start(const Amounts& nothing);

  /// Enters the submitter if it is new.
  SubmitterId id_of(std::string_view name);
  [[nodiscard]] const Submitter& operator[](SubmitterId id) const { return submitters_[id]; }
  [[nodiscard]] std::size_t size() const { return submitters_.size(); }

  void add_claimed_slot(SubmitterId id, const Load& load);
  // `times` is -1 for what is given up.
  void add_use(SubmitterId id, const Load& load, double times = 1);
  void add_reservation(SubmitterId id, const Load& load, double times = 1);

  /// Of the group's own submitters.
  [[nodiscard]] const Load& of_group(GroupId group) const { return groups_[group].own; }
  [[nodiscard]] const Load& of_subtree(GroupId group) const { return groups_[group].subtree; }
  [[nodiscard]] const Load& reserved_by_group(GroupId group) const { return groups_[group].reserved; }
  [[nodiscard]] double group_use(GroupId group) const { return of_group(group).weight; }
  [[nodiscard]] double shown_group_use(GroupId group) const { return groups_[group].shown; }
  [[nodiscard]] double subtree_use(GroupId group) const { return of_subtree(group).weight; }
  [[nodiscard]] accounting::UseBySubmitter shown_use() const;

  [[nodiscard]] double of_submitter(std::string_view name) const override;
  [[nodiscard]] double of_submitters_group(std::string_view name) const override;

 private:
  struct GroupLoads {
    Load own;
    Load subtree;
    Load reserved;
    double shown = 0;
  };

  const CycleSettings& settings_;
  const accounting::Ledger& ledger_;
  std::deque<Submitter> submitters_;
  boost::unordered_flat_map<std::string_view, SubmitterId, std::hash<std::string_view>> ids_;
  std::vector<GroupLoads> groups_;
  Amounts nothing_;
};

}  // namespace parley::cycle
