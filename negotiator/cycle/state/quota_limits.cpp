#include "negotiator/cycle/state/quota_limits.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace parley::cycle {

using accounting::kRoot;

QuotaLimits::QuotaLimits(const CycleInputs& inputs, const SlotTable& slots, const UsageTracker& usage)
    : settings_{inputs.settings},
      tree_{settings_.groups},
      usage_{usage},
      pool_queues_{inputs.pool.queues},
      least_weight_{slots.totals().least_weight},
      has_own_weight_{slots.has_own_weight()},
      partition_{inputs.part != nullptr ? inputs.part->partition.name : ""},
      quotas_{accounting::assign_quotas(tree_, slots.totals().for_quotas, settings_.oversubscribe_quotas)},
      group_limits_(tree_.size()),
      queues_(inputs.pool.queues.size()) {
  for (GroupId group = kRoot; group < tree_.size(); ++group) record_group_limit(group, 0, 0);
}

std::optional<double> QuotaLimits::hard_quota(GroupId group, QuotaRule rule) const {
  const accounting::Group& configured = tree_[group];
  if (group == kRoot || configured.accepts_surplus) return std::nullopt;
  if (rule == QuotaRule::exact ? configured.autoregroup : !settings_.strict_quotas) return std::nullopt;
  return rule == QuotaRule::htcondor && configured.is_static ? configured.setting : quotas_[group].subtree;
}

QuotaLimits::Limits QuotaLimits::hard_quotas(GroupId group, QuotaRule rule) const {
  Limits limits;
  for (; group != kRoot; group = tree_[group].parent) {
    if (const auto max = hard_quota(group, rule))
      limits.push_back({Reason::group_quota, group, usage_.subtree_use(group), *max, true});
  }
  return limits;
}

std::optional<QuotaLimits::Limit> QuotaLimits::ceiling(SubmitterId submitter) const {
  const Submitter& who = usage_[submitter];
  if (!who.ceiling) return std::nullopt;
  return Limit{Reason::ceiling, who.group, who.pool_wide().use, static_cast<double>(*who.ceiling)};
}

QuotaLimits::Limits QuotaLimits::exact_limits(SubmitterId submitter) const {
  Limits limits = hard_quotas(usage_[submitter].group, QuotaRule::exact);
  if (const auto own = ceiling(submitter); own && !has_own_weight_) limits.insert(limits.begin(), *own);
  return limits;
}

QuotaLimits::Limits QuotaLimits::exact_limits(SubmitterId submitter, GroupId negotiating_group) const {
  if (!is_regrouping(tree_, negotiating_group)) return exact_limits(submitter);
  const auto own = ceiling(submitter);
  return own && !has_own_weight_ ? Limits{*own} : Limits{};
}

// This is HTCondor's strict_enforce_quota.
double QuotaLimits::within_hard_quotas(GroupId group, double limit, double use) const {
  for (const Limit& quota : hard_quotas(group, QuotaRule::htcondor)) {
    const double room = std::max(0.0, quota.max - quota.used);
    if (limit - use > room) limit = use + room;
  }
  return limit;
}

// HTCondor's negotiateWithGroup drops the fraction of the use.
double QuotaLimits::headroom(SubmitterId submitter) const {
  const auto limit = ceiling(submitter);
  if (!limit || (has_own_weight_ && limit->used < limit->max)) return std::numeric_limits<double>::max();
  return std::max(0.0, limit->max - std::floor(limit->used));
}

// That is the smallest slot, unless a grant can carve one core from it.
double QuotaLimits::least_cost(std::uint32_t queue) const {
  return pool_queues_[queue].takes_grants ? std::min(least_weight_, 1.0) : least_weight_;
}

bool QuotaLimits::is_at_ceiling(std::uint32_t queue, SubmitterId submitter) const {
  const double room = headroom(submitter);
  return room <= 0 || room < least_cost(queue);
}

void QuotaLimits::record_group_limit(GroupId group, double limit, double used) {
  group_limits_[group] = {Reason::group_quota, group, used, limit};
}

void QuotaLimits::record_first_share(SubmitterId submitter, const FirstShare& share) {
  first_shares_.resize(usage_.size());
  first_shares_[submitter] = share;
}

