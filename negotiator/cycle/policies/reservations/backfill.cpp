#include "negotiator/cycle/policies/reservations/backfill.hpp"

#include "negotiator/ads/ad_reader.hpp"
#include "negotiator/ads/attributes.hpp"

namespace parley::cycle {

void Backfill::keep(std::uint32_t slot, Amounts amounts, std::string job) {
  const ClaimForecast::Time start = outlook_.start_on(slot, amounts);
  kept_[slot] = {std::move(amounts), std::move(job), start};
}

bool Backfill::allows(const CurrentJob& applicant, const Placement& placement, Penalty& /*demerit*/) {
  const match::Slot& slot = cycle_.offers.slots()[placement.candidate.slot];
  const auto found = kept_.find(static_cast<std::uint32_t>(suitability_.lineage().host_of(slot.source)));
  if (found == kept_.end()) return true;
  const auto& [host, kept] = *found;
  // Without a consumption policy, the schedd could fill the rest of the slot with long jobs.
  const bool may_backfill = slot.carved && placement.victims.empty();
  if (may_backfill) {
    const ClaimForecast::Time end = outlook_.end_of(applicant.job, static_cast<double>(cycle_.pool.now));
    if ((end && kept.start && *end <= *kept.start) || leaves_enough(host, placement.amounts)) return true;
  }
  last_refused_ = host;
  could_be_short_ = may_backfill && kept.start > cycle_.pool.now;
  return false;
}

bool Backfill::leaves_enough(std::uint32_t slot, const Amounts& taken) const {
  const Amounts free = outlook_.free_on(slot);
  for (std::size_t i = 0; i < taken.size(); ++i) {
    if (taken[i] > 0 && free[i] - taken[i] < kept_.at(slot).amounts[i]) return false;
  }
  return true;
}

Rejection Backfill::objection() const {
  const Kept& kept = kept_.at(last_refused_);
  const std::string name{
      AdReader{cycle_.pool.slots[last_refused_].ad, cycle_.evaluator}.text(attr::kName).value_or("")};
  std::string sentence = fmt::format("{} has room, but is reserved for {}", name, kept.job);
  if (could_be_short_)
    sentence +=
        fmt::format("; an AllowedJobDuration of {} or less would end in time", *kept.start - cycle_.pool.now);
  return {.reason = Reason::reserved_for_other, .subject = name, .sentence = std::move(sentence)};
}

void Backfill::placed(const CurrentJob& applicant, const Placement& placement) {
  const auto slot = static_cast<std::uint32_t>(cycle_.offers.slots()[placement.candidate.slot].source);
  if (cycle_.census.entries[slot].partitionable && placement.victims.empty())
    outlook_.add_claim(slot, placement.amounts, applicant.job);
}

}  // namespace parley::cycle
