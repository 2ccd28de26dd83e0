#include "negotiator/match/index/search.hpp"

#include <algorithm>
#include <cassert>
#include <limits>

#include "negotiator/match/preemption.hpp"

namespace parley::match {
namespace {

constexpr double kUnbounded = std::numeric_limits<double>::infinity();
constexpr float kAnyRank = std::numeric_limits<float>::infinity();

constexpr std::uint32_t kStretchBlocks = 16;
constexpr unsigned kPatience = 16;

constexpr auto kByScore = [](const auto& a, const auto& b) { return a.score < b.score; };

bool is_occupied(const SegmentPlan& plan) {
  return plan.preemption_rank != nullptr;
}

// Claimed slots mostly tie in the ranks before these, and a search would have to score them all.
void bound_preemption(Score& score, Mask may_prefer_job, double preemption_rank) {
  score.kind = may_prefer_job != 0 ? MatchKind::rank : MatchKind::priority;
  score.preemption = static_cast<float>(preemption_rank);
}

}  // namespace

Search::Search(const Shared& shared, RequestClass& request_class, WantedKinds kinds)
    : rows_{shared.context.rows},
      shared_{shared},
      class_{request_class},
      kinds_{kinds},
      match_evaluator_{shared.match_evaluator},
      evaluator_{shared.context.evaluator},
      statistics_{shared.context.statistics} {}

void Search::resume(const SlotQuery& request) {
  request_ = &request;
  const bool usage_changed = class_.reads_usage && changes_seen_ != rows_.changes().size();
  changes_seen_ = rows_.changes().size();
  if (has_run_out()) return;
  const auto missed = rows_.carvings().subspan(carvings_seen_);
  if (!started_ || usage_changed) return start();
  if (missed.size() > rows_.blocks().size()) {
    ++statistics_.searches_outrun;
    return start();
  }
  for (BestCase* best_case : best_cases_) {
    if (best_case != nullptr) best_case->catch_up();
  }
  for (const Entry& entry : passed_over_) push(entry);
  passed_over_.clear();
  for (const Row row : missed) {
    // A row that was carved several times is considered once, at its last carving.
    if (rows_.carved_at(row) == ++carvings_seen_ && rows_.alive(row)) consider(block_of(row), bit_of(row));
  }
}

void Search::start() {
  started_ = true;
  carvings_seen_ = now();
  heap_.clear();
  passed_over_.clear();
  unindexed_candidates_.clear();
  for (std::size_t i = 0; i < class_.segments.size(); ++i) {
    const SegmentPlan& plan = class_.segments[i];
    if (plan.excluded || (plan.handling == Handling::indexed && !is_occupied(plan) && !kinds_.idle)) continue;
    if (plan.handling == Handling::enlarged) {
      best_cases_.resize(class_.segments.size());
      best_cases_[i] = &shared_.best_cases.of(rows_.segments()[i], plan, kinds_, *request_);
      best_cases_[i]->catch_up();
    }
    const BlockRange blocks = rows_.segments()[i].blocks;
    for (std::uint32_t first = blocks.begin; first < blocks.end; first += kStretchBlocks) {
      add_stretch(plan, {first, std::min(first + kStretchBlocks, blocks.end)});
    }
  }
  std::ranges::make_heap(heap_, kByScore);
}

void Search::add_stretch(const SegmentPlan& plan, BlockRange blocks) {
  if (plan.handling == Handling::enlarged) return add_enlarged_stretch(blocks);
  // A search by rank only usually finds nothing, and should learn that quickly.
  const bool by_rank = is_occupied(plan) && !kinds_.priority;
  const ClauseBinding* prefers_job = plan.prefers_job;
  Mask alive = 0;
  Mask may_prefer = 0;
  SlotId first_slot{UINT32_MAX};
  for (std::uint32_t block = blocks.begin; block < blocks.end; ++block) {
    const Rows::Block& each = rows_.blocks()[block];
    const Mask open = each.alive & shared_.screened.open(block);
    alive |= open;
    if (prefers_job != nullptr) may_prefer |= open & ~prefers_job->known_to_fail(block);
    first_slot = std::min(first_slot, each.first_slot);
  }
  if ((by_rank ? may_prefer : alive) == 0) return;
  Score score{kAnyRank, kUnbounded, kAnyRank, MatchKind::idle, 0, earliness_of(first_slot)};
  if (plan.handling != Handling::unindexed) {
    const Ad& job = *request_->ad;
    score.pre_job = static_cast<float>(plan.pre_job_rank->upper_bound(blocks, job));
    score.job = plan.family->job_rank->upper_bound(blocks, job);
    score.post_job = static_cast<float>(plan.post_job_rank->upper_bound(blocks, job));
    if (is_occupied(plan))
      bound_preemption(score, may_prefer, plan.preemption_rank->upper_bound(blocks, job));
  }
  heap_.push_back({score, blocks.end - blocks.begin, blocks.begin, now(), Stage::stretch});
}

void Search::add_enlarged_stretch(BlockRange blocks) {
  BestCase& best_case = best_case_of(blocks.begin);
  const Score* best = nullptr;
  for (std::uint32_t block = blocks.begin; block < blocks.end; ++block) {
    const Mask possible = best_case.possible(block, *request_->ad);
    if ((possible & shared_.screened.open(block)) == 0) continue;
    const Score& score = best_case.of(best_case.leader(block, possible));
    if (best == nullptr || *best < score) best = &score;
  }
  if (best != nullptr)
    heap_.push_back({*best, blocks.end - blocks.begin, blocks.begin, now(), Stage::stretch});
}

void Search::open_stretch(const Entry& entry) {
  const Segment& segment = rows_.segments()[rows_.blocks()[entry.block].segment];
  if (entry.block != segment.blocks.begin) ++statistics_.later_stretches_opened;
  for (std::uint32_t block = entry.block; block < entry.block + entry.rows; ++block) {
    consider(block, still_valid({entry.score, ~Mask{0}, block, entry.carvings_seen, Stage::block}));
  }
}

void Search::close() {
  if (heap_.empty() && passed_over_.empty()) {
    heap_.shrink_to_fit();
    return;
  }
  started_ = false;
  heap_ = std::vector<Entry>{};
  passed_over_ = std::vector<Entry>{};
  unindexed_candidates_.clear();
}

std::optional<Candidate> Search::best(const CandidateFilter* affordable) {
  assert(started_ && changes_seen_ == rows_.changes().size());
  while (!heap_.empty()) {
    const Entry& top = heap_.front();
    if (top.stage == Stage::stretch) {
      open_stretch(pop());
      continue;
    }
    const Mask valid = still_valid(top);
    if (valid == top.rows && top.stage == Stage::scored) return candidate(top);
    Entry entry = pop();
    if (valid == 0) continue;
    if (affordable != nullptr && unaffordable(entry, *affordable)) {
      passed_over_.push_back(entry);
    } else if (valid != entry.rows) {
      consider(entry.block, valid);
    } else {
      open_block(entry);
    }
  }
  return std::nullopt;
}

void Search::pass_over() {
  assert(!heap_.empty() && heap_.front().stage == Stage::scored);
  passed_over_.push_back(pop());
}

void Search::consider(std::uint32_t block, Mask rows) {
  const SegmentPlan& plan = plan_of(block);
  if (rows == 0 || plan.excluded) return;
  rows = narrow(plan, block, rows);
  if (request_->grantee || request_->schedd)
    rows = rows_where(block, rows, [&](Row row) { return request_->may_have(rows_.slot(row)); });
  if (rows != 0) push({upper_bound(plan, block, rows), rows, block, now(), Stage::block});
}

void Search::push(const Entry& entry) {
  heap_.push_back(entry);
  std::ranges::push_heap(heap_, kByScore);
}

Search::Entry Search::pop() {
  std::ranges::pop_heap(heap_, kByScore);
  const Entry entry = heap_.back();
  heap_.pop_back();
  return entry;
}

// Returns the entry's rows that are alive, unscreened and unchanged. For a row that was carved since the
// entry was made, resume() has made a new entry.
Mask Search::still_valid(const Entry& entry) const {
  const Rows::Block& block = rows_.blocks()[entry.block];
  const Mask alive = entry.rows & block.alive & shared_.screened.open(entry.block);
  if (block.carved_at <= entry.carvings_seen) return alive;
  return rows_where(entry.block, alive, [&](Row row) { return rows_.carved_at(row) <= entry.carvings_seen; });
}

// Drops the rows that can be ruled out without evaluating a clause.
Mask Search::narrow(const SegmentPlan& plan, std::uint32_t block, Mask rows) const {
  if (plan.handling == Handling::enlarged)
    return plan.requirements->narrow(block, rows & best_case_of(block).possible(block, *request_->ad));
  if (plan.handling != Handling::indexed) return rows;
  if (is_occupied(plan)) {
    const Mask by_priority = kinds_.priority ? rows & ~plan.accepts_job->known_to_fail(block) : 0;
    rows = (rows & ~plan.prefers_job->known_to_fail(block)) | plan.may_preempt->narrow(block, by_priority);
  } else if (!kinds_.idle) {
    return 0;
  }
  return rows != 0 ? plan.requirements->narrow(block, rows) : 0;
}

// Returns the rows that match, and adds those that would be preempted by rank to `by_rank`.
Mask Search::decide(const SegmentPlan& plan, std::uint32_t block, Mask rows, Mask& by_rank) const {
  const Ad& job = *request_->ad;
  if (is_occupied(plan)) {
    // The three conditions are evaluated a block at a time, and the rule then reads their results.
    const Mask preferred = plan.prefers_job->passing(block, rows, job);
    const Mask narrowed = plan.may_preempt->narrow(block, kinds_.priority ? rows & ~preferred : 0);
    const Mask permitted = plan.may_preempt->decide(block, narrowed, job);
    const Mask accepted = plan.accepts_job->passing(block, permitted, job);
    rows = rows_where(block, preferred | accepted, [&](Row row) {
      const auto is_in = [row](Mask set) { return [=] { return (set & bit_of(row)) != 0; }; };
      const auto kind = preemption_kind(rows_.occupant(row), request_->submitter, is_in(preferred),
                                        is_in(permitted), is_in(accepted));
      if (kind == MatchKind::rank) by_rank |= bit_of(row);
      return kind.has_value();
    });
  }
  return plan.requirements->decide(block, rows, plan.family->job_as_carved(job));
}

Score Search::upper_bound(const SegmentPlan& plan, std::uint32_t block, Mask rows) const {
  Score score{kAnyRank,        kUnbounded, kAnyRank,
              MatchKind::idle, 0,          earliness_of(rows_.blocks()[block].first_slot)};
  if (plan.handling == Handling::unindexed) return score;
  if (plan.handling == Handling::enlarged)
    return best_case_of(block).of(best_case_of(block).leader(block, rows));
  const Ad& job = *request_->ad;
  score.pre_job = static_cast<float>(plan.pre_job_rank->highest(block, rows, job));
  const Mask leading = plan.pre_job_rank->equal_to(block, rows, score.pre_job);
  score.job = plan.family->job_rank->upper_bound(block, leading, job);
  score.post_job = static_cast<float>(plan.post_job_rank->upper_bound(block, leading, job));
  if (is_occupied(plan))
    bound_preemption(score, leading & ~plan.prefers_job->known_to_fail(block),
                     plan.preemption_rank->upper_bound(block, leading, job));
  return score;
}

bool Search::unaffordable(const Entry& entry, const CandidateFilter& filter) const {
  const SegmentPlan& plan = plan_of(entry.block);
  const Rows::Block& block = rows_.blocks()[entry.block];
  if (plan.handling != Handling::indexed) return false;
  if (is_occupied(plan) && (entry.rows & ~plan.prefers_job->known_to_fail(entry.block)) != 0) return false;
  return !filter.affords(is_occupied(plan) ? MatchKind::priority : MatchKind::idle,
                         plan.costs(rows_.segments()[block.segment], block.least_weight).low);
}

// Scores the block's rows that have the highest pre-job rank, and puts the others back with a tighter bound.
void Search::open_block(const Entry& entry) {
  const SegmentPlan& plan = plan_of(entry.block);
  if (plan.handling == Handling::enlarged) return open_enlarged_block(entry);
  const Mask leading = plan.handling == Handling::unindexed
                           ? entry.rows
                           : plan.pre_job_rank->equal_to(entry.block, entry.rows, entry.score.pre_job);
  Mask rest = entry.rows & ~leading;
  if (plan.handling == Handling::indexed) {
    Mask by_rank = 0;
    const Mask passed = decide(plan, entry.block, leading, by_rank);
    for_each_row(entry.block, passed,
                 [&](Row row) { score_indexed(plan, row, (by_rank & bit_of(row)) != 0); });
    // If the best rows keep failing, many of the rest will too. Testing them now is cheaper than taking them
    // through the heap one by one.
    if (passed == 0 && ++failures_ > kPatience) rest = decide(plan, entry.block, rest, by_rank);
  } else {
    for_each_row(entry.block, leading, [&](Row row) { score_unindexed(row); });
  }
  if (rest != 0) push({upper_bound(plan, entry.block, rest), rest, entry.block, now(), Stage::block});
}

// Judges the row with the best case, and puts the others back.
void Search::open_enlarged_block(const Entry& entry) {
  const SegmentPlan& plan = plan_of(entry.block);
  Mask rows = narrow(plan, entry.block, entry.rows);
  if (rows == 0) return;
  Mask unused = 0;
  const Row leader = best_case_of(entry.block).leader(entry.block, rows);
  rows &= ~bit_of(leader);
  if (decide(plan, entry.block, bit_of(leader), unused) != 0) {
    score_unindexed(leader);
  } else {
    rows = decide(plan, entry.block, rows, unused);
  }
  consider(entry.block, rows);
}

void Search::score_indexed(const SegmentPlan& plan, Row row, bool by_rank) {
  const Ad& job = *request_->ad;
  Score score{.pre_job = static_cast<float>(plan.pre_job_rank->of(row, job)),
              .job = plan.family->job_rank->of(row, job),
              .post_job = static_cast<float>(plan.post_job_rank->of(row, job)),
              .earliness = earliness_of(rows_.slot_id(row))};
  if (is_occupied(plan)) {
    score.kind = by_rank ? MatchKind::rank : MatchKind::priority;
    score.preemption = static_cast<float>(plan.preemption_rank->of(row, job));
  }
  push({score, bit_of(row), block_of(row), now(), Stage::scored});
}

void Search::score_unindexed(Row row) {
  const auto evaluate = [&] {
    return match_evaluator_.evaluate(rows_.slot(row), rows_.slot_id(row), *request_->ad, request_->submitter);
  };
  auto found = class_.unindexed_budget.spend(evaluator_, evaluate, std::optional<Candidate>{});
  if (!found || !kinds_.include(found->score.kind)) return;
  push({found->score, bit_of(row), block_of(row), now(), Stage::scored});
  unindexed_candidates_.insert_or_assign(row, std::move(*found));
}

Candidate Search::candidate(const Entry& entry) {
  const Row row = first_row(entry.block, entry.rows);
  const SegmentPlan& plan = plan_of(entry.block);
  if (plan.handling != Handling::indexed) return unindexed_candidates_.at(row);
  const Slot& slot = rows_.slot(row);
  const Amounts& amounts = plan.family->amounts;
  const auto weight_resource = rows_.segments()[rows_.blocks()[entry.block].segment].shape->weight_resource;
  return {
      .slot = rows_.slot_id(row),
      .score = entry.score,
      .cost = slot.carved ? match_evaluator_.cost(slot, slot.left, amounts, weight_resource) : slot.weight,
      .amounts = amounts};
}

}  // namespace parley::match
