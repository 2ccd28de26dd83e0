#pragma once

#include <cmath>
#include <deque>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "negotiator/cycle/model/cycle_settings.hpp"
#include "negotiator/cycle/state/pool_resources.hpp"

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

/// Weight that is charged although no claim shows it yet.
struct Unclaimed {
  double pending = 0;
  double slack = 0;  ///< Of the grants that are pending. It is charged as a reservation is.
  double matched = 0;
  double blocked = 0;

  void add(const Unclaimed& more) {
    pending += more.pending;
    slack += more.slack;
    matched += more.matched;
    blocked += more.blocked;
  }
  [[nodiscard]] Held within(double total, double reserved) const {
    return {total, pending + slack, matched, blocked, reserved - slack};
  }
};

struct Submitter {
  std::string name;
  GroupId group;
  double priority;  ///< Effective: lower is better.
  std::optional<std::int64_t> ceiling;
  std::int64_t floor;
  double factor;

  // As the slot ads show it.
  accounting::Use shown{};
  Amounts shown_amounts{};

  // With its reservations, and the cycle's matches and preemptions so far.
  double use = 0;
  Amounts held{};
  double reserved = 0;  ///< The part of `use` that reservations make up.
  Unclaimed unclaimed{};

  // In a partition, the same submitter in the whole pool.
  const Submitter* in_pool = nullptr;
  SubmitterId id_in_pool = match::kNobody;

  /// What its ceiling and its floor go by.
  [[nodiscard]] const Submitter& pool_wide() const { return in_pool != nullptr ? *in_pool : *this; }
  [[nodiscard]] Held weight_held() const { return unclaimed.within(use, reserved); }
  [[nodiscard]] bool is_below_floor() const { return pool_wide().use < static_cast<double>(floor); }
};

struct UseChange {
  SubmitterId submitter;
  bool fell;
};

/// Who holds how much, as the cycle goes on.
class UsageTracker final : public classad::Usage {
 public:
  /// That of a partition is given the `whole` pool's.
  UsageTracker(const CycleSettings& settings, const accounting::Ledger& ledger,
               const PoolResources& resources, UsageTracker* whole = nullptr);

  /// Enters the submitter if it is new.
  SubmitterId id_of(std::string_view name);
  [[nodiscard]] std::optional<SubmitterId> find(std::string_view name) const {
    const auto found = ids_.find(name);
    return found != ids_.end() ? std::optional{found->second} : std::nullopt;
  }
  [[nodiscard]] const Submitter& operator[](SubmitterId id) const { return submitters_[id]; }
  [[nodiscard]] std::size_t size() const { return submitters_.size(); }
  [[nodiscard]] bool any_floor() const { return any_floor_; }

  void add_claimed_slot(SubmitterId id, const Load& load, std::uint32_t copies = 1);
  // `times` is -1 for what is given up.
  void add_use(SubmitterId id, const Load& load, double times = 1);
  /// Room that is kept for the submitter. It counts as use does against every limit, but is reported apart.
  void add_reservation(SubmitterId id, const Load& load) { add_reservation(id, load, load, 1); }
  /// The same, if it adds less to what its group holds than to what the submitter does.
  void add_reservation(SubmitterId id, const Load& to_submitter, const Load& to_group, double times);
  /// Tells, for the sake of reasons, what weight that has been added stands for.
  void note(SubmitterId id, const Unclaimed& weight);
  /// `part` is null for a claim's limits.
  void add_concurrency_limits(std::string_view list, Held::Part part, double times = 1) {
    concurrency_.add(parse_limits(list), part, times);
  }

  /// Of the group's own submitters.
  [[nodiscard]] const Load& of_group(GroupId group) const { return groups_[group].own; }
  [[nodiscard]] const Load& of_subtree(GroupId group) const { return groups_[group].subtree; }
  [[nodiscard]] const Load& reserved_by_group(GroupId group) const { return groups_[group].reserved; }
  [[nodiscard]] double group_use(GroupId group) const { return of_group(group).weight; }
  [[nodiscard]] double shown_group_use(GroupId group) const { return groups_[group].shown; }
  [[nodiscard]] double subtree_use(GroupId group) const { return of_subtree(group).weight; }
  [[nodiscard]] Held held_by_group(GroupId group) const {
    return groups_[group].unclaimed.within(group_use(group), reserved_by_group(group).weight);
  }
  [[nodiscard]] Held held_by_subtree(GroupId group) const {
    return groups_[group].subtree_unclaimed.within(subtree_use(group), groups_[group].subtree_reserved);
  }
  /// Each change of use so far, other than by add_claimed_slot().
  [[nodiscard]] std::span<const UseChange> changes() const { return changes_; }
  /// Those beyond the first `seen`, which then counts them too.
  [[nodiscard]] std::span<const UseChange> changes_since(std::size_t& seen) const {
    return changes().subspan(std::exchange(seen, changes_.size()));
  }
  [[nodiscard]] const ConcurrencyCounts& concurrency() const { return concurrency_; }
  [[nodiscard]] const accounting::GroupTree& tree() const { return settings_.groups; }

  // For ResourcesInUseByUser() and ResourcesInUseByUsersGroup().
  [[nodiscard]] double of_submitter(std::string_view name) const override;
  [[nodiscard]] double of_submitters_group(std::string_view name) const override;

 private:
  struct GroupLoads {
    Load own;
    Load subtree;
    Load reserved;
    double subtree_reserved = 0;
    double shown = 0;
    Unclaimed unclaimed;
    Unclaimed subtree_unclaimed;
  };

  struct NameHash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  void add_held(SubmitterId id, const Load& to_submitter, const Load& to_group, double times);

  const CycleSettings& settings_;
  const accounting::Ledger& ledger_;
  UsageTracker* whole_;
  Amounts nothing_;
  std::deque<Submitter> submitters_;
  boost::unordered_flat_map<std::string, SubmitterId, NameHash, std::equal_to<>> ids_;
  std::vector<GroupLoads> groups_;
  ConcurrencyCounts concurrency_;
  std::vector<UseChange> changes_;
  bool any_floor_ = false;
};

}  // namespace parley::cycle
