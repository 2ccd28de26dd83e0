#include "negotiator/pool/live/grant_writer.hpp"

#include <algorithm>

#include "negotiator/ads/job_ad.hpp"
#include "negotiator/ads/slot_ad.hpp"

namespace parley::pool {
namespace {

// What a grant leaves unused stays idle until it can no longer be filled, so that time is short. A schedd
// makes hundreds of claims a second.
constexpr std::int64_t kLeastFillSeconds = 5;
constexpr std::int64_t kClaimsPerSecond = 20;

/// No grant lists more of a slot's children, whatever its ad says.
constexpr std::int64_t kMaxChildren = 4096;

/// A time from an ad, made safe to add to.
std::int64_t as_time(std::optional<std::int64_t> time) {
  return std::clamp<std::int64_t>(time.value_or(0), 0, std::int64_t{1} << 40);
}

/// How far the sender's clock is ahead of the collector's.
std::int64_t clock_lead(const AdReader& ad) {
  const auto sent = ad.integer(attr::kMyCurrentTime);
  const auto heard = ad.integer(attr::kLastHeardFrom);
  return sent && heard ? as_time(sent) - as_time(heard) : 0;
}

}  // namespace

GrantWriter::GrantWriter(const cycle::Plan& plan, const cycle::Snapshot& snapshot,
                         const cycle::CycleSettings& settings, const GrantSettings& knobs, std::int64_t now)
    : plan_{plan}, snapshot_{snapshot}, settings_{settings}, knobs_{knobs}, now_{now} {
  if (plan.grants.empty()) return;
  for (const cycle::Match& match : plan.matches) ++jobs_by_schedd_[snapshot.queues[match.queue].schedd];
}

// Neither outlasts the time for which the match counts against the limits.
GrantWriter::Deadlines GrantWriter::deadlines_of(const cycle::Queue& queue) const {
  const std::int64_t fill = kLeastFillSeconds + (jobs_by_schedd_.at(queue.schedd) / kClaimsPerSecond);
  const std::int64_t most = std::max(kLeastFillSeconds, knobs_.match_timeout);
  return {.starts_until = now_ + std::min(most, std::max(fill, knobs_.schedd_timeout)),
          .fills_until = now_ + std::min(most, fill)};
}

GrantTerms GrantWriter::terms_of(const cycle::Grant& grant) {
  const cycle::Match& first = plan_.matches[grant.matches.front()];
  const cycle::Queue& queue = snapshot_.queues[first.queue];
  const AdReader schedd{queue.ad, evaluator_};
  const std::int64_t lead = clock_lead(schedd);
  const Deadlines deadlines = deadlines_of(queue);
  GrantTerms terms{.max_cores = grant.max_cores,
                   .starts_until = deadlines.starts_until + lead,
                   .fills_until = deadlines.fills_until + lead,
                   .preempts = !first.preempted_slots().empty(),
                   .spreads = !settings_.policies.spread_keys.empty(),
                   .compares_limits = schedd.holds(classad::Name{"CLAIM_RECYCLING_CONSIDER_LIMITS"})};
  if (grant.is_backfill || knobs_.claim_life == 0) {
    terms.reuses_until = 0;
  } else if (knobs_.claim_life) {
    terms.reuses_until = now_ + *knobs_.claim_life + lead;
  }
  if (first.shares_claim) terms.baseline = baseline_of(snapshot_.slots[first.slot].ad);
  for (const std::size_t i : grant.matches) {
    const cycle::Match& match = plan_.matches[i];
    const std::int64_t autocluster = JobAd{queue.requests[match.request].ad, evaluator_}.autocluster();
    if (terms.runs.empty() || terms.runs.back().autocluster != autocluster)
      terms.runs.push_back({autocluster, 0, 0});
    ++terms.runs.back().jobs;
    terms.runs.back().cores += match.cost;  // Read only with max_cores, and then a cost is in cores.
  }
  return terms;
}

GrantTerms::Baseline GrantWriter::baseline_of(const classad::Ad& slot) {
  const SlotAd ad{slot, evaluator_};
  const std::int64_t sent = as_time(ad.integer(attr::kMyCurrentTime));
  // A child of the second in which the ad was sent may be one that the ad shows.
  std::int64_t since = sent + 1;
  const classad::Expr* list = slot.find(attr::kChildEnteredCurrentState);
  if (const auto* children = list != nullptr ? list->as<classad::ListExpr>() : nullptr) {
    const auto is_older = [&](const classad::Expr* entered) {
      return evaluator_.evaluate(*entered, slot).number() < static_cast<double>(sent);
    };
    if (std::ranges::all_of(children->items, is_older)) since = sent;
  }
  return {
      .children = std::clamp<std::int64_t>(ad.integer(attr::kNumDynamicSlots).value_or(0), 0, kMaxChildren),
      .cores = std::clamp(ad.number(attr::kCpus).value_or(0), 0.0, 1e9),
      .claims_since = since};
}

}  // namespace parley::pool
