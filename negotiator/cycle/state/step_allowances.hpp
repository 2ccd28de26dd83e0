#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "classad/evaluator.hpp"
#include "negotiator/cycle/model/rejection.hpp"

namespace parley::cycle {

/// A job, by its place in the snapshot.
struct JobPosition {
  std::uint32_t queue;
  std::uint32_t request;
};

/// The steps of evaluation that each submitter's jobs may cost in one cycle. A submitter that has spent them
/// gets no further match, and costs no further time.
///
/// Only steps that are due to a job count, as classad::Blame decides. Of those, what an ordinary job would
/// cost is free, so that no number of ordinary jobs spends anything.
class StepAllowances {
 public:
  static constexpr std::uint64_t kSteps = 50'000'000;
  static constexpr std::uint64_t kStepsPerSlot = 5'000;

  explicit StepAllowances(const PoolView& pool);

  /// The result of `work`, which tries the job on slots. If the allowance is spent, before or meanwhile, the
  /// result is `instead`. Then `work` is not begun, or is ended by an exception out of the evaluator.
  template <typename Work, typename Result>
  Result search(classad::Evaluator& evaluator, JobPosition job, Work work, Result instead) {
    return spend(evaluator, job, {kFreeToSearch, kFreePerSlot * slots_}, work, std::move(instead));
  }
  /// The same for work that reads the job alone.
  template <typename Work, typename Result>
  Result read(classad::Evaluator& evaluator, JobPosition job, Work work, Result instead) {
    return spend(evaluator, job, {kFreeToRead}, work, std::move(instead));
  }
  /// For a little work that must not be left half done. It is charged, but never ended.
  template <typename Work>
  auto finish(classad::Evaluator& evaluator, JobPosition job, Work work) {
    Bill bill{*this, evaluator, job, {kFreeToRead}, false};
    return work();
  }

  [[nodiscard]] bool is_spent(std::uint32_t queue) const {
    return accounts_[account_of_[queue]].steps > allowance_;
  }
  /// The reason for the jobs of a queue whose allowance is spent.
  [[nodiscard]] Rejection refusal(std::uint32_t queue) const;
  /// One for each submitter that has spent its allowance.
  [[nodiscard]] std::vector<std::string> warnings() const;

 private:
  static constexpr std::uint64_t kFreeToRead = 2'000;
  static constexpr std::uint64_t kFreeToSearch = 20'000;  ///< Enough to compile a few patterns.
  static constexpr std::uint64_t kFreePerSlot = 200;

  /// The steps that one piece of work may take for nothing.
  struct FreeSteps {
    std::uint64_t for_anything;
    std::uint64_t for_slots = 0;  ///< No evaluation gets more than kFreePerSlot of these.
  };

  struct Account {
    std::uint64_t steps = 0;
    std::uint64_t largest_bill = 0;
    JobPosition costliest{};
  };

  struct Spent {};

  /// Has the evaluator charge a job's steps to its submitter, for as long as it lives.
  class Bill final : classad::Meter {
   public:
    Bill(StepAllowances& allowances, classad::Evaluator& evaluator, JobPosition job, FreeSteps free,
         bool may_end_work);
    ~Bill() override { evaluator_.watch(outer_); }
    Bill(const Bill&) = delete;
    Bill& operator=(const Bill&) = delete;

   private:
    void charge(std::uint64_t steps) override;

    classad::Evaluator& evaluator_;
    Account& account_;
    JobPosition job_;
    FreeSteps free_;
    std::uint64_t end_at_;
    std::uint64_t steps_ = 0;
    classad::Watch outer_;
  };

  template <typename Work, typename Result>
  Result spend(classad::Evaluator& evaluator, JobPosition job, FreeSteps free, Work& work, Result instead) {
    if (is_spent(job.queue)) return instead;
    try {
      Bill bill{*this, evaluator, job, free, true};
      Result result = work();
      // A part of the work that had a bill of its own may have been ended.
      if (is_spent(job.queue)) return instead;
      return result;
    } catch (const Spent&) {
      return instead;
    }
  }

  std::span<const Queue> queues_;
  std::uint64_t slots_;
  std::uint64_t allowance_;
  std::vector<std::uint32_t> account_of_;  ///< By queue. A submitter has one account for all its schedds.
  std::vector<Account> accounts_;
};

}  // namespace parley::cycle
