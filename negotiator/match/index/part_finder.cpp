#include "negotiator/match/index/part_finder.hpp"

#include <algorithm>

namespace parley::match {

PartFinder::PartFinder(const Rows& rows, const SlotParts& parts)
    : rows_{rows}, part_of_(rows.blocks().size() * kBlockRows), of_block_(rows.blocks().size()) {
  for (std::uint32_t block = 0; block < of_block_.size(); ++block) {
    for_each_row(block, rows.blocks()[block].alive,
                 [&](Row row) { of_block_[block].set(part_of_[row] = parts.part_of[rows.slot_id(row)]); });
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
