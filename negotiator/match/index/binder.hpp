#pragma once

#include <memory>
#include <optional>

#include "negotiator/match/index/request_class.hpp"

namespace parley::match {

/// Finds the binding of a formula for a job, and owns all bindings and columns.
class Binder {
 public:
  /// `computed_names` are the names that expressions have so far been seen to compute.
  Binder(const Rows& rows, const MatcherInputs& inputs, const Mentions& computed_names);

  /// A job as the slots of one family see it.
  struct Subject {
    const Ad& job;
    SlotSubset among;
    std::int64_t budget;
  };

  /// Adds the clause to the filter.
  void add(Filter& filter, const Formula& clause, const Subject& subject);
  Test& test(const Formula& clause, const Subject& subject);
  Measure& measure(const Formula& rank, Reading reading, const Subject& subject);
  NumberColumn& column(const SlotTerm& term, bool changes);

  /// Whether an attribute of the job that these mention has a definition that reads the slot.
  bool leads_to_slot(const Mentions& mentions, const Subject& subject);

  /// Whether a term of a job ran into a slow limit since the last call.
  bool take_ran_away() { return std::exchange(ran_away_, false); }
  [[nodiscard]] Workspace& workspace() { return workspace_; }

 private:
  template <typename Kind>
  Kind& bind(KeyMap<std::unique_ptr<Kind>>& known, const Formula& formula, Reading reading,
             const Subject& subject);
  BindingTerms identify(const Formula& formula, Reading reading, const Subject& subject);
  std::optional<Interval> interval(const Formula& clause, const Subject& subject);
  Value evaluate(const Formula& formula, const Expr& job_term, const Ad& job);
  SignatureColumn& signatures(const Formula& formula);

  const MatcherInputs& inputs_;
  const Mentions& computed_names_;
  Workspace workspace_;
  KeyMap<std::unique_ptr<Test>> tests_;
  KeyMap<std::unique_ptr<Measure>> measures_;
  KeyMap<std::unique_ptr<SignatureColumn>> signatures_;
  boost::unordered_flat_map<std::uint64_t, std::unique_ptr<NumberColumn>> columns_;
  Key key_;
  bool ran_away_ = false;
};

}  // namespace parley::match
