#pragma once

#include <array>
#include <memory>
#include <vector>

#include "negotiator/match/index/columns.hpp"

// A binding is a formula for all the jobs that give its job terms the same values. It remembers its results
// row by row. Any of those jobs will do for finding a new one, so callers pass the job at hand.
namespace parley::match {

/// How a value is read as a number.
enum class Reading : std::uint8_t { truth, pool_rank, job_rank };

struct BindingTerms {
  const Formula* formula;
  Reading reading;
  SignatureColumn* signatures;  ///< Null if every slot is a case of its own.
  bool changes;
  bool reads_usage;
  std::int64_t budget;
};

class Binding {
 public:
  Binding(const BindingTerms& terms, Workspace& workspace);
  virtual ~Binding() = default;

  /// To be called before use, once slots have changed.
  void catch_up();

  void add_user() { ++users_; }

  [[nodiscard]] bool changes() const { return terms_.changes || terms_.reads_usage; }
  [[nodiscard]] bool reads_usage() const { return terms_.reads_usage; }
  [[nodiscard]] bool gave_up() const { return budget_.spent(); }

 protected:
  [[nodiscard]] double result(Row row, const Ad& job) {
    const auto code = terms_.signatures != nullptr ? terms_.signatures->code(row) : SignatureColumn::kNone;
    return code < by_signature_.size() && !std::isnan(by_signature_[code]) ? by_signature_[code]
                                                                           : evaluate(row, job, code);
  }

  /// Readies the rows for result().
  void prefetch(std::uint32_t block, Mask rows) const;

  [[nodiscard]] unsigned users() const { return users_; }
  [[nodiscard]] Workspace& workspace() const { return workspace_; }
  [[nodiscard]] const BlockRange& range() const { return range_; }
  [[nodiscard]] bool same_for_all_slots() const {
    return terms_.signatures != nullptr && terms_.formula->slot_terms.empty();
  }

 private:
  virtual void forget(Row row) = 0;
  virtual void forget_all() = 0;
  double evaluate(Row row, const Ad& job, SignatureColumn::Code code);

  BindingTerms terms_;
  Workspace& workspace_;
  BlockRange range_;
  Follower follower_;
  StepBudget budget_;
  unsigned users_ = 0;
  std::vector<double> by_signature_;  ///< NaN until known.
};

/// A clause: a bitmap of the rows that pass, filled on demand.
class Test final : public Binding {
 public:
  Test(const BindingTerms& terms, Workspace& workspace);

  /// The rows among `rows` that pass.
  [[nodiscard]] Mask passing(std::uint32_t block, Mask rows, const Ad& job) {
    Verdicts& verdicts = blocks_[block - range().begin];
    if ((rows & ~verdicts.known) != 0) decide(block, rows & ~verdicts.known, job);
    return rows & ~verdicts.failed;
  }

  /// Evaluates nothing.
  [[nodiscard]] Mask known_to_fail(std::uint32_t block) const {
    return blocks_[block - range().begin].failed;
  }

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

/// A rank: one number per row, filled on demand.
class Measure final : public Binding {
 public:
  Measure(const BindingTerms& terms, Workspace& workspace);

  [[nodiscard]] double of(Row row, const Ad& job);
  [[nodiscard]] double highest(std::uint32_t block, Mask rows, const Ad& job);
  /// The rows among `rows` that have exactly this rank, which highest() gave for them.
  [[nodiscard]] Mask equal_to(std::uint32_t block, Mask rows, double rank) const;
  /// No less than highest(). It ranks rows that may never be candidates only if that pays.
  [[nodiscard]] double bound(std::uint32_t block, Mask rows, const Ad& job);
  /// The same for all living rows of some blocks, of which there must be one.
  [[nodiscard]] double bound(BlockRange blocks, const Ad& job);

 private:
  struct Ranks {
    Mask known = 0;
    std::array<double, kBlockRows> of{};
  };

  const Ranks& fill(std::uint32_t block, Mask rows, const Ad& job);
  void forget(Row row) override;
  void forget_all() override;

  std::vector<std::unique_ptr<Ranks>> blocks_;
  std::vector<double> ceilings_;  ///< NaN until known.
  std::optional<double> uniform_;
};

}  // namespace parley::match
