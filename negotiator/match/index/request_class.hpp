#pragma once

#include <deque>
#include <vector>

#include <boost/container/small_vector.hpp>

#include "negotiator/match/index/bindings.hpp"

namespace parley::match {

/// Conditions that must all hold: intervals on columns, and other clauses.
struct Filter {
  struct Range {
    NumberColumn* column;
    Interval interval;
  };
  boost::container::small_vector<Range, 4> ranges;
  boost::container::small_vector<Test*, 4> tests;

  /// Drops the rows that can be ruled out without evaluating a clause.
  [[nodiscard]] Mask narrow(std::uint32_t block, Mask rows) const {
    for (const Test* test : tests) rows &= ~test->known_to_fail(block);
    for (const Range& range : ranges)
      rows = rows != 0 ? range.column->within(block, rows, range.interval) : 0;
    return rows;
  }

  /// Of rows that narrow() kept, those that pass.
  [[nodiscard]] Mask decide(std::uint32_t block, Mask rows, const Ad& job) const {
    for (Test* test : tests) rows = test->passing(block, rows, job);
    return rows;
  }

  void add(NumberColumn& column, Interval interval);
};

/// What a class asks of the slots of one family.
struct FamilyPlan {
  bool used = false;
  bool assessed = false;  ///< The amounts to carve depend on the slot, so the MatchEvaluator must judge.
  bool excluded = false;  ///< The job has no valid amounts here.
  Amounts amounts{};
  Overlay requests{};     ///< The job's SlotQuery<R>, as Requirements see them.
  Filter requirements{};  ///< The job's own.
  Measure* job_rank = nullptr;

  /// The job as both Requirements see it.
  [[nodiscard]] Ad judged(const Ad& job) const { return amounts.empty() ? job : requests.over(job); }
};

/// What it asks of the slots of one partition.
struct PartitionPlan {
  Handling handling = Handling::indexed;
  bool excluded = false;
  const FamilyPlan* family = nullptr;
  const Filter* requirements = nullptr;  ///< Of both parties.
  Measure* pre_job_rank = nullptr;
  Measure* post_job_rank = nullptr;
  // Of occupied slots only.
  Test* prefers_job = nullptr;
  Test* accepts_job = nullptr;
  const Filter* may_preempt = nullptr;
  Measure* preemption_rank = nullptr;
};

/// Requests that every slot treats alike, however their ads differ.
class RequestClass {
 public:
  std::vector<FamilyPlan> families;
  std::vector<PartitionPlan> partitions;
  std::deque<Filter> filters;  ///< Partitions share them.
  /// An expression of the job ran into a limit of the evaluator. It matches nothing.
  bool ruinous = false;
  bool reads_usage = false;
  bool assessed = false;      ///< Some slots are left to the MatchEvaluator.
  bool only_shrinks = false;  ///< Carving a slot never makes it a candidate.
  StepBudget assessing;

  /// Sets `key` to what is equal only for equal plans.
  void identify(Key& key) const;
  /// To be called once, before any of the following.
  void prepare();

  void catch_up() const;
  /// Whether a binding or a column has spent its budget.
  [[nodiscard]] bool any_gave_up() const;

 private:
  std::vector<NumberColumn*> changing_columns_;
  std::vector<Binding*> changing_bindings_;
};

}  // namespace parley::match
