#include "negotiator/cycle/partitions/partitioned_pool.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <future>
#include <ranges>

#include "classad/print.hpp"
#include "negotiator/cycle/explain/conclusion.hpp"
#include "negotiator/cycle/partitions/joint_plan.hpp"
#include "negotiator/cycle/partitions/seat_slots.hpp"

namespace parley::cycle {
namespace {

std::string own_weight_text(const Partition& partition) {
  const CycleSettings& settings = partition.settings;
  if (!partition.has_own_weight) return "";
  if (!settings.weighted_slots) return "1";
  return settings.force_slot_weight && settings.slot_weight != nullptr
             ? classad::to_string(*settings.slot_weight)
             : "SlotWeight";
}

}  // namespace

PartitionedPool::Member::Member(CycleParts& whole, const PoolPart& its_part,
                                match::MatcherFactory make_matcher)
    : part{its_part},
      parts{{whole.inputs.pool, part.partition.settings, whole.inputs.ledger, &part}, make_matcher, &whole} {
  if (!part.partition.has_own_weight) return;
  double own = 0;
  double in_pool = 0;
  for (const SlotPosition slot : parts.table.positions()) {
    if (!parts.table[slot].in_pool) continue;
    own += parts.table[slot].weight;
    in_pool += whole.table[slot].weight;
  }
  to_pool_weight = own > 0 ? in_pool / own : 0;
}

PartitionedPool::PartitionedPool(CycleParts& whole, EmptyPool& empty_pool, match::MatcherFactory make_matcher,
                                 bool lists_every_job)
    : whole_{whole}, empty_pool_{empty_pool}, seating_{seat_slots(whole)} {
  const CycleSettings& settings = whole.inputs.settings;
  auto suitability = std::async(settings.threads > 1 ? std::launch::async : std::launch::deferred,
                                [this] { return Suitability{seating_, empty_pool_}; });
  for (const Partition& partition : settings.partitions) {
    const PoolPart part{static_cast<PartitionId>(members_.size()), partition, seating_};
    whole.partitions.push_back(&members_.emplace_back(whole, part, make_matcher).parts);
  }
  lookout_.emplace(whole, make_matcher);
  offers_.emplace(whole, suitability.get(), lists_every_job);
  if (std::ranges::none_of(settings.in_force(),
                           [](const CycleSettings* each) { return each->needs.empty_pool; }))
    empty_pool.prepare_reasons();
}

Plan PartitionedPool::share_out() {
  JointPlan joint{whole_, seating_};
  for (Member& member : members_) {
    offers_->lend(member.parts);
    SharingRun& run = member.run.emplace(member.parts);
    Plan plan = run.share_out(empty_pool_, joint.reserved_elsewhere(member.part.id));
    member.reasons.emplace(member.parts, run.fair_share());
    offers_->take_back(member.parts);
    joint.add(std::move(plan), member.parts);
    pass_on_findings(member);
  }
  return std::move(joint).finish();
}

// A submitter has one share in reports: that in the last partition in which it had a turn.
void PartitionedPool::pass_on_findings(const Member& member) {
  const CycleParts& parts = member.parts;
  for (SubmitterId id = 0; id < parts.usage.size(); ++id) {
    if (const auto share = parts.limits.first_share(id))
      whole_.limits.record_first_share(parts.usage[id].id_in_pool,
                                       {share->fraction, share->weight * member.to_pool_weight});
  }
  for (const std::string& warning : parts.warnings.list()) whole_.warnings.add(warning);
}

std::optional<Rejection> PartitionedPool::reason_in(Member& member, const IdleQueue& queue,
                                                    const JobBatch& batch, bool is_hopeless) {
  if (!offers_->may_suit(member.parts, queue, batch)) return std::nullopt;
  if (auto excluded = member.parts.exclusion(queue.position_of(batch))) return excluded;
  if (is_hopeless) return Rejection{.reason = Reason::pool_busy};
  return member.reasons->of({queue.queue, queue.position, member.parts.usage.id_of(queue.queue->submitter)},
                            batch);
}

Rejection PartitionedPool::reason_of(const IdleQueue& queue, const JobBatch& batch) {
  Rejection rejection = most_telling_reason(queue, batch);
  rejection.suited = offers_->suitability().of(queue, batch);
  return rejection;
}

Rejection PartitionedPool::most_telling_reason(const IdleQueue& queue, const JobBatch& batch) {
  std::optional<Rejection> fallback;
  const match::PartSet hopeless = lookout_->hopeless_for(queue, batch);
  for (Member& member : members_ | std::views::reverse) {
    const bool is_hopeless = hopeless[member.part.id];
    if (is_hopeless && fallback && fallback->reason == Reason::pool_busy) continue;
    auto reason = reason_in(member, queue, batch, is_hopeless);
    if (!reason) continue;
    if (reason->reason != Reason::pool_busy && reason->reason != Reason::excluded) return *std::move(reason);
    // A constraint is the reason only if it keeps the job out of every partition that would suit it.
    if (!fallback || reason->reason == Reason::pool_busy) fallback = std::move(reason);
  }
  return fallback.value_or(Rejection{.reason = Reason::pool_busy});
}

std::vector<Rejection> PartitionedPool::reasons_of(const IdleQueue& queue, const JobBatch& batch) {
  std::vector<Rejection> reasons;
  for (Member& member : members_) {
    auto reason = reason_in(member, queue, batch, false);
    if (!reason) continue;
    reason->partition = member.part.partition.name;
    reasons.push_back(*std::move(reason));
  }
  return reasons;
}

void PartitionedPool::sum_up(std::vector<accounting::GroupFigures>& groups) {
  for (std::size_t id = 0; id < groups.size(); ++id) {
    accounting::GroupFigures& sum = groups[id];
    sum.quota = sum.subtree_quota = sum.allocated = 0;
    sum.got_remainder_slot = sum.requested <= 0;
    for (Member& member : members_) {
      const accounting::GroupFigures& own = member.run->allocator().figures()[id];
      sum.quota += own.quota * member.to_pool_weight;
      sum.subtree_quota += own.subtree_quota * member.to_pool_weight;
      sum.allocated += own.allocated * member.to_pool_weight;
      sum.got_remainder_slot |= own.got_remainder_slot && own.requested > 0;
    }
    // A job that stays idle counts in every partition that suits it.
    sum.allocated = std::min(sum.allocated, sum.requested);
    const accounting::GroupFigures& by_default = members_.back().run->allocator().figures()[id];
    sum.sort_key = by_default.sort_key;
    sum.place = by_default.place;
  }
}

Outcome PartitionedPool::outcome_in(PartitionId id, std::span<const Match> delivered) {
  Member& member = members_[id];
  const auto own = std::ranges::equal_range(delivered, id, {}, &Match::partition);
  return tally_partition({own.begin(), own.end()}, member.parts, member.run->usage_at_start(),
                         member.run->allocator().figures());
}

void PartitionedPool::add_to(Outcome& outcome) {
  for (const Member& member : members_) {
    const Partition& partition = member.part.partition;
    Outcome own = outcome_in(member.part.id, outcome.matches);
    outcome.partitions.push_back({partition.name, member.parts.table.totals().slots,
                                  own_weight_text(partition), std::move(own.groups)});
    const std::string prefix = ascii::lower(partition.name) + accounting::kPartitionMark;
    for (accounting::Holding& holding : own.holdings) {
      if (holding.amount <= 0) continue;
      holding.resource.insert(0, prefix);
      outcome.holdings.push_back(std::move(holding));
    }
  }
}

}  // namespace parley::cycle
