#include "negotiator/cycle/policies/reservations/backfill.hpp"

#include <fmt/core.h>

namespace parley::cycle {

void Backfill::keep(SlotPosition slot, Amounts amounts, std::string job) {
  const ClaimForecast::Time start = forecast_.start_on(slot, amounts);
  kept_[slot] = {std::move(amounts), std::move(job), start};
}

bool Backfill::allows(const CurrentJob& job, const Placement& placement, Penalty& /*penalty*/) {
  const match::Slot& slot = slots_[placement.candidate.slot];
  const auto found = kept_.find(table_.parents().parent_or_self(slot.source));
  if (found == kept_.end()) return true;
  const auto& [reserved, kept] = *found;

  // Without a grant or a consumption policy, the schedd could fill the rest of the slot with long jobs.
  const bool may_backfill = job.carves(slot) && placement.victims.empty();
  if (may_backfill) {
    const ClaimForecast::Time end = forecast_.end_if_started_now(job.ad());
    if ((end && kept.start && *end <= *kept.start) || leaves_enough(reserved, placement.amounts)) return true;
  }
  last_refused_ = reserved;
  shorter_job_would_pass_ = may_backfill && kept.start > table_.now();
  return false;
}

bool Backfill::leaves_enough(SlotPosition slot, const Amounts& taken) const {
  const Amounts free = forecast_.free_on(slot);
  for (std::size_t i = 0; i < taken.size(); ++i) {
    if (taken[i] > 0 && free[i] - taken[i] < kept_.at(slot).amounts[i]) return false;
  }
  return true;
}

Rejection Backfill::last_rejection() const {
  const Kept& kept = kept_.at(last_refused_);
  const std::string name = table_.name(last_refused_);
  std::string sentence = fmt::format("{} has room, but is reserved for {}", name, kept.job);
  if (shorter_job_would_pass_)
    sentence +=
        fmt::format("; an AllowedJobDuration of {} or less would end in time", *kept.start - table_.now());
  return {.reason = Reason::reserved_for_other, .subject = name, .sentence = std::move(sentence)};
}

void Backfill::placed(const CurrentJob& job, const Placement& placement) {
  const SlotPosition slot = slots_[placement.candidate.slot].source;
  if (table_[slot].partitionable && placement.victims.empty())
    forecast_.add_claim(slot, placement.amounts, job.ad());
}

}  // namespace parley::cycle
