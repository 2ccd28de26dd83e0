#pragma once

#include <forward_list>
#include <vector>

#include <boost/container/small_vector.hpp>

#include "negotiator/match/index/bindings.hpp"

namespace parley::match {

/// The kinds of match that a search looks for. It always looks for preemption by rank.
struct WantedKinds {
  bool idle = true;
  bool priority = true;

  [[nodiscard]] bool include(MatchKind kind) const {
    return kind == MatchKind::rank || (kind == MatchKind::idle ? idle : priority);
  }
};

/// Conditions that must all hold. A comparison is a range on a column, and any other clause is a binding.
struct Conjunction {
  struct Range {
    NumberColumn* column;
    Interval interval;
  };
  boost::container::small_vector<Range, 4> ranges;
  boost::container::small_vector<ClauseBinding*, 4> clauses;

  /// Drops the rows that can be ruled out without evaluating a clause.
  [[nodiscard]] Mask narrow(std::uint32_t block, Mask rows) const {
    for (const ClauseBinding* clause : clauses) rows &= ~clause->known_to_fail(block);
    for (const Range& range : ranges)
      rows = rows != 0 ? range.column->within(block, rows, range.interval) : 0;
    return rows;
  }

  /// Takes rows that narrow() kept, and returns those that pass all clauses.
  [[nodiscard]] Mask decide(std::uint32_t block, Mask rows, const Ad& job) const {
    for (ClauseBinding* clause : clauses) rows = clause->passing(block, rows, job);
    return rows;
  }

  void add(NumberColumn& column, Interval interval);
};

/// What a class asks of the slots of one family.
struct FamilyPlan {
  bool used = false;
  bool amounts_vary = false;  ///< The amounts to carve depend on the slot, so the MatchEvaluator must judge.
  bool excluded = false;      ///< The job has no valid amounts here.
  Amounts amounts{};
  Overlay requests{};          ///< Replaces each Request<Resource> of the job by the amount.
  Conjunction requirements{};  ///< The job's Requirements.
  RankBinding* job_rank = nullptr;

  /// The job as both Requirements see it.
  [[nodiscard]] Ad job_as_carved(const Ad& job) const { return amounts.empty() ? job : requests.over(job); }
};

/// What a class asks of slots that preempting can enlarge, besides the conditions that no preemption changes.
struct RoomPlan {
  Amounts needs{};  ///< The least of each of the shape's resources; minus infinity where any amount will do.
  bool suffices = true;  ///< No other condition changes with the victims.
  RankBinding* slot_rank = nullptr;
  RankBinding* preemption_rank = nullptr;
};

/// What a class asks of the slots of one segment.
struct SegmentPlan {
  Handling handling = Handling::indexed;
  bool excluded = false;
  const FamilyPlan* family = nullptr;
  const Conjunction* requirements = nullptr;  ///< Both the slots' and the job's, less what `room` stands for.
  RankBinding* pre_job_rank = nullptr;
  RankBinding* post_job_rank = nullptr;
  const RoomPlan* room = nullptr;  ///< Null unless the slots are enlarged.
  // The rest are null unless the slots are occupied.
  ClauseBinding* prefers_job = nullptr;
  ClauseBinding* accepts_job = nullptr;
  const Conjunction* may_preempt = nullptr;
  RankBinding* preemption_rank = nullptr;

  /// Bounds on the cost of a match in the segment, on a slot that weighs at least `least_weight`.
  [[nodiscard]] Interval costs(const Segment& segment, double least_weight) const;
};

/// Requests that every slot treats alike, however their ads differ.
class RequestClass {
 public:
  std::vector<FamilyPlan> families;
  std::vector<SegmentPlan> segments;
  std::forward_list<Conjunction> conjunctions;  ///< The plans of the segments point into this.
  std::forward_list<RoomPlan> rooms;            ///< And into this.
  /// A job term hit a limit of the evaluator, so the class matches nothing.
  bool over_budget = false;
  bool reads_usage = false;
  bool uses_match_evaluator = false;  ///< Some slots are left to the MatchEvaluator.
  bool only_shrinks = false;          ///< Carving a slot never makes it a candidate.
  StepBudget unindexed_budget;        ///< For the slots that are left to the MatchEvaluator.

  /// Sets `key` so that it is equal only for equal plans.
  void identify(Key& key) const;
  /// Must be called once, when the class is new to the cache, before catch_up().
  void prepare();

  /// Makes the class's columns and bindings forget the rows that have changed.
  void catch_up() const;
  /// Whether a binding or a column has spent its budget.
  [[nodiscard]] bool any_gave_up() const;

 private:
  std::vector<NumberColumn*> changing_columns_;
  std::vector<FormulaBinding*> changing_bindings_;
  bool prepared_ = false;
};

}  // namespace parley::match
