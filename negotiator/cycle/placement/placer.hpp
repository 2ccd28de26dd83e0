#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "negotiator/cycle/placement/books.hpp"
#include "negotiator/cycle/placement/exact_limits.hpp"
#include "negotiator/cycle/placement/lookout.hpp"
#include "negotiator/cycle/placement/slot_search.hpp"
#include "negotiator/cycle/state/demand.hpp"

namespace parley::cycle {

/// Finds slots for jobs, and makes the matches. Nothing else takes a slot or charges a submitter for one.
class Placer {
 public:
  using MakeMatcher = std::function<std::unique_ptr<match::Matcher>(MatchableSlots::Slots)>;

  /// If `make_matcher` is empty, it finds and places nothing.
  Placer(const CycleSettings& settings, MatchableSlots& slots, Demand& demand, const UsageTracker& usage,
         Books& books, const QuotaLimits& limits, const MakeMatcher& make_matcher,
         classad::Evaluator& evaluator, Warnings& warnings);

  /// Rules are asked in the order in which they were added.
  void add_rule(std::unique_ptr<SlotRule> rule) { rules_.push_back(std::move(rule)); }
  void set_preemption(std::unique_ptr<PreemptionStage> stage);
  void set_lookout(Lookout& lookout) { lookout_ = &lookout; }

  /// The batch's next job, in the turn of that group.
  [[nodiscard]] CurrentJob job_of(const IdleQueue& queue, const JobBatch& batch, GroupId negotiating_group);
  /// The same, in the last turn that the queue can have.
  [[nodiscard]] CurrentJob job_of(const IdleQueue& queue, const JobBatch& batch) {
    return job_of(queue, batch, last_negotiating_group(usage_, queue.submitter));
  }
  [[nodiscard]] ConcurrencyGate gate_for(const classad::Ad& job, JobPosition position) const {
    return {job, position, concurrency_};
  }
  [[nodiscard]] ExactLimits exact_limits(SubmitterId submitter) const {
    return {submitter, limits_.exact_limits(submitter), limits_, usage_, slots_};
  }
  /// Those that bind in the job's turn.
  [[nodiscard]] ExactLimits exact_limits(const CurrentJob& job) const {
    return {job.submitter(), limits_.exact_limits(job.submitter(), job.negotiating_group), limits_, usage_,
            slots_};
  }

  /// The best placement within the limits and the rules. A fixed list of concurrency limits is not looked at,
  /// nor a cap that the request alone passes.
  [[nodiscard]] SlotFound find(CurrentJob& job, const SubmitterLimits& limits, const SearchTerms& terms);
  /// The same for a job that is to be matched: all its caps and concurrency limits count, and giving up costs
  /// a warning.
  [[nodiscard]] SlotFound seek_match(CurrentJob& job, const SubmitterLimits& limits,
                                     const SearchTerms& terms);

  /// Makes the match, or defers the job. Takes the job off `batch`, which is the job's own.
  void place(const CurrentJob& job, JobBatch& batch, const Placement& placement);
  [[nodiscard]] bool passes_a_cap(SubmitterId submitter, const Amounts& amounts) const;
  /// The first cap that the job's request passes.
  [[nodiscard]] std::optional<Rejection> cap_passed_by(const CurrentJob& job) const;

  [[nodiscard]] std::size_t matches_made() const { return matches_.size(); }

  /// What the job's own claim will weigh. The match may cost more: all of a slot that it does not carve.
  [[nodiscard]] double own_cost(const CurrentJob& job, const Placement& placement) const;

  /// How many more such jobs the slot would hold.
  [[nodiscard]] std::uint64_t room_for(const CurrentJob& job, SlotId slot);

  /// The matches so far, in the order made.
  [[nodiscard]] std::vector<Match> take_matches() { return std::exchange(matches_, {}); }
  [[nodiscard]] std::vector<DeferredJob> take_deferred() { return std::exchange(deferred_, {}); }
  /// For a deferred job that has found nothing better.
  void set_aside(DeferredJob job, Plan& plan);

  /// Whether some slot is closed to that schedd.
  [[nodiscard]] bool may_bar(const match::Schedd& schedd) const {
    return slots_.audiences().stand_in_for(schedd).has_value();
  }

  [[nodiscard]] match::Matcher& matcher() { return *matcher_; }

 private:
  [[nodiscard]] SlotFound search(CurrentJob& job, const SubmitterLimits& limits, const SearchTerms& terms);
  [[nodiscard]] SlotFound seek_swap(CurrentJob& job, const SubmitterLimits& limits, const SearchTerms& terms);
  void make_match(const CurrentJob& job, const Placement& placement, std::string concurrency_limits);
  void defer(const CurrentJob& job, const Placement& placement, std::string concurrency_limits);
  void name_victims(const Placement& placement, Match& match) const;

  const PolicyNeeds& needs_;
  bool may_preempt_;
  MatchableSlots& slots_;
  Demand& demand_;
  const UsageTracker& usage_;
  Books& books_;
  const QuotaLimits& limits_;
  classad::Evaluator& evaluator_;
  StepAllowances& allowances_;
  Warnings& warnings_;
  JobScreens limit_screens_;
  ConcurrencyGate::Context concurrency_;
  std::unique_ptr<match::Matcher> matcher_;
  /// For the jobs that take no grants, where others do. Otherwise null.
  std::unique_ptr<match::Matcher> matcher_without_grants_;
  std::vector<std::unique_ptr<SlotRule>> rules_;
  std::unique_ptr<PreemptionStage> preemption_;  ///< Null if the matcher ranks claimed slots with free ones.
  Lookout* lookout_ = nullptr;
  std::vector<Match> matches_;
  std::vector<DeferredJob> deferred_;
};

}  // namespace parley::cycle
