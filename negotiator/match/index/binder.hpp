#pragma once

#include <memory>
#include <optional>

#include "negotiator/match/index/request_class.hpp"

namespace parley::match {

/// Finds the binding of a formula for a job, and owns all bindings and columns.
class Binder {
 public:
  /// `computed_names` are the names that expressions have so far been seen to compute.
  Binder(CacheContext& context, const MatcherInputs& inputs, const Mentions& computed_names);

  /// A job as the slots of one family see it, and whose it is.
  struct JobView {
    const Ad& job;
    SlotSubset subset;
    SubmitterId submitter;
  };

  /// Adds the clause to the conjunction: as a range if it compares numbers, and otherwise as a binding.
  void add(Conjunction& conjunction, const Formula& clause, const JobView& view);
  ClauseBinding& bind_clause(const Formula& clause, const JobView& view);
  RankBinding& bind_rank(const Formula& rank, ResultKind result_kind, const JobView& view);
  NumberColumn& column(const SlotTerm& term, bool changes);

  /// Whether one of the mentioned attributes of the job is defined in terms of the slot, or of anything else
  /// outside the job.
  bool leads_to_slot(const Mentions& mentions, const JobView& view);

  /// Whether a job term ran away, in the sense of StepBudget::ran_away(), since the last call.
  bool take_ran_away() { return std::exchange(ran_away_, false); }
  [[nodiscard]] CacheContext& context() { return context_; }

 private:
  template <typename Kind>
  struct Bindings {
    KeyMap<std::unique_ptr<Kind>> by_key;
    /// Of the formulas that read nothing of the job, which need no key.
    boost::unordered_flat_map<std::pair<const Formula*, ResultKind>, Kind*> of_any_job;
  };

  template <typename Kind>
  Kind& bind(Bindings<Kind>& known, const Formula& formula, ResultKind result_kind, const JobView& view);
  BindingSpec identify(const Formula& formula, ResultKind result_kind, const JobView& view);
  std::optional<Interval> interval(const Formula& clause, const JobView& view);
  Value evaluate(const Formula& formula, const Expr& job_term, const Ad& job);
  SignatureColumn& signatures(const Formula& formula);

  const MatcherInputs& inputs_;
  const Mentions& computed_names_;
  CacheContext& context_;
  Bindings<ClauseBinding> clauses_;
  Bindings<RankBinding> ranks_;
  boost::unordered_flat_map<std::vector<SlotTerm>, std::unique_ptr<SignatureColumn>> signatures_;
  boost::unordered_flat_map<SlotTerm, std::unique_ptr<NumberColumn>> columns_;
  Key key_;
  bool ran_away_ = false;
};

}  // namespace parley::match
