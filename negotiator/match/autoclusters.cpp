#include "negotiator/match/autoclusters.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>

#include "negotiator/ads/attributes.hpp"

namespace parley::match {

Autoclusters::Autoclusters(std::span<const Slot> slots, const Rules& rules, const classad::Layout& added,
                           const Mentions& extra, Dependencies& dependencies)
    : dependencies_{&dependencies}, added_{&added} {
  const auto add = [&](const Expr* expr) {
    const Mentions& mentions = dependencies.mentions(*expr);
    roots_.names.insert(roots_.names.end(), mentions.names.begin(), mentions.names.end());
    roots_.traits |= mentions.traits;
  };
  for (const Expr* expr : {rules.requirements, rules.pre_job_rank, rules.post_job_rank}) add(expr);
  if (std::ranges::any_of(
          slots, [](const Slot& slot) { return slot.occupant != kNobody || !slot.children.empty(); })) {
    for (const Expr* expr : {rules.prefers_job, rules.may_preempt, rules.preemption_rank}) add(expr);
  }
  for (const Name& name : {attr::kRequirements, attr::kRank, attr::kConcurrencyLimits}) {
    roots_.names.push_back({name, Where::other});
  }
  for (const Mention& mention : extra.names) roots_.names.push_back({mention.name, Where::other});
  roots_.traits |= extra.traits;
  boost::unordered_flat_set<const Resources*> seen;
  for (const Slot& slot : slots) {
    if (!slot.carved || !seen.insert(slot.resources).second) continue;
    for (const Resource& resource : slot.resources->list) {
      roots_.names.push_back({resource.consumption, Where::own});
      roots_.names.push_back({resource.request, Where::other});
    }
  }
  // What the slots reach is the same for every job, so follow it once.
  const Reach from_slots = dependencies.reach(roots_, Side::slot, nullptr);
  roots_ = {.names = {}, .traits = from_slots.traits};
  for (const auto& [name, definition] : from_slots.job_attributes)
    roots_.names.push_back({name, Where::other});
}

AutoclusterId Autoclusters::of(const Ad& job) {
  assert(job.base() == nullptr);
  assert(dependencies_->knows_job_layout(job.layout()));
  if (like_previous(job)) return *previous_id_;

  Reach reach = dependencies_->reach(roots_, Side::slot, &job);
  reach.traits.whole_ad |= hides_keyword(job);
  Key key;
  append_definitions(key, reach, job, dictionary_);
  const auto [entry, fresh] = ids_.try_emplace(std::move(key), clusters_.size());
  if (fresh) {
    Autocluster& cluster = clusters_.emplace_back();
    cluster.has_computed_names = reach.traits.computed_names;
    cluster.reads_usage = reach.traits.usage;
    std::ranges::copy_if(added_->names(), std::back_inserter(cluster.added_names), [&](const Name& added) {
      return reach.traits.whole_ad ||
             std::ranges::count(reach.job_attributes, added, &std::pair<Name, const Expr*>::first) != 0;
    });
  }

  previous_ = job;
  previous_id_ = entry->second;
  previous_positions_.resize(reach.traits.whole_ad ? job.layout().names().size() : 0);
  std::iota(previous_positions_.begin(), previous_positions_.end(), 0);
  for (const auto& [name, definition] : reach.job_attributes) {
    if (definition != nullptr) previous_positions_.push_back(job.layout().position(name));
  }
  return entry->second;
}

bool Autoclusters::like_previous(const Ad& job) const {
  return previous_id_ && &job.layout() == &previous_.layout() &&
         std::ranges::all_of(previous_positions_, [&](std::uint32_t position) {
           return &job.stored_at(position) == &previous_.stored_at(position);
         });
}

void append_definitions(Key& key, const Reach& reach, const Ad& job, Dictionary& dictionary) {
  const auto append = [&](const Name& name, const Expr* definition) {
    dictionary.append(key, name);
    dictionary.append(key, definition);
  };
  for (const auto& [name, definition] : reach.job_attributes) {
    if (definition != nullptr) append(name, definition);
  }
  for (const Ad* layer = &job; reach.traits.whole_ad && layer != nullptr; layer = layer->base()) {
    const auto names = layer->layout().names();
    for (std::size_t i = 0; i < names.size(); ++i) append(names[i], &layer->at(i));
  }
}

}  // namespace parley::match
