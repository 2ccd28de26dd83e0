#pragma once

#include <array>
#include <deque>
#include <optional>
#include <vector>

#include "negotiator/match/dependencies.hpp"
#include "negotiator/match/dictionary.hpp"
#include "negotiator/match/index/limits.hpp"

namespace parley::match {

/// An attribute or expression whose value depends only on the slot.
struct SlotTerm {
  Name name{};  ///< The attribute, if `expr` is null.
  const Expr* expr = nullptr;
  Side written_in = Side::slot;

  friend bool operator==(const SlotTerm&, const SlotTerm&) = default;
  friend std::size_t hash_value(const SlotTerm& term) { return address(term.expr) + hash_value(term.name); }

  [[nodiscard]] Value evaluate(const Ad& slot, classad::Evaluator& evaluator) const;
};

/// A clause of the form `slot_term op job_term`, such as `TARGET.Memory >= RequestMemory`.
struct Comparison {
  SlotTerm slot_term;
  classad::Op op;
  const Expr* job_term;
  bool changes;  ///< Carving can change the slot term.
};

/// An expression, cut into the largest parts that read only the slot or only the job. Wherever those terms
/// have equal values, so has the expression; that is what lets one evaluation stand for many.
struct Formula {
  const Expr* expr = nullptr;
  Side side = Side::slot;  ///< The ad that MY refers to.
  std::vector<SlotTerm> slot_terms{};
  std::vector<const Expr*> job_terms{};
  std::vector<Name> slot_names{};  ///< The first few names in the slot terms, for prefetching.
  Mentions job_term_mentions{};
  /// The names in the parts that could not be cut into terms, such as a call of eval().
  Mentions uncut{};
  bool per_slot = false;     ///< It has such parts, so it must be evaluated for each slot.
  bool changes = false;      ///< Carving can change its slot terms.
  bool reads_usage = false;  ///< Any match can change it.
  std::optional<Comparison> comparison{};
  /// These are set for `guard || after_guard` if the guard reads only the job. For one job, the clause then
  /// either holds on all slots or comes down to its second part.
  const Expr* guard = nullptr;
  const Formula* after_guard = nullptr;

  [[nodiscard]] bool ignores_job() const { return job_terms.empty() && !per_slot && !reads_usage; }
  [[nodiscard]] Value evaluate(const Ad& slot, const Ad& job, classad::Evaluator& evaluator) const {
    return side == Side::slot ? evaluator.evaluate(*expr, slot, &job) : evaluator.evaluate(*expr, job, &slot);
  }
  [[nodiscard]] Value evaluate_job_term(const Expr& term, const Ad& job, classad::Evaluator& evaluator) const;
};

/// The attributes that were looked up while an ad was analysed. The analysis is valid for any other ad in
/// which those lookups find the same.
class Lookups {
 public:
  /// Constants count as `own_value` whatever their value, so that ads which differ only in them share a
  /// formula.
  enum class Found : std::uint8_t { own_value, missing, expression };
  struct Lookup {
    Name name;
    bool falls_through;  ///< If it is missing here, the other ad may supply it.
    Found found;
    const Expr* expression;

    friend bool operator==(const Lookup&, const Lookup&) = default;
  };

  /// Looks the name up, and remembers that it did.
  Lookup look_up(const Ad& ad, const Name& name, bool falls_through);
  void add(const Lookups& others);
  void clear() { lookups_.clear(); }
  [[nodiscard]] bool same_in(const Ad& ad) const;

 private:
  static Lookup find(const Ad& ad, const Name& name, bool falls_through);
  void add(const Lookup& lookup);

  std::vector<Lookup> lookups_;
};

/// Cuts expressions into formulas, and keeps one formula for all the ads that it fits.
class Formulas {
 public:
  Formulas(Dependencies& dependencies, const IndexLimits& limits, IndexStatistics& statistics)
      : dependencies_{&dependencies}, limits_{&limits}, statistics_{&statistics} {}

  /// The ad that is MY to an expression, and the slots that it will be evaluated with.
  struct Holder {
    const Ad& ad;
    Side side;
    SlotSubset subset;
  };

  /// If `lookups` is given, the lookups that the formula depends on are added to it.
  const Formula& of(const Expr& expr, const Holder& holder, Lookups* lookups = nullptr);
  /// The formula of each clause of `expr`, as for_each_clause() finds them. Valid until the next call.
  const std::vector<const Formula*>& clauses(const Expr& expr, const Holder& holder,
                                             Lookups* lookups = nullptr);

 private:
  struct Recent {
    Lookups lookups;
    const Formula* formula;
  };

  struct LatestClauses {
    const Expr* expr = nullptr;
    Lookups lookups;
    std::vector<const Formula*> formulas;
  };

  Dependencies* dependencies_;
  const IndexLimits* limits_;
  IndexStatistics* statistics_;
  std::deque<Formula> formulas_;
  KeyMap<const Formula*> by_structure_;
  boost::unordered_flat_map<std::uint64_t, std::vector<Recent>> recent_;
  std::array<LatestClauses, 4> latest_clauses_;  ///< For each kind of holder.
};

}  // namespace parley::match
