#include "negotiator/match/index/best_cases.hpp"

#include <algorithm>
#include <limits>

#include "negotiator/match/preemption.hpp"

namespace parley::match {
namespace {

bool has_at_least(const Amounts& have, const Amounts& want) {
  return std::ranges::equal(have, want, std::greater_equal{});
}

}  // namespace

std::shared_ptr<const Verdicts> AllChildren::preemptible_by(const SlotQuery& request, std::size_t matches) {
  if (!may_preempt_) {
    std::vector<Ad> ads;
    first_.clear();
    for (const Slot& slot : inputs_.slots) {
      first_.push_back(static_cast<std::uint32_t>(ads.size()));
      for (const Child& child : slot.children) ads.push_back(child.ad);
    }
    may_preempt_ = make_claim_condition(*inputs_.rules.may_preempt, ads, inputs_);
  }
  return may_preempt_->of(*request.ad, request.submitter, matches);
}

BestCase::BestCase(Spec spec, const AllChildren& children, CacheContext& context,
                   MatchEvaluator& match_evaluator)
    : spec_{std::move(spec)},
      children_{children},
      context_{context},
      match_evaluator_{match_evaluator},
      cursor_{context},
      blocks_(spec_.segment->blocks.end - spec_.segment->blocks.begin) {
  context.cached_bytes += sizeof *this + (blocks_.size() * sizeof(Block));
}

void BestCase::catch_up() {
  const BlockRange range = spec_.segment->blocks;
  const auto forget = [&](Row row) {
    if (block_of(row) >= range.begin && block_of(row) < range.end)
      blocks_[block_of(row) - range.begin].stale |= bit_of(row);
  };
  cursor_.catch_up(forget, [&] {
    for (Block& block : blocks_) block.stale = ~Mask{0};
  });
}

Mask BestCase::possible(std::uint32_t block, const Ad& job) {
  Block& known = blocks_[block - spec_.segment->blocks.begin];
  if (known.stale == 0) return known.possible;
  const Mask found = rows_where(block, known.stale & context_.rows.blocks()[block].alive, [&](Row row) {
    const auto score = work_out(row, job);
    if (!score) return false;
    if (known.scores.empty()) context_.cached_bytes += kBlockRows * sizeof(Score);
    known.scores.resize(kBlockRows);
    known.scores[place_in_block(row)] = *score;
    return true;
  });
  known.possible = (known.possible & ~std::exchange(known.stale, 0)) | found;
  if (known.possible != 0) known.leader = best_of(block, known.possible);
  return known.possible;
}

Row BestCase::leader(std::uint32_t block, Mask rows) const {
  const Row of_all = block_at(block).leader;
  return (rows & bit_of(of_all)) != 0 ? of_all : best_of(block, rows);
}

Row BestCase::best_of(std::uint32_t block, Mask rows) const {
  Row best = first_row(block, rows);
  for_each_row(block, rows, [&](Row row) {
    if (of(best) < of(row)) best = row;
  });
  return best;
}

// A job takes the slot as it is, or with the fewest children that make it fit. Any step that has the least
// room of the bracket can be that one, up to the first at which every job is sure to fit.
std::optional<Score> BestCase::work_out(Row row, const Ad& job) {
  const Slot& slot = context_.rows.slot(row);
  const SlotId id = context_.rows.slot_id(row);
  std::optional<Score> best;
  const auto consider = [&](Score score, MatchKind kind) {
    score.kind = kind;
    score.earliness = earliness_of(id);
    if (kind == MatchKind::idle) score.preemption = 0;
    if (!best || *best < score) best = score;
  };
  const auto surely_fits = [&](const Amounts& left) {
    return spec_.room_suffices && has_at_least(left, spec_.needs.high);
  };

  if (spec_.kinds.idle && has_at_least(slot.left, spec_.needs.low))
    consider(ranks_of(row, slot.left, true, job), MatchKind::idle);
  // Where a slot lacks a resource, `left` says 0, which its ad shows only if it is carved.
  if (slot.carved && surely_fits(slot.left)) return best;
  take_children(
      slot, spec_.submitter, spec_.slot_rank->of(row, job),
      [&](ChildIndex child) {
        return spec_.may_preempt && spec_.may_preempt->holds(children_.place_of(id, child));
      },
      [&](ChildIndex /*victim*/, const Amounts& left, MatchKind kind) {
        if (has_at_least(left, spec_.needs.low)) consider(ranks_of(row, left, false, job), kind);
        return surely_fits(left);
      });
  return best;
}

Score BestCase::ranks_of(Row row, const Amounts& left, bool as_it_is, const Ad& job) {
  EnlargedRanks::key_type key{row, as_it_is, left};
  if (const auto known = spec_.ranks->find(key); known != spec_.ranks->end()) return known->second;
  const Score score = match_evaluator_.ranks(context_.rows.slot(row), as_it_is ? nullptr : &left, job);
  context_.cached_bytes += sizeof(EnlargedRanks::value_type);
  return spec_.ranks->emplace(std::move(key), score).first->second;
}

BestCase& BestCases::of(const Segment& segment, const SegmentPlan& plan, WantedKinds kinds,
                        const SlotQuery& request) {
  key_.assign({address(plan.pre_job_rank), address(plan.family->job_rank), address(plan.post_job_rank),
               address(plan.room->preemption_rank)});
  std::unique_ptr<EnlargedRanks>& ranks = ranks_[key_];
  if (!ranks) ranks = std::make_unique<EnlargedRanks>();

  BestCase::Spec spec{.segment = &segment,
                      .kinds = kinds,
                      .needs = Bracket::around(plan.room->needs, plenty_in(segment)),
                      .room_suffices = plan.room->suffices,
                      .slot_rank = plan.room->slot_rank,
                      .may_preempt = nullptr,
                      .submitter = kNobody,
                      .ranks = ranks.get()};
  if (kinds.priority) spec.may_preempt = children_.preemptible_by(request, context_.rows.changes().size());
  const bool any_by_priority = spec.may_preempt && spec.may_preempt->any();
  if (any_by_priority) spec.submitter = request.submitter;

  key_.assign({address(&segment), kinds.idle ? 1U : 0U, spec.room_suffices ? 1U : 0U, address(spec.slot_rank),
               any_by_priority ? spec.may_preempt->number : 0, spec.submitter, address(spec.ranks)});
  spec.needs.append_to(key_);
  std::unique_ptr<BestCase>& known = known_[key_];
  if (!known) known = std::make_unique<BestCase>(std::move(spec), children_, context_, match_evaluator_);
  return *known;
}

const Amounts& BestCases::plenty_in(const Segment& segment) {
  const auto [entry, fresh] = plenty_.try_emplace(&segment, segment.shape->resources->list.size(),
                                                  std::numeric_limits<double>::infinity());
  Amounts& least = entry->second;
  for (std::uint32_t block = segment.blocks.begin; fresh && block < segment.blocks.end; ++block) {
    for_each_row(block, context_.rows.blocks()[block].alive, [&](Row row) {
      std::ranges::transform(least, context_.rows.slot(row).left, least.begin(), std::ranges::min);
    });
  }
  return least;
}

}  // namespace parley::match
