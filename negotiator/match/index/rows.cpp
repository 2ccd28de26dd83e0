#include "negotiator/match/index/rows.hpp"

#include <algorithm>
#include <limits>
#include <optional>
#include <tuple>

#include "negotiator/match/parallel.hpp"

namespace parley::match {

Rows::Rows(const MatcherInputs& inputs, const Shapes& shapes)
    : inputs_{inputs}, shapes_{shapes}, row_of_(inputs.slots.size(), kNoRow) {
  // The pool's ranks are evaluated without a job, and negated so that the best sort first.
  using SortKey = std::tuple<float, float, float, SlotId>;
  IndexedVector<SlotId, std::optional<SortKey>> keys(inputs.slots.size());
  in_parallel(keys.size(), inputs.threads, [&](std::size_t begin, std::size_t end) {
    classad::Evaluator evaluator{inputs.environment};
    for (const SlotId id : indexes<SlotId>(begin, end)) {
      const SlotShape& shape = shapes.shapes()[shapes.shape_of(id)];
      const auto negated = [&](const Formula* rank) {
        return rank != nullptr ? -as_pool_rank(evaluator.evaluate(*rank->expr, inputs.slots[id].ad)) : 0;
      };
      if (can_match(id, evaluator))
        keys[id] = {negated(shape.pre_job_rank), negated(shape.post_job_rank), negated(shape.preemption_rank),
                    id};
    }
  });

  std::vector<std::vector<SortKey>> members(shapes.shapes().size());
  for (const auto& key : keys) {
    if (key) members[shapes.shape_of(std::get<SlotId>(*key))].push_back(*key);
  }
  for (std::size_t shape = 0; shape < members.size(); ++shape) {
    if (members[shape].empty()) continue;
    std::ranges::sort(members[shape]);
    std::vector<SlotId> sorted(members[shape].size());
    std::ranges::transform(members[shape], sorted.begin(),
                           [](const SortKey& key) { return std::get<SlotId>(key); });
    add_segment(shapes.shapes()[shape], sorted);
  }
  carved_at_.resize(size());
}

bool Rows::can_match(SlotId id, classad::Evaluator& evaluator) const {
  const Slot& slot = inputs_.slots[id];
  return slot.claims > 0 && std::ranges::all_of(shapes_.slot_only_clauses(id), [&](const Formula* clause) {
           return evaluator.evaluate(*clause->expr, slot.ad).holds();
         });
}

void Rows::add_segment(const SlotShape& shape, std::span<const SlotId> members) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  Segment segment{&shape, {.begin = static_cast<std::uint32_t>(blocks_.size())}, kInfinity};
  for (const SlotId id : members) {
    const Row row{size()};
    if (place_in_block(row) == 0) {
      blocks_.push_back({.segment = static_cast<std::uint32_t>(segments_.size()), .least_weight = kInfinity});
    }
    const Slot& slot = inputs_.slots[id];
    Block& block = blocks_.back();
    block.alive |= bit_of(row);
    block.first_slot = std::min(block.first_slot, id);
    block.least_weight = std::min(block.least_weight, slot.weight);
    segment.least_weight = std::min(segment.least_weight, slot.weight);
    segment.greatest_weight = std::max(segment.greatest_weight, slot.weight);
    if (shape.weight_resource) segment.weighs_as_stated &= slot.weight == slot.left[*shape.weight_resource];
    row_of_[id] = row;
    slot_ids_.push_back(id);
    ads_.push_back(slot.ad);
    occupants_.push_back(slot.occupant);
  }
  slot_ids_.resize(blocks_.size() * kBlockRows);
  ads_.resize(size());
  occupants_.resize(size());
  segment.blocks.end = static_cast<std::uint32_t>(blocks_.size());
  segments_.push_back(segment);

  const auto extend = [&](const Formula* formula) {
    ranges_.try_emplace(formula, segment.blocks).first->second.end = segment.blocks.end;
  };
  for (const Clauses* clauses : {shape.requirements, shape.may_preempt}) {
    if (clauses != nullptr) std::ranges::for_each(*clauses, extend);
  }
  for (const Formula* each : {shape.pre_job_rank, shape.post_job_rank, shape.prefers_job, shape.accepts_job,
                              shape.preemption_rank, shape.slot_rank})
    extend(each);
}

BlockRange Rows::range_of(const Formula& formula) const {
  const auto found = ranges_.find(&formula);
  return found != ranges_.end() ? found->second : BlockRange{0, static_cast<std::uint32_t>(blocks_.size())};
}

void Rows::prefetch(std::uint32_t block, Mask rows, std::span<const Name> names) const {
  if (std::popcount(rows) < 3) return;
  for (const Name& name : names) {
    for_each_row(block, rows, [&](Row row) {
      for (const Ad* layer = &ads_[row]; layer != nullptr; layer = layer->base()) {
        const std::uint32_t position = layer->layout().position(name);
        if (position == classad::Layout::kAbsent) continue;
        // This is a real load, because GCC drops a loop that only calls __builtin_prefetch.
        [[maybe_unused]] const volatile classad::Kind loaded = layer->stored_at(position).kind;
        break;
      }
    });
  }
}

void Rows::slot_changed(SlotId slot) {
  const Row row = row_of_[slot];
  if (row == kNoRow) return;
  Block& block = blocks_[block_of(row)];
  changes_.push_back(row);
  if (can_match(slot, inputs_.evaluator)) {
    carvings_.push_back(row);
    block.carved_at = carved_at_[row] = static_cast<std::uint32_t>(carvings_.size());
  } else {
    block.alive &= ~bit_of(row);
  }
}

}  // namespace parley::match
