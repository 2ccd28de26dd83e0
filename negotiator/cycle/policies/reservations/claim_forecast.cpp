#include "negotiator/cycle/policies/reservations/claim_forecast.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace parley::cycle {

void ClaimForecast::add_claim(SlotPosition slot, const Amounts& amounts, const classad::Ad& job) {
  new_claims_[slot].push_back({end_if_started_now(job), amounts});
}

Amounts ClaimForecast::free_on(SlotPosition slot) const {
  Amounts free = table_[slot].amounts;
  if (const auto matched = new_claims_.find(slot); matched != new_claims_.end()) {
    for (const Claim& claim : matched->second) add(free, claim.amounts, -1);
  }
  return free;
}

ClaimForecast::Time ClaimForecast::start_on(SlotPosition slot, const Amounts& request) const {
  const SlotParents::Family* family = table_.parents().family_of(slot);
  assert(family != nullptr && family->parent == slot);

  std::vector<Claim> claims;
  if (const auto matched = new_claims_.find(slot); matched != new_claims_.end()) claims = matched->second;
  for (const SlotPosition child : family->children) {
    if (table_[child].in_pool)
      claims.push_back(
          {end_of(table_.ad(child), table_.read(child).number(attr::kJobStart)), table_[child].amounts});
  }
  std::erase_if(claims, [](const Claim& claim) { return !claim.end; });
  std::ranges::sort(claims, {}, &Claim::end);

  Amounts free = free_on(slot);
  Time start = table_.now();
  for (auto next = claims.begin(); !covers(free, request); ++next) {
    if (next == claims.end()) return std::nullopt;
    add(free, next->amounts);
    start = std::max(start, next->end);
  }
  return start;
}

ClaimForecast::Time ClaimForecast::end_of(const classad::Ad& job_or_claim,
                                          std::optional<double> start) const {
  constexpr double kNever = 1e15;
  const classad::Value duration = AdReader{job_or_claim, evaluator_}.value(attr::kAllowedJobDuration);
  // HTCondor does not enforce a duration that is not positive.
  if (!start || duration.is(classad::Type::boolean) || !(duration.number() > 0)) return std::nullopt;
  const double end = std::ceil(*start + *duration.number());
  return std::abs(end) < kNever ? Time{static_cast<std::int64_t>(end)} : std::nullopt;
}

}  // namespace parley::cycle
