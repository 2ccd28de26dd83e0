#include "negotiator/cycle/partitions/shared_lookout.hpp"

#include <algorithm>

#include "negotiator/cycle/model/attributes_used.hpp"

namespace parley::cycle {
namespace {

/// With fewer, its index would cost more than it spares.
constexpr std::size_t kLeastPartitions = 3;

bool can_be_covered(const CycleParts& partition, const CycleSettings& pool) {
  const CycleSettings& own = partition.inputs.settings;
  const bool preempts_as_pool = own.rules.may_preempt == pool.rules.may_preempt &&
                                !own.preempt_through_parents && !own.needs.preemption_stage;
  return !partition.slots.all().empty() && partition.slots.ranked_without_grants().empty() &&
         (!own.consider_preemption || preempts_as_pool);
}

bool is_same_in_all_partitions(const classad::Name& added) {
  using Added = AddedToRequest;
  return std::ranges::any_of(std::array{Added::priority, Added::old_priority, Added::group},
                             [&](Added::Position position) { return kAddedToRequests[position] == added; });
}

}  // namespace

SharedLookout::SharedLookout(CycleParts& whole, match::MatcherFactory make_matcher)
    : whole_{whole}, rules_{whole.inputs.settings.rules}, first_slot_(whole.partitions.size()) {
  const CycleSettings& settings = whole.inputs.settings;
  for (const CycleParts* partition : whole.partitions) {
    if (can_be_covered(*partition, settings))
      covered_.push_back(static_cast<std::uint8_t>(partition->inputs.part->id));
  }
  if (covered_.size() < kLeastPartitions) return;
  for (const std::uint8_t id : covered_) add_slots_of(*whole.partitions[id]);

  // Without ranks the index keeps the slots in their order, so that those of a partition share its blocks.
  static const classad::Literal no_rank{classad::Value::integer(0)};
  match::Rules& rules = rules_.front();
  rules.pre_job_rank = rules.post_job_rank = rules.preemption_rank = &no_rank;
  dependencies_.emplace(slots_).add_job_layouts_of(whole.demand.dependencies());
  autoclusters_.emplace(slots_, rules_, RequestAd::added_layout(settings.groups), match::Mentions{},
                        *dependencies_);
  by_pools_autocluster_.resize(whole.demand.autoclusters().size());
  const match::MatcherInputs of_pool = whole.matcher_inputs({});
  matcher_ = make_matcher({{slots_.data(), slots_.size()},
                           rules,
                           *dependencies_,
                           *autoclusters_,
                           whole.evaluator,
                           of_pool.environment,
                           of_pool.threads});
}

// A copy's ad is the slot's own, so it shows what is carved.
void SharedLookout::add_slots_of(CycleParts& partition) {
  const PartitionId id = partition.inputs.part->id;
  first_slot_[id] = slots_.size();
  parts_.all.set(id);
  for (const match::Slot& slot : partition.slots.all()) {
    parts_.part_of.push_back(static_cast<std::uint8_t>(id));
    slots_.push_back({.ad = slot.ad,
                      .source = slot.source,
                      .occupant = slot.occupant != match::kNobody ? partition.usage[slot.occupant].id_in_pool
                                                                  : match::kNobody,
                      .weight = slot.weight,
                      .claims = slot.claims,
                      .resources = slot.resources,
                      .carved = slot.carved,
                      .left = slot.left});
  }
  partition.placer.set_lookout(*this);
}

void SharedLookout::slot_changed(PartitionId partition, SlotId slot) {
  const match::Slot& original = whole_.partitions[partition]->slots[slot];
  const SlotId copy{first_slot_[partition] + slot.value()};
  slots_[copy].claims = original.claims;
  slots_[copy].left = original.left;
  matcher_->slot_changed(copy);
}

bool SharedLookout::sees_hope(PartitionId partition, const CurrentJob& job, bool by_rank_only) {
  const auto id = static_cast<std::uint8_t>(partition);
  const SubmitterId submitter = whole_.partitions[partition]->usage[job.submitter()].id_in_pool;
  return !hopeless_among({&id, 1}, job, submitter, by_rank_only)[partition];
}

match::PartSet SharedLookout::hopeless_for(const IdleQueue& queue, const JobBatch& batch) {
  if (!matcher_) return {};
  return hopeless_among(covered_, whole_.placer.job_of(queue, batch), queue.submitter, false);
}

match::PartSet SharedLookout::hopeless_among(std::span<const std::uint8_t> partitions, const CurrentJob& job,
                                             SubmitterId submitter, bool by_rank_only) {
  const auto autocluster = autocluster_of(job);
  if (!autocluster) return {};
  const auto ask = [&] {
    return matcher_->parts_hopeful({&job.ad(), *autocluster, submitter, by_rank_only}, parts_, partitions);
  };
  return parts_.all & ~whole_.allowances.search(whole_.evaluator, job.position, ask, parts_.all);
}

std::optional<match::AutoclusterId> SharedLookout::autocluster_of(const CurrentJob& job) {
  if (job.batch.autocluster >= by_pools_autocluster_.size()) return std::nullopt;
  std::optional<match::AutoclusterId>& known = by_pools_autocluster_[job.batch.autocluster];
  if (!known) known = autoclusters_->of(job.queue.first_of(job.batch).ad);
  const match::Autocluster& found = (*autoclusters_)[*known];
  const bool is_alike_everywhere = !found.reads_usage && !found.has_computed_names &&
                                   std::ranges::all_of(found.added_names, is_same_in_all_partitions);
  return is_alike_everywhere ? known : std::nullopt;
}

}  // namespace parley::cycle
