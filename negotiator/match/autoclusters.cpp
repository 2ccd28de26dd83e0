#include "negotiator/match/autoclusters.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>
#include <utility>

#include "negotiator/ads/attributes.hpp"

namespace parley::match {

Autoclusters::Autoclusters(std::span<const Slot> slots, std::span<const Rules> all_rules,
                           const classad::Layout& added, const Mentions& extra, Dependencies& dependencies,
                           const std::optional<classad::Environment>& environment)
    : dependencies_{&dependencies}, added_{&added} {
  // No submitter is charged for excerpts, so they must be cheap.
  constexpr std::uint64_t kStepsOfExcerpt = 200;
  if (environment) evaluator_.emplace(*environment).limit_steps(kStepsOfExcerpt);

  boost::unordered_flat_set<const Expr*> added_exprs;
  const auto add = [&](const Expr* expr) {
    if (!added_exprs.insert(expr).second) return;
    const Mentions& mentions = dependencies.mentions(*expr);
    roots_.names.insert(roots_.names.end(), mentions.names.begin(), mentions.names.end());
    roots_.traits |= mentions.traits;
  };
  const bool any_claim = std::ranges::any_of(
      slots, [](const Slot& slot) { return slot.occupant != kNobody || !slot.children.empty(); });
  for (const Rules& rules : all_rules) {
    for (const Expr* expr : {rules.requirements, rules.pre_job_rank, rules.post_job_rank}) add(expr);
    if (!any_claim) continue;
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
  direct_ = std::exchange(roots_, {.names = {}, .traits = from_slots.traits});
  for (const auto& [name, definition] : from_slots.job_attributes)
    roots_.names.push_back({name, Where::other});
}

Autoclusters::Sorted Autoclusters::sort(const Ad& job) {
  assert(job.base() == nullptr);
  assert(dependencies_->knows_job_layout(job.layout()));
  const bool has_same_names = previous_ && &job.layout() == &previous_->ad.layout();
  if (has_same_names && (is_same_variant(job) || join_previous(job))) return previous_->sorted;
  if (has_same_names && differs_in_constants(job)) {
    sort_like_previous(job);
  } else {
    sort_afresh(job);
  }
  return previous_->sorted;
}

bool Autoclusters::is_same_variant(const Ad& job) const {
  return std::ranges::all_of(previous_->positions, [&](std::uint32_t position) {
    return &job.stored_at(position) == &previous_->ad.stored_at(position);
  });
}

bool Autoclusters::join_previous(const Ad& job) {
  if (!evaluator_ || previous_->reach.traits.whole_ad) return false;
  Previous& previous = *previous_;
  for (std::size_t i = 0; i < previous.positions.size(); ++i) {
    const std::uint32_t position = previous.positions[i];
    if (&job.stored_at(position) == &previous.ad.stored_at(position)) continue;
    if (!differs_unseen(job, position)) return false;
    rekey(i, job);
  }
  const Sorted joined{previous.sorted.autocluster, static_cast<VariantId>(ids_.size())};
  previous.sorted = ids_.try_emplace(key_, joined).first->second;
  previous.ad = job;
  return true;
}

// Replaces one definition in the previous job's key, where each follows one word for its name.
void Autoclusters::rekey(std::size_t place, const Ad& job) {
  scratch_.clear();
  dictionary_.append(scratch_, &job.at(previous_->positions[place]));
  std::ranges::copy(scratch_, &key_[(place * (scratch_.size() + 1)) + 1]);
}

bool Autoclusters::differs_in_constants(const Ad& job) const {
  const Ad& other = previous_->ad;
  return !previous_->reach.traits.whole_ad &&
         std::ranges::all_of(previous_->positions, [&](std::uint32_t position) {
           return &job.stored_at(position) == &other.stored_at(position) ||
                  (job.at(position).constant && other.at(position).constant);
         });
}

// A constant leads to no other attribute, so matching reads the same ones of both jobs.
void Autoclusters::sort_like_previous(const Ad& job) {
  Previous& previous = *previous_;
  for (std::size_t i = 0; i < previous.positions.size(); ++i) {
    if (&job.stored_at(previous.positions[i]) != &previous.ad.stored_at(previous.positions[i])) rekey(i, job);
  }
  const auto [entry, fresh] = ids_.try_emplace(key_, next_ids());
  if (fresh) clusters_.push_back(clusters_[previous.sorted.autocluster]);
  previous.sorted = entry->second;
  previous.ad = job;
}

Autoclusters::Sorted Autoclusters::next_ids() const {
  return {static_cast<AutoclusterId>(clusters_.size()), static_cast<VariantId>(ids_.size())};
}

bool Autoclusters::differs_unseen(const Ad& job, std::uint32_t position) {
  const Ad& other = previous_->ad;
  if (job.at(position).kind != classad::Kind::literal || other.at(position).kind != classad::Kind::literal)
    return false;
  const std::optional<Excerpts>& excerpts = excerpts_at(position);
  return excerpts && std::ranges::all_of(*excerpts, [&](const Expr* excerpt) {
           scratch_.clear();
           for (const Ad* each : {&job, &other}) {
             const Value value = evaluator_->evaluate(*excerpt, *each, each);
             if (evaluator_->limit_hit() != classad::Limit::none) return false;
             dictionary_.append(scratch_, value);
           }
           const std::size_t half = scratch_.size() / 2;
           return std::ranges::equal(std::span{scratch_}.first(half), std::span{scratch_}.last(half));
         });
}

const std::optional<Excerpts>& Autoclusters::excerpts_at(std::uint32_t position) {
  const Ad& job = previous_->ad;
  scratch_.assign({address(&job.layout()), position});
  for (const std::uint32_t each : previous_->positions) {
    if (const Expr& definition = job.at(each); !definition.constant)
      scratch_.insert(scratch_.end(), {each, address(&definition)});
  }
  if (const auto known = excerpts_.find(scratch_); known != excerpts_.end()) return known->second;
  return excerpts_[scratch_] =
             excerpts_of(job.layout().names()[position], job, direct_, previous_->reach, *dependencies_);
}

void Autoclusters::sort_afresh(const Ad& job) {
  previous_.reset();
  Reach reach = dependencies_->reach(roots_, Side::slot, &job);
  reach.traits.whole_ad |= hides_keyword(job);
  key_.clear();
  append_definitions(key_, reach, job, dictionary_);
  const auto [entry, fresh] = ids_.try_emplace(key_, next_ids());
  if (fresh) {
    Autocluster& cluster = clusters_.emplace_back();
    cluster.has_computed_names = reach.traits.computed_names;
    cluster.reads_usage = reach.traits.usage;
    std::ranges::copy_if(added_->names(), std::back_inserter(cluster.added_names), [&](const Name& added) {
      return reach.traits.whole_ad ||
             std::ranges::count(reach.job_attributes, added, &std::pair<Name, const Expr*>::first) != 0;
    });
  }

  std::vector<std::uint32_t> positions(reach.traits.whole_ad ? job.layout().names().size() : 0);
  std::iota(positions.begin(), positions.end(), 0);
  positions.reserve(positions.size() + reach.job_attributes.size());
  for (const auto& [name, definition] : reach.job_attributes) {
    if (definition != nullptr) positions.push_back(job.layout().position(name));
  }
  previous_ = {job, entry->second, std::move(reach), std::move(positions)};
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
