#include "negotiator/match/index/part_finder.hpp"

#include <algorithm>

namespace parley::match {
namespace {

/// The claimed rows that the job may preempt, whoever holds them.
Mask preemptible(const SegmentPlan& plan, std::uint32_t block, Mask rows, const SlotQuery& request) {
  const Mask preferred = plan.prefers_job->passing(block, rows, *request.ad);
  if (request.by_rank_only) return preferred;
  const Mask narrowed = plan.may_preempt->narrow(block, rows & ~preferred);
  if (narrowed == 0) return preferred;
  return preferred | plan.accepts_job->passing(block, plan.may_preempt->decide(block, narrowed, *request.ad),
                                               *request.ad);
}

}  // namespace

PartFinder::PartFinder(const Rows& rows, const SlotParts& parts)
    : rows_{rows},
      part_of_(rows.blocks().size() * kBlockRows),
      of_block_(rows.blocks().size()),
      of_part_(PartSet{}.size()) {
  for (std::uint32_t block = 0; block < of_block_.size(); ++block) {
    for_each_row(block, rows.blocks()[block].alive, [&](Row row) {
      const std::uint8_t part = part_of_[row] = parts.part_of[rows.slot_id(row)];
      if (!of_block_[block][part]) of_part_[part].push_back({block, 0});
      of_block_[block].set(part);
      of_part_[part].back().rows |= bit_of(row);
    });
  }
}

std::optional<PartSet> PartFinder::find(const RequestClass& request_class, const SlotQuery& request) const {
  if (request_class.over_budget) return PartSet{};
  const auto has_claims = [](const SegmentPlan& plan) { return plan.prefers_job != nullptr; };
  if (request_class.uses_match_evaluator || std::ranges::any_of(request_class.segments, has_claims))
    return std::nullopt;
  request_class.catch_up();
  PartSet found;
  for (std::uint32_t block = 0; block < of_block_.size(); ++block) {
    const SegmentPlan& plan = request_class.segments[rows_.blocks()[block].segment];
    if (!plan.excluded && (of_block_[block] & ~found).any()) find_in(block, plan, request, found);
  }
  return found;
}

bool PartFinder::may_find_in(std::uint8_t part, const RequestClass& request_class,
                             const SlotQuery& request) const {
  return std::ranges::any_of(of_part_[part], [&](const SomeRows& some) {
    const Rows::Block& block = rows_.blocks()[some.block];
    Mask rows = some.rows & block.alive;
    const SegmentPlan& plan = request_class.segments[block.segment];
    if (rows == 0 || plan.excluded) return false;
    if (plan.handling != Handling::indexed) return true;
    if (plan.prefers_job != nullptr) {
      rows = preemptible(plan, some.block, rows, request);
    } else if (request.by_rank_only) {
      return false;
    }
    if (rows != 0) rows = plan.requirements->narrow(some.block, rows);
    return rows != 0 &&
           plan.requirements->decide(some.block, rows, plan.family->job_as_carved(*request.ad)) != 0;
  });
}

void PartFinder::find_in(std::uint32_t block, const SegmentPlan& plan, const SlotQuery& request,
                         PartSet& found) const {
  Mask rows = plan.requirements->narrow(block, rows_.blocks()[block].alive);
  if (request.schedd)
    rows = rows_where(block, rows, [&](Row row) { return request.may_have(rows_.slot(row)); });
  const auto prove = [&](Mask some) {
    if (some == 0) return;
    for_each_row(block, plan.requirements->decide(block, some, plan.family->job_as_carved(*request.ad)),
                 [&](Row row) { found.set(part_of_[row]); });
  };
  // Mostly the first row of a part passes, and then its others need not be evaluated.
  PartSet tried = found;
  const Mask firsts = rows_where(block, rows, [&](Row row) {
    const bool is_first = !tried[part_of_[row]];
    tried[part_of_[row]] = true;
    return is_first;
  });
  prove(firsts);
  if (tried != found)
    prove(rows_where(block, rows & ~firsts, [&](Row row) { return !found[part_of_[row]]; }));
}

}  // namespace parley::match
