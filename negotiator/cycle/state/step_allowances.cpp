#include "negotiator/cycle/state/step_allowances.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

namespace parley::cycle {

StepAllowances::StepAllowances(const PoolView& pool)
    : queues_{pool.queues}, slots_{pool.slots.size()}, allowance_{kSteps + (kStepsPerSlot * slots_)} {
  std::map<std::string_view, std::uint32_t> by_name;
  for (const Queue& queue : queues_)
    account_of_.push_back(by_name.try_emplace(queue.submitter, by_name.size()).first->second);
  accounts_.resize(by_name.size());
}

Rejection StepAllowances::refusal(std::uint32_t queue) const {
  const JobPosition costliest = accounts_[account_of_[queue]].costliest;
  const Queue& its_queue = queues_[costliest.queue];
  const ResourceRequest& job = its_queue.requests[costliest.request];
  return {
      .reason = Reason::evaluation_limit,
      .subject = its_queue.submitter,
      .sentence = fmt::format("the jobs of {} take more than the {} steps to evaluate that a submitter has "
                              "in a cycle, so the rest of them wait; the costliest was {}.{}",
                              its_queue.submitter, fmt::group_digits(allowance_), job.cluster, job.proc)};
}

std::vector<std::string> StepAllowances::warnings() const {
  std::vector<std::string> found;
  for (const Account& account : accounts_) {
    if (account.steps > allowance_) found.push_back(refusal(account.costliest.queue).sentence);
  }
  return found;
}

StepAllowances::Bill::Bill(StepAllowances& allowances, classad::Evaluator& evaluator, JobPosition job,
                           FreeSteps free, bool may_end_work)
    : evaluator_{evaluator},
      account_{allowances.accounts_[allowances.account_of_[job.queue]]},
      job_{job},
      free_{free},
      end_at_{may_end_work ? allowances.allowance_ : UINT64_MAX},
      outer_{evaluator.watch({&allowances.queues_[job.queue].requests[job.request].ad, this})} {}

void StepAllowances::Bill::charge(std::uint64_t steps) {
  const auto forgive = [&](std::uint64_t& free, std::uint64_t most) {
    const std::uint64_t forgiven = std::min({steps, free, most});
    free -= forgiven;
    steps -= forgiven;
  };
  forgive(free_.for_slots, kFreePerSlot);
  forgive(free_.for_anything, steps);
  if (steps == 0) return;
  steps_ += steps;
  account_.steps += steps;
  if (steps_ > account_.largest_bill) {
    account_.largest_bill = steps_;
    account_.costliest = job_;
  }
  if (account_.steps > end_at_) throw Spent{};
}

}  // namespace parley::cycle
