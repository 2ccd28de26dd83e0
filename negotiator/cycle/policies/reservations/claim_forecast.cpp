#include "negotiator/cycle/policies/reservations/claim_forecast.hpp"

#include <algorithm>
#include <cmath>

#include "negotiator/ads/ad_reader.hpp"
#include "negotiator/ads/attributes.hpp"

namespace parley::cycle {

void ClaimForecast::add_claim(std::uint32_t slot, const Amounts& amounts, const classad::Ad& job) {
  new_claims_[slot].push_back({end_of(job, static_cast<double>(cycle_.pool.now)), amounts});
}

Amounts ClaimForecast::free_on(std::uint32_t slot) const {
  Amounts free = cycle_.census.entries[slot].amounts;
  if (const auto matched = new_claims_.find(slot); matched != new_claims_.end()) {
    for (const Claim& claim : matched->second) add(free, claim.amounts, -1);
  }
  return free;
}

ClaimForecast::Time ClaimForecast::start_on(std::uint32_t slot, const Amounts& request) const {
  std::vector<Claim> claims;
  if (const auto matched = new_claims_.find(slot); matched != new_claims_.end()) claims = matched->second;
  for (const std::uint32_t child : suitability_.lineage().family_of(slot)->children) {
    if (!cycle_.census.entries[child].in_pool) continue;
    const classad::Ad& ad = cycle_.pool.slots[child].ad;
    claims.push_back({end_of(ad, AdReader{ad, cycle_.evaluator}.number(attr::kJobStart)),
                      cycle_.census.entries[child].amounts});
  }
  std::erase_if(claims, [](const Claim& claim) { return !claim.end; });
  std::ranges::sort(claims, {}, &Claim::end);

  Amounts free = free_on(slot);
  Time start = cycle_.pool.now;
  for (auto next = claims.begin(); !covers(free, request); ++next) {
    if (next == claims.end()) return std::nullopt;
    add(free, next->amounts);
    start = std::max(start, next->end);
  }
  return start;
}

ClaimForecast::Time ClaimForecast::end_of(const classad::Ad& ad, std::optional<double> start) const {
  constexpr double kNever = 1e15;
  const classad::Value duration = AdReader{ad, cycle_.evaluator}.value(attr::kAllowedJobDuration);
  // A duration that is not positive is not enforced.
  if (!start || duration.is(classad::Type::boolean) || !(duration.number() > 0)) return std::nullopt;
  const double end = std::ceil(*start + *duration.number());
  return std::abs(end) < kNever ? Time{static_cast<std::int64_t>(end)} : std::nullopt;
}

}  // namespace parley::cycle
