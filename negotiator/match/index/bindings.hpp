#pragma once

#include <array>
#include <cassert>
#include <cmath>
#include <memory>
#include <optional>
#include <vector>

#include "negotiator/match/index/columns.hpp"

namespace parley::match {

/// How a value is read as a number.
enum class ResultKind : std::uint8_t { truth, pool_rank, job_rank };

struct BindingSpec {
  const Formula* formula;
  ResultKind result_kind;
  SignatureColumn* signatures;  ///< Null if each slot must be evaluated on its own.
  bool changes;
  bool reads_usage;
};

/// A formula with fixed values for its job terms, and the results found so far, row by row. All jobs that
/// give the terms those values share it. Any of them can be used to evaluate a further row, so callers pass
/// the job at hand.
class FormulaBinding {
 public:
  FormulaBinding(const BindingSpec& spec, CacheContext& context);
  virtual ~FormulaBinding() = default;

  /// Must be called between a match and the next use, if changes() is true.
  void catch_up();

  /// Counts a request class that uses this binding.
  void add_user() { ++users_; }

  [[nodiscard]] bool changes() const { return spec_.changes || spec_.reads_usage; }
  [[nodiscard]] bool reads_usage() const { return spec_.reads_usage; }
  [[nodiscard]] bool gave_up() const { return budget_.spent(); }
  [[nodiscard]] SignatureColumn* signatures() const { return spec_.signatures; }

 protected:
  [[nodiscard]] double result(Row row, const Ad& job) {
    assert(!changes() || !cursor_.behind());
    const auto code = spec_.signatures != nullptr ? spec_.signatures->code(row) : SignatureColumn::kNone;
    return code < by_signature_.size() && !std::isnan(by_signature_[code]) ? by_signature_[code]
                                                                           : evaluate(row, job, code);
  }

  /// Loads what result() will read of these rows into the processor's cache.
  void prefetch(std::uint32_t block, Mask rows) const;

  [[nodiscard]] unsigned users() const { return users_; }
  [[nodiscard]] CacheContext& context() const { return context_; }
  [[nodiscard]] const BlockRange& range() const { return range_; }
  /// The place of the block in lists that cover just range().
  [[nodiscard]] std::uint32_t place_of(std::uint32_t block) const {
    assert(block >= range_.begin && block < range_.end);
    return block - range_.begin;
  }
  [[nodiscard]] bool same_for_all_slots() const {
    return spec_.signatures != nullptr && spec_.formula->slot_terms.empty();
  }

 private:
  virtual void forget(Row row) = 0;
  virtual void forget_all() = 0;
  double evaluate(Row row, const Ad& job, SignatureColumn::Code code);

  BindingSpec spec_;
  CacheContext& context_;
  BlockRange range_;
  ChangeCursor cursor_;
  StepBudget budget_;
  unsigned users_ = 0;
  std::vector<double> by_signature_;  ///< NaN until known.
};

/// The binding of a clause: a bitmap of the rows that pass, filled on demand.
class ClauseBinding final : public FormulaBinding {
 public:
  ClauseBinding(const BindingSpec& spec, CacheContext& context);

  /// The rows among `rows` that pass.
  [[nodiscard]] Mask passing(std::uint32_t block, Mask rows, const Ad& job) {
    Verdicts& verdicts = blocks_[place_of(block)];
    if ((rows & ~verdicts.known) != 0) decide(block, rows & ~verdicts.known, job);
    return rows & ~verdicts.failed;
  }

  /// The rows that have failed so far. This evaluates nothing.
  [[nodiscard]] Mask known_to_fail(std::uint32_t block) const { return blocks_[place_of(block)].failed; }

 private:
  struct Verdicts {
    Mask known = 0;
    Mask failed = 0;
  };

  void decide(std::uint32_t block, Mask rows, const Ad& job);
  void forget(Row row) override;
  void forget_all() override;

  std::vector<Verdicts> blocks_;
};

/// The binding of a rank: one number per row, filled on demand.
class RankBinding final : public FormulaBinding {
 public:
  RankBinding(const BindingSpec& spec, CacheContext& context);

  [[nodiscard]] double of(Row row, const Ad& job);
  [[nodiscard]] double highest(std::uint32_t block, Mask rows, const Ad& job);
  /// The rows among `rows` that have this rank, which must be what highest() returned for them.
  [[nodiscard]] Mask equal_to(std::uint32_t block, Mask rows, double rank) const;
  /// An upper bound on the rank of these rows. Ranking rows that may then fail to match is worth it only if
  /// several classes share the results; until then the bound is infinite.
  [[nodiscard]] double upper_bound(std::uint32_t block, Mask rows, const Ad& job);
  /// An upper bound, in the same way, for all rows of these blocks that are alive.
  [[nodiscard]] double upper_bound(BlockRange blocks, const Ad& job);

 private:
  struct Ranks {
    Mask known = 0;
    std::array<double, kBlockRows> of{};
  };

  const Ranks& fill(std::uint32_t block, Mask rows, const Ad& job);
  void forget(Row row) override;
  void forget_all() override;

  std::vector<std::unique_ptr<Ranks>> blocks_;
  std::vector<double> block_maxima_;  ///< NaN until known.
  std::optional<double> uniform_;     ///< The rank, if it is the same for all slots.
};

}  // namespace parley::match
