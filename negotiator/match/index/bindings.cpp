#include "negotiator/match/index/bindings.hpp"

#include <algorithm>
#include <limits>

namespace parley::match {
namespace {

constexpr unsigned kMinUsersToRankAhead = 3;
constexpr double kUnknown = std::numeric_limits<double>::quiet_NaN();

double as_number(const Value& value, ResultKind result_kind) {
  if (result_kind == ResultKind::truth) return value.holds() ? 1 : 0;
  return result_kind == ResultKind::pool_rank ? as_pool_rank(value) : as_job_rank(value);
}

}  // namespace

FormulaBinding::FormulaBinding(const BindingSpec& spec, CacheContext& context)
    : spec_{spec}, context_{context}, range_{context.rows.range_of(*spec.formula)}, cursor_{context} {
  if (spec.signatures != nullptr) spec.signatures->add_user();
}

void FormulaBinding::catch_up() {
  // A binding that is new has missed nothing, but the column that it shares may have.
  if (spec_.signatures != nullptr) spec_.signatures->catch_up();
  if (!cursor_.behind()) return;
  if (spec_.reads_usage) {
    cursor_.skip_to_end();
    by_signature_.clear();
    forget_all();
    return;
  }
  const auto forget_row = [&](Row row) {
    if (block_of(row) >= range_.begin && block_of(row) < range_.end) forget(row);
  };
  cursor_.catch_up(forget_row, [&] { forget_all(); });
}

void FormulaBinding::prefetch(std::uint32_t block, Mask rows) const {
  if (spec_.signatures == nullptr || !spec_.signatures->knows(first_row(block, rows)))
    context_.rows.prefetch(block, rows, spec_.formula->slot_names);
}

double FormulaBinding::evaluate(Row row, const Ad& job, SignatureColumn::Code code) {
  const auto evaluate = [&] {
    return spec_.formula->evaluate(context_.rows.ad(row), job, context_.evaluator);
  };
  const double result =
      as_number(budget_.spend(context_.evaluator, evaluate, Value::error()), spec_.result_kind);
  context_.any_budget_spent |= budget_.spent();
  if (code == SignatureColumn::kNone) return result;
  if (code >= by_signature_.size()) {
    const std::size_t size = std::bit_ceil(code + 1U);
    if (size > by_signature_.capacity())
      context_.cached_bytes += (size - by_signature_.capacity()) * sizeof(double);
    by_signature_.resize(size, kUnknown);
  }
  return by_signature_[code] = result;
}

ClauseBinding::ClauseBinding(const BindingSpec& spec, CacheContext& context)
    : FormulaBinding{spec, context}, blocks_(range().end - range().begin) {
  context.cached_bytes += sizeof *this + (blocks_.size() * sizeof(Verdicts));
}

void ClauseBinding::decide(std::uint32_t block, Mask rows, const Ad& job) {
  if (same_for_all_slots()) {
    const bool passes = result(first_row(block, rows), job) != 0;
    std::ranges::fill(blocks_, Verdicts{~Mask{0}, passes ? 0 : ~Mask{0}});
    return;
  }
  Verdicts& verdicts = blocks_[place_of(block)];
  prefetch(block, rows);
  verdicts.failed |= rows_where(block, rows, [&](Row row) { return result(row, job) == 0; });
  verdicts.known |= rows;
}

void ClauseBinding::forget(Row row) {
  Verdicts& verdicts = blocks_[place_of(block_of(row))];
  verdicts.known &= ~bit_of(row);
  verdicts.failed &= ~bit_of(row);
}

void ClauseBinding::forget_all() {
  std::ranges::fill(blocks_, Verdicts{});
}

RankBinding::RankBinding(const BindingSpec& spec, CacheContext& context)
    : FormulaBinding{spec, context}, blocks_(same_for_all_slots() ? 0 : range().end - range().begin) {
  context.cached_bytes += sizeof *this + (blocks_.size() * sizeof(void*));
}

double RankBinding::of(Row row, const Ad& job) {
  if (!blocks_.empty()) return fill(block_of(row), bit_of(row), job).of[place_in_block(row)];
  if (!uniform_) uniform_ = result(row, job);
  return *uniform_;
}

double RankBinding::highest(std::uint32_t block, Mask rows, const Ad& job) {
  if (blocks_.empty() || std::has_single_bit(rows)) return of(first_row(block, rows), job);
  return sweep_highest(fill(block, rows, job).of.data(), rows);
}

Mask RankBinding::equal_to(std::uint32_t block, Mask rows, double rank) const {
  if (blocks_.empty() || std::has_single_bit(rows)) return rows;
  return rows & sweep_within(blocks_[place_of(block)]->of.data(), {rank, rank});
}

double RankBinding::upper_bound(std::uint32_t block, Mask rows, const Ad& job) {
  const bool worth_ranking = blocks_.empty() || users() >= kMinUsersToRankAhead;
  return worth_ranking ? highest(block, rows, job) : std::numeric_limits<double>::infinity();
}

double RankBinding::upper_bound(BlockRange blocks, const Ad& job) {
  if (uniform_) return *uniform_;
  if (!blocks_.empty() && users() < kMinUsersToRankAhead) return std::numeric_limits<double>::infinity();
  if (block_maxima_.empty()) {
    block_maxima_.assign(range().end - range().begin, kUnknown);
    context().cached_bytes += block_maxima_.size() * sizeof(double);
  }
  double found = -std::numeric_limits<double>::infinity();
  for (std::uint32_t block = blocks.begin; block < blocks.end; ++block) {
    double& maximum = block_maxima_[place_of(block)];
    if (std::isnan(maximum)) {
      const Mask alive = context().rows.blocks()[block].alive;
      maximum = alive != 0 ? highest(block, alive, job) : -std::numeric_limits<double>::infinity();
    }
    found = std::max(found, maximum);
  }
  return found;
}

const RankBinding::Ranks& RankBinding::fill(std::uint32_t block, Mask rows, const Ad& job) {
  auto& ranks = blocks_[place_of(block)];
  if (!ranks) {
    ranks = std::make_unique<Ranks>();
    context().cached_bytes += sizeof(Ranks);
  }
  if ((rows & ~ranks->known) == 0) return *ranks;
  prefetch(block, rows & ~ranks->known);
  for_each_row(block, rows & ~ranks->known,
               [&](Row row) { ranks->of[place_in_block(row)] = result(row, job); });
  ranks->known |= rows;
  return *ranks;
}

void RankBinding::forget(Row row) {
  if (blocks_.empty()) return;
  if (!block_maxima_.empty()) block_maxima_[place_of(block_of(row))] = kUnknown;
  if (const auto& ranks = blocks_[place_of(block_of(row))]) ranks->known &= ~bit_of(row);
}

void RankBinding::forget_all() {
  uniform_.reset();
  std::ranges::fill(block_maxima_, kUnknown);
  for (const auto& ranks : blocks_) {
    if (ranks) ranks->known = 0;
  }
}

}  // namespace parley::match
