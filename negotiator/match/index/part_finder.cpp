#include "negotiator/match/index/part_finder.hpp"

#include <algorithm>

namespace parley::match {
namespace {

/// A job that suits every part has mostly shown that by then.
constexpr std::uint32_t kBlocksBeforeSamples = 1;
/// With more, judging the samples would spare too little.
constexpr std::size_t kSamplesPerBlock = 8;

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
      of_segment_(rows.segments().size()),
      of_part_(PartSet{}.size()) {
  for (std::uint32_t block = 0; block < of_block_.size(); ++block) {
    for_each_row(block, rows.blocks()[block].alive, [&](Row row) {
      const std::uint8_t part = part_of_[row] = parts.part_of[rows.slot_id(row)];
      if (!of_block_[block][part]) of_part_[part].push_back({block, 0});
      of_block_[block].set(part);
      of_part_[part].back().rows |= bit_of(row);
    });
    of_segment_[rows.blocks()[block].segment] |= of_block_[block];
  }
}

std::optional<PartSet> PartFinder::find(const RequestClass& request_class, const SlotQuery& request) {
  if (request_class.over_budget) return PartSet{};
  const auto has_claims = [](const SegmentPlan& plan) { return plan.prefers_job != nullptr; };
  if (request_class.uses_match_evaluator || std::ranges::any_of(request_class.segments, has_claims))
    return std::nullopt;
  request_class.catch_up();
  PartSet found;
  for (std::uint32_t segment = 0; segment < of_segment_.size(); ++segment) {
    const SegmentPlan& plan = request_class.segments[segment];
    if (plan.excluded) continue;
    PartSet sought = of_segment_[segment] & ~found;
    const BlockRange blocks = rows_.segments()[segment].blocks;
    for (std::uint32_t block = blocks.begin; block < blocks.end && sought.any(); ++block) {
      if (block == blocks.begin + kBlocksBeforeSamples) rule_out(segment, plan, request, sought);
      if ((of_block_[block] & sought).none()) continue;
      found |= find_in(block, plan, request, sought);
      sought &= ~found;
    }
  }
  return found;
}

void PartFinder::rule_out(std::uint32_t segment, const SegmentPlan& plan, const SlotQuery& request,
                          PartSet& sought) {
  const Ad job = plan.family->job_as_carved(*request.ad);
  for (ClauseBinding* clause : plan.requirements->clauses) {
    if (clause->changes() || clause->signatures() == nullptr || !clause->signatures()->gives_codes())
      continue;
    const auto [known, is_new] = samples_.try_emplace({segment, clause->signatures()});
    if (is_new) known->second = samples_of(segment, *clause->signatures());
    const auto passes = [&](Row row) { return clause->passing(block_of(row), bit_of(row), job) != 0; };
    for (const auto& [part, rows] : known->second) {
      if (sought[part] && std::ranges::none_of(rows, passes)) sought.reset(part);
    }
  }
}

PartFinder::Samples PartFinder::samples_of(std::uint32_t segment, SignatureColumn& signatures) const {
  std::map<std::uint8_t, std::vector<Row>> of_part;
  std::vector<PartSet> seen;  // By signature.
  const BlockRange blocks = rows_.segments()[segment].blocks;
  std::size_t room = std::size_t{blocks.end - blocks.begin} * kSamplesPerBlock;
  for (std::uint32_t block = blocks.begin; block < blocks.end && room > 0; ++block) {
    for_each_row(block, rows_.blocks()[block].alive, [&](Row row) {
      const SignatureColumn::Code code = signatures.code(row);
      if (code == SignatureColumn::kNone) room = 0;
      if (code >= seen.size()) seen.resize(code + 1U);
      if (room == 0 || seen[code][part_of_[row]]) return;
      seen[code].set(part_of_[row]);
      of_part[part_of_[row]].push_back(row);
      --room;
    });
  }
  return room > 0 ? Samples{of_part.begin(), of_part.end()} : Samples{};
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

PartSet PartFinder::find_in(std::uint32_t block, const SegmentPlan& plan, const SlotQuery& request,
                            const PartSet& sought) const {
  Mask rows = plan.requirements->narrow(block, rows_.blocks()[block].alive);
  rows = rows_where(block, rows, [&](Row row) {
    return sought[part_of_[row]] && (!request.schedd || request.may_have(rows_.slot(row)));
  });
  PartSet found;
  const auto prove = [&](Mask some) {
    if (some == 0) return;
    for_each_row(block, plan.requirements->decide(block, some, plan.family->job_as_carved(*request.ad)),
                 [&](Row row) { found.set(part_of_[row]); });
  };
  // Mostly the first row of a part passes, and then its others need not be evaluated.
  PartSet tried;
  const Mask firsts = rows_where(block, rows, [&](Row row) {
    const bool is_first = !tried[part_of_[row]];
    tried[part_of_[row]] = true;
    return is_first;
  });
  prove(firsts);
  if (tried != found)
    prove(rows_where(block, rows & ~firsts, [&](Row row) { return !found[part_of_[row]]; }));
  return found;
}

}  // namespace parley::match
