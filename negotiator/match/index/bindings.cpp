#include "negotiator/match/index/bindings.hpp"

#include <algorithm>
#include <limits>

namespace parley::match {
namespace {

constexpr unsigned kUsersToShareRanks = 3;
constexpr double kUnknown = std::numeric_limits<double>::quiet_NaN();

double read(const Value& value, Reading reading) {
  if (reading == Reading::truth) return value.holds() ? 1 : 0;
  return reading == Reading::pool_rank ? as_pool_rank(value) : as_job_rank(value);
}

}  // namespace

Binding::Binding(const BindingTerms& terms, Workspace& workspace)
    : terms_{terms},
      workspace_{workspace},
      range_{workspace.rows.range_of(*terms.formula)},
      follower_{workspace.rows},
      budget_{terms.budget} {
  if (terms.signatures != nullptr) terms.signatures->add_user();
}

void Binding::catch_up() {
  // A binding that is new has missed nothing, but the column that it shares may have.
  if (terms_.signatures != nullptr) terms_.signatures->catch_up();
  if (!follower_.behind()) return;
  if (terms_.reads_usage) {
    follower_ = Follower{workspace_.rows};
    by_signature_.clear();
    forget_all();
    return;
  }
  const auto forget_row = [&](Row row) {
    if (block_of(row) >= range_.begin && block_of(row) < range_.end) forget(row);
  };
  follower_.catch_up(forget_row, [&] { forget_all(); });
}

void Binding::prefetch(std::uint32_t block, Mask rows) const {
  if (terms_.signatures == nullptr || !terms_.signatures->knows(first_row(block, rows)))
    workspace_.rows.prefetch(block, rows, terms_.formula->slot_names);
}

double Binding::evaluate(Row row, const Ad& job, SignatureColumn::Code code) {
  const auto evaluate = [&] {
    return terms_.formula->evaluate(workspace_.rows.ad(row), job, workspace_.evaluator);
  };
  const double result = read(budget_.spend(workspace_.evaluator, evaluate, Value::error()), terms_.reading);
  workspace_.any_budget_spent |= budget_.spent();
  if (code == SignatureColumn::kNone) return result;
  if (code >= by_signature_.size()) {
    const std::size_t size = std::bit_ceil(code + 1U);
    if (size > by_signature_.capacity())
      workspace_.cached_bytes += (size - by_signature_.capacity()) * sizeof(double);
    by_signature_.resize(size, kUnknown);
  }
  return by_signature_[code] = result;
}

Test::Test(const BindingTerms& terms, Workspace& workspace)
    : Binding{terms, workspace}, blocks_(range().end - range().begin) {
  workspace.cached_bytes += sizeof *this + (blocks_.size() * sizeof(Verdicts));
}

void Test::decide(std::uint32_t block, Mask rows, const Ad& job) {
  if (same_for_all_slots()) {
    const bool passes = result(first_row(block, rows), job) != 0;
    std::ranges::fill(blocks_, Verdicts{~Mask{0}, passes ? 0 : ~Mask{0}});
    return;
  }
  Verdicts& verdicts = blocks_[block - range().begin];
  prefetch(block, rows);
  verdicts.failed |= rows_where(block, rows, [&](Row row) { return result(row, job) == 0; });
  verdicts.known |= rows;
}

void Test::forget(Row row) {
  Verdicts& verdicts = blocks_[block_of(row) - range().begin];
  verdicts.known &= ~bit_of(row);
  verdicts.failed &= ~bit_of(row);
}

void Test::forget_all() {
  std::ranges::fill(blocks_, Verdicts{});
}

Measure::Measure(const BindingTerms& terms, Workspace& workspace)
    : Binding{terms, workspace}, blocks_(same_for_all_slots() ? 0 : range().end - range().begin) {
  workspace.cached_bytes += sizeof *this + (blocks_.size() * sizeof(void*));
}

double Measure::of(Row row, const Ad& job) {
  if (!blocks_.empty()) return fill(block_of(row), bit_of(row), job).of[place_in_block(row)];
  if (!uniform_) uniform_ = result(row, job);
  return *uniform_;
}

double Measure::highest(std::uint32_t block, Mask rows, const Ad& job) {
  if (blocks_.empty() || std::has_single_bit(rows)) return of(first_row(block, rows), job);
  return sweep_highest(fill(block, rows, job).of.data(), rows);
}

Mask Measure::equal_to(std::uint32_t block, Mask rows, double rank) const {
  if (blocks_.empty() || std::has_single_bit(rows)) return rows;
  return rows & sweep_within(blocks_[block - range().begin]->of.data(), {rank, rank});
}

double Measure::bound(std::uint32_t block, Mask rows, const Ad& job) {
  const bool pays = blocks_.empty() || users() >= kUsersToShareRanks;
  return pays ? highest(block, rows, job) : std::numeric_limits<double>::infinity();
}

double Measure::bound(BlockRange blocks, const Ad& job) {
  if (uniform_) return *uniform_;
  if (!blocks_.empty() && users() < kUsersToShareRanks) return std::numeric_limits<double>::infinity();
  if (ceilings_.empty()) {
    ceilings_.assign(range().end - range().begin, kUnknown);
    workspace().cached_bytes += ceilings_.size() * sizeof(double);
  }
  double found = -std::numeric_limits<double>::infinity();
  for (std::uint32_t block = blocks.begin; block < blocks.end; ++block) {
    double& ceiling = ceilings_[block - range().begin];
    if (std::isnan(ceiling)) {
      const Mask alive = workspace().rows.blocks()[block].alive;
      ceiling = alive != 0 ? highest(block, alive, job) : -std::numeric_limits<double>::infinity();
    }
    found = std::max(found, ceiling);
  }
  return found;
}

const Measure::Ranks& Measure::fill(std::uint32_t block, Mask rows, const Ad& job) {
  auto& ranks = blocks_[block - range().begin];
  if (!ranks) {
    ranks = std::make_unique<Ranks>();
    workspace().cached_bytes += sizeof(Ranks);
  }
  if ((rows & ~ranks->known) == 0) return *ranks;
  prefetch(block, rows & ~ranks->known);
  for_each_row(block, rows & ~ranks->known,
               [&](Row row) { ranks->of[place_in_block(row)] = result(row, job); });
  ranks->known |= rows;
  return *ranks;
}

void Measure::forget(Row row) {
  if (blocks_.empty()) return;
  if (!ceilings_.empty()) ceilings_[block_of(row) - range().begin] = kUnknown;
  if (const auto& ranks = blocks_[block_of(row) - range().begin]) ranks->known &= ~bit_of(row);
}

void Measure::forget_all() {
  uniform_.reset();
  std::ranges::fill(ceilings_, kUnknown);
  for (const auto& ranks : blocks_) {
    if (ranks) ranks->known = 0;
  }
}

}  // namespace parley::match