std::optional<FirstShare> QuotaLimits::first_share(SubmitterId submitter) const {
  return submitter < first_shares_.size() ? first_shares_[submitter] : std::nullopt;
}

Rejection QuotaLimits::refusal(std::uint32_t queue, SubmitterId submitter, double cost) const {
  const auto by = [&](const Limit& limit, bool got_no_turn) {
    Rejection rejection = refusal_by(limit, submitter, cost);
    if (got_no_turn) rejection.least = least_cost(queue);
    return rejection;
  };
  if (is_at_ceiling(queue, submitter)) return by(*ceiling(submitter), true);
  const QueueRecord& record = queues_[queue];
  if (record.unrefused) return {.reason = Reason::next_cycle};
  const Submitter& who = usage_[submitter];
  if (const auto quota = refusing_quota(who.group, record, cost)) return by(*quota, record.passed_over);
  if (settings_.ignore_user_priorities) return {.reason = Reason::next_cycle};
  return by({Reason::fair_share, who.group, who.use, record.share.value_or(0)}, record.passed_over);
}

std::optional<QuotaLimits::Limit> QuotaLimits::refusing_quota(GroupId group, const QueueRecord& queue,
                                                              double cost) const {
  // Under autoregroup a job's last chance is the root's turn, which no group's limit bounds.
  const bool regroups = group == kRoot ? tree_.any_autoregroup() : tree_[group].autoregroup;
  if (!settings_.has_groups() || regroups) return std::nullopt;

  const auto refuses = [&](const Limit& limit) { return limit.used + cost > limit.max; };
  const bool had_share = queue.share && !settings_.ignore_user_priorities;
  if (had_share && !refuses(group_limits_[group])) return std::nullopt;

  // A hard quota that is full is why the group's limit is no higher, and is what an administrator can change.
  const Limits hard = hard_quotas(group, QuotaRule::htcondor);
  const auto full = std::ranges::find_if(hard, refuses);
  return full != hard.end() ? *full : group_limits_[group];
}

Rejection QuotaLimits::refusal_by(const Limit& limit, SubmitterId submitter, double cost) const {
  const bool is_quota = limit.reason == Reason::group_quota;
  const bool is_ceiling = limit.reason == Reason::ceiling;
  Held held = (is_ceiling ? usage_[submitter].pool_wide() : usage_[submitter]).weight_held();
  if (is_quota)
    held = limit.binds_subgroups ? usage_.held_by_subtree(limit.group) : usage_.held_by_group(limit.group);
  return {.reason = limit.reason,
          .subject = is_quota ? tree_[limit.group].name : usage_[submitter].name,
          .held = held,
          .limit = limit.max,
          .cost = cost,
          .partition = is_ceiling ? "" : partition_};
}

void QuotaLimits::explain_hard_quotas(GroupId group, QuotaRule rule, const Outcome& outcome,
                                      GroupExplanation& explanation) const {
  const std::vector<double> use = subtree_sums(tree_, [&](GroupId id) { return outcome.groups[id].in_use; });
  for (const Limit& quota : hard_quotas(group, rule)) {
    explanation.add("cap", quota.max, "binds all of {}, which accepts no surplus and uses {:.6g}",
                    tree_[quota.group].name, use[quota.group]);
  }
}

std::vector<PassedLimit> QuotaLimits::passed_by_claims() const {
  constexpr double kRounding = 1e-6;
  const auto claimed = subtree_sums(tree_, [&](GroupId id) { return usage_.shown_group_use(id); });
  const auto regrouping = subtree_sums(tree_, [&](GroupId id) { return tree_[id].autoregroup ? 1 : 0; });
  std::vector<PassedLimit> passed;
  for (GroupId group = kRoot; group < tree_.size(); ++group) {
    const auto max = hard_quota(group, QuotaRule::exact);
    if (!max || regrouping[group] > 0 || claimed[group] <= *max + kRounding) continue;
    passed.push_back({group,
                      fmt::format("its hard quota of {:.6g}{}{}", *max,
                                  partition_.empty() ? "" : " in partition ", partition_),
                      claimed[group] - *max});
  }
  return passed;
}

}  // namespace parley::cycle
