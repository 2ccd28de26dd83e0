#include "negotiator/cycle/placement/exact_limits.hpp"

namespace parley::cycle {

ExactLimits::ExactLimits(const CycleState& cycle, SubmitterId submitter)
    : cycle_{cycle}, submitter_{submitter} {
  const Submitter& who = cycle.standings[submitter];
  if (who.ceiling) limits_.push_back({std::nullopt, who.use, static_cast<double>(*who.ceiling)});
  const accounting::GroupTree& tree = cycle.settings.groups;
  for (GroupId group = who.group; group != accounting::kRoot; group = tree[group].parent) {
    if (!tree[group].accepts_surplus && !tree[group].autoregroup)
      limits_.push_back({group, cycle.standings.subtree_use(group), cycle.quotas[group].subtree});
  }
}

// Only a shortcut for permits(). Victims can make room, and the matcher gives all of a plain partitionable
// slot as its cost.
bool ExactLimits::affords(match::MatchKind kind, double cost) const {
  return kind != match::MatchKind::idle || !cycle_.pool.carve_plain_slots || passed(cost, {}) == nullptr;
}

bool ExactLimits::permits(const CurrentJob& /*applicant*/, const Placement& placement) const {
  return passed(placement.candidate.cost, placement.victims) == nullptr;
}

std::optional<Rejection> ExactLimits::obstacle(double cost, std::span<const Victim> victims) const {
  const Limit* limit = passed(cost, victims);
  if (limit == nullptr) return std::nullopt;
  return Rejection{.reason = limit->group ? Reason::group_quota : Reason::ceiling,
                   .subject = limit->group ? cycle_.settings.groups[*limit->group].name
                                           : cycle_.standings[submitter_].name,
                   .used = limit->used,
                   .limit = limit->most,
                   .cost = cost};
}

const ExactLimits::Limit* ExactLimits::passed(double cost, std::span<const Victim> victims) const {
  for (const Limit& limit : limits_) {
    double after = limit.used + cost;
    for (const Victim& victim : victims) {
      const SlotSummary::Entry& entry = cycle_.census.entries[victim.slot];
      if (counts_against(limit, entry.charged)) after -= entry.weight;
    }
    if (clearly_less(limit.most, after)) return &limit;
  }
  return nullptr;
}

bool ExactLimits::counts_against(const Limit& limit, SubmitterId holder) const {
  if (holder == match::kNobody || !limit.group) return holder == submitter_;
  return cycle_.settings.groups.contains(*limit.group, cycle_.standings[holder].group);
}

}  // namespace parley::cycle
