#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <boost/container/small_vector.hpp>

#include "accounting/groups/quotas.hpp"
#include "negotiator/cycle/model/explanation.hpp"
#include "negotiator/cycle/model/outcome.hpp"
#include "negotiator/cycle/state/slot_table.hpp"

namespace parley::cycle {

/// Which groups have a hard quota, and how large it is.
enum class QuotaRule : std::uint8_t {
  /// Every group without surplus has one, unless NEGOTIATOR_STRICT_ENFORCE_QUOTA is off. A static quota
  /// counts as configured, even if the pool is too small for it. A turn's first match may overshoot it.
  htcondor,
  /// For grants and Parley's own policies. Every group without surplus or autoregroup has one, of the size
  /// that the pool allows, and no match passes it.
  exact,
};

/// The limits on what groups and submitters may hold. It enforces them, and says which one refused a job.
///
/// Hard quotas and ceilings stand for the whole cycle. A group's allocation and a submitter's share change
/// from round to round, so the fair share records each as it applies it.
class QuotaLimits {
 public:
  /// A bound on some use of slot weight.
  struct Limit {
    Reason reason;
    GroupId group;  ///< Of a quota.
    double used;
    double max;
    bool binds_subgroups = false;
  };

  using Limits = boost::container::small_vector<Limit, 4>;

  QuotaLimits(const CycleInputs& inputs, const SlotTable& slots, const UsageTracker& usage);

  /// By GroupId.
  [[nodiscard]] const std::vector<accounting::Quota>& quotas() const { return quotas_; }
  /// The quota that policy expressions see.
  [[nodiscard]] double own_quota(GroupId group) const { return accounting::own_quota(tree_, quotas_, group); }

  /// The hard quotas that bind a group, nearest first: its own and those above it.
  [[nodiscard]] Limits hard_quotas(GroupId group, QuotaRule rule) const;
  [[nodiscard]] std::optional<Limit> ceiling(SubmitterId submitter) const;
  /// The submitter's ceiling, and then its hard quotas by the exact rule. In a partition with a weight of its
  /// own no cost can be compared with a ceiling, so that is left to a rule.
  [[nodiscard]] Limits exact_limits(SubmitterId submitter) const;
  /// The same in a turn of that group. What autoregroup offers is bound by no quota.
  [[nodiscard]] Limits exact_limits(SubmitterId submitter, GroupId negotiating_group) const;

  /// Lowers the limit of a group that uses `use` until it respects HTCondor's hard quotas.
  [[nodiscard]] double within_hard_quotas(GroupId group, double limit, double use) const;
  /// What the submitter's ceiling still allows, as HTCondor counts it.
  [[nodiscard]] double headroom(SubmitterId submitter) const;
  /// What HTCondor takes for the least that a match can cost the queue.
  [[nodiscard]] double least_cost(std::uint32_t queue) const;
  /// Whether the ceiling leaves no room even for that.
  [[nodiscard]] bool is_at_ceiling(std::uint32_t queue, SubmitterId submitter) const;

  /// The group stopped at `used` of `limit`, or was skipped with those figures.
  void record_group_limit(GroupId group, double limit, double used);
  /// The queue's submitter was given this share of the pie.
  void record_share(std::uint32_t queue, double share) { queues_[queue] = {.share = share}; }
  /// The queue's submitter took part in a first pie spin with this share.
  void record_first_share(SubmitterId submitter, const FirstShare& share);
  [[nodiscard]] std::optional<FirstShare> first_share(SubmitterId submitter) const;
  /// What was left of the queue's share was less than least_cost(), so it got no further turn.
  void record_passed_over(std::uint32_t queue) { queues_[queue].passed_over = true; }
  /// Whether the queue's turns ended although no limit had refused it anything.
  void record_unrefused(std::uint32_t queue, bool unrefused) { queues_[queue].unrefused = unrefused; }

  /// The limit of HTCondor's fair share that kept a job of the queue from a slot of that cost.
  [[nodiscard]] Rejection refusal(std::uint32_t queue, SubmitterId submitter, double cost) const;
  [[nodiscard]] Rejection refusal_by(const Limit& limit, SubmitterId submitter, double cost) const;

  /// Adds a step for each of hard_quotas(), with its use after the cycle.
  void explain_hard_quotas(GroupId group, QuotaRule rule, const Outcome& outcome,
                           GroupExplanation& explanation) const;

  /// The quotas of which the slot ads show more use than the exact rule allows, where autoregroup cannot be
  /// why.
  [[nodiscard]] std::vector<PassedLimit> passed_by_claims() const;

 private:
  struct QueueRecord {
    std::optional<double> share{};  ///< Nothing if its group's limit kept it from ever being given one.
    bool unrefused = false;
    bool passed_over = false;
  };

  [[nodiscard]] std::optional<double> hard_quota(GroupId group, QuotaRule rule) const;
  [[nodiscard]] std::optional<Limit> refusing_quota(GroupId group, const QueueRecord& queue,
                                                    double cost) const;

  const CycleSettings& settings_;
  const accounting::GroupTree& tree_;
  const UsageTracker& usage_;
  std::span<const Queue> pool_queues_;
  double least_weight_;
  bool has_own_weight_;
  std::string partition_;  ///< Empty for the whole pool.
  std::vector<accounting::Quota> quotas_;
  std::vector<Limit> group_limits_;
  std::vector<QueueRecord> queues_;                      ///< By position in the snapshot.
  std::vector<std::optional<FirstShare>> first_shares_;  ///< By SubmitterId.
};

}  // namespace parley::cycle
