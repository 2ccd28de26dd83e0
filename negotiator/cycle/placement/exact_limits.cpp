#include "negotiator/cycle/placement/exact_limits.hpp"

namespace parley::cycle {

// The cost alone decides only for a free slot whose cost is exact. The others are left to permits().
bool ExactLimits::affords(match::MatchKind kind, double cost) const {
  return kind != match::MatchKind::idle || !slots_.costs_are_exact() || first_passed(cost, {}) == nullptr;
}

bool ExactLimits::permits(const CurrentJob& /*job*/, const Placement& placement) const {
  return first_passed(placement.candidate.cost, placement.victims) == nullptr;
}

std::optional<Rejection> ExactLimits::refusal(double cost, std::span<const Victim> victims) const {
  const Limit* limit = first_passed(cost, victims);
  if (limit == nullptr) return std::nullopt;
  return quotas_.refusal_by(*limit, submitter_, cost);
}

const ExactLimits::Limit* ExactLimits::first_passed(double cost, std::span<const Victim> victims) const {
  for (const Limit& limit : limits_) {
    double after = limit.used + cost;
    for (const Victim& victim : victims) {
      const SlotTable::Entry& entry = slots_.table()[victim.slot];
      if (counts_against(limit, entry.charged)) after -= entry.weight;
    }
    if (clearly_less(limit.max, after)) return &limit;
  }
  return nullptr;
}

bool ExactLimits::counts_against(const Limit& limit, SubmitterId holder) const {
  if (holder == match::kNobody || limit.reason == Reason::ceiling) return holder == submitter_;
  return usage_.tree().contains(limit.group, usage_[holder].group);
}

}  // namespace parley::cycle
