#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "negotiator/match/dependencies.hpp"
#include "negotiator/match/dictionary.hpp"

namespace parley::match {

/// Something whose value follows from a slot alone.
struct SlotTerm {
  Name name{};                 ///< An attribute,
  const Expr* expr = nullptr;  ///< or else an expression,
  Side written_in = Side::slot;

  [[nodiscard]] std::uint64_t identity() const {
    return expr != nullptr ? address(expr) + static_cast<std::uint64_t>(written_in) : name.id();
  }
  [[nodiscard]] Value evaluate(const Ad& slot, classad::Evaluator& evaluator) const;
};

/// `slot_term op job_term`.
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
  Side side = Side::slot;  ///< Whose MY it has.
  std::vector<SlotTerm> slot_terms{};
  std::vector<const Expr*> job_terms{};
  std::vector<Name> slot_names{};  ///< The first few that the slot terms mention.
  Mentions job_term_mentions{};
  /// What the parts that could not be cut mention. If there are any, every slot is a case of its own.
  Mentions uncut{};
  bool per_slot = false;
  bool changes = false;      ///< Carving can change it.
  bool reads_usage = false;  ///< Any match can change it.
  std::optional<Comparison> comparison{};
  /// For `job_term || rest`: the job's value settles it, or leaves just the rest.
  const Expr* guard = nullptr;
  const Formula* unless_guard = nullptr;

  [[nodiscard]] bool ignores_job() const { return job_terms.empty() && !per_slot && !reads_usage; }
  [[nodiscard]] Value evaluate(const Ad& slot, const Ad& job, classad::Evaluator& evaluator) const {
    return side == Side::slot ? evaluator.evaluate(*expr, slot, &job) : evaluator.evaluate(*expr, job, &slot);
  }
  [[nodiscard]] Value evaluate_job_term(const Expr& term, const Ad& job, classad::Evaluator& evaluator) const;
};

/// The definitions that an analysis looked at. It stands for any other ad in which they are alike.
class Readings {
 public:
  enum class Found : std::uint8_t { own_value, missing, expression };
  struct Reading {
    Name name;
    bool falls_through;  ///< If it is missing here, the other ad may supply it.
    Found found;
    const Expr* expression;

    friend bool operator==(const Reading&, const Reading&) = default;
  };

  /// Looks the name up, and remembers that it did.
  Reading read(const Ad& ad, const Name& name, bool falls_through);
  void add(const Readings& others);
  [[nodiscard]] bool hold_in(const Ad& ad) const;

 private:
  static Reading look(const Ad& ad, const Name& name, bool falls_through);
  void add(const Reading& reading);

  std::vector<Reading> readings_;
};

/// Cuts expressions into formulas, and keeps one formula for all the ads that it fits.
class Formulas {
 public:
  explicit Formulas(Dependencies& dependencies) : dependencies_{&dependencies} {}

  struct Holder {
    const Ad& ad;
    Side side;
    SlotSubset among;
  };

  /// If `readings` is given, what decided the answer is added to it.
  const Formula& of(const Expr& expr, const Holder& holder, Readings* readings = nullptr);
  /// Formulas that all hold exactly if `expr` does: it is split at `&&`, also through the holder's
  /// attributes.
  std::vector<const Formula*> clauses(const Expr& expr, const Holder& holder, Readings* readings = nullptr);

 private:
  struct Recent {
    Readings readings;
    const Formula* formula;
  };

  Dependencies* dependencies_;
  std::deque<Formula> formulas_;
  KeyMap<const Formula*> by_structure_;
  boost::unordered_flat_map<std::uint64_t, std::vector<Recent>> recent_;
};

}  // namespace parley::match
