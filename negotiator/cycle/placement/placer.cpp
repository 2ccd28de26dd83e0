#include "negotiator/cycle/placement/placer.hpp"

#include <algorithm>

#include "negotiator/ads/ad_reader.hpp"
#include "negotiator/ads/attributes.hpp"

namespace parley::cycle {
namespace {

using match::MatchKind;

// A job's Requirements need not mention what these policies go by.
bool needs_room(const PolicyKnobs& chosen_policies, const classad::Ad& job) {
  return chosen_policies.setup_requests ||
         (!chosen_policies.spread_keys.empty() && job.defines(attr::kSpreadBy));
}

/// One job's search. It passes the verdicts of the limits and rules on to the matcher and the stage.
class Seeker final : match::CandidateFilter, PlacementCheck {
 public:
  Seeker(CycleState& cycle, CurrentJob& applicant, const SubmitterLimits& allowance, const SearchTerms& terms)
      : cycle_{cycle},
        applicant_{applicant},
        allowance_{allowance},
        terms_{terms},
        checks_room_{terms.by_request || needs_room(cycle.settings.policies, applicant.job)} {
    for (SlotRule* rule : cycle.slot_rules) {
      if (rule->concerns(applicant)) rules_.push_back(rule);
    }
  }

  /// The matcher knows only ranks. So it is first asked for a slot without demerit, which shows it all the
  /// others if there is none, and then for one of the least demerit.
  Finding among_ranked() {
    const match::SlotQuery request{&applicant_.job, applicant_.run.autocluster, applicant_.submitter(),
                                   terms_.by_rank_only};
    match::SearchResult outcome = cycle_.matcher->find(request, *this);
    if (!outcome.best && least_refused_) {
      tolerated_ = *least_refused_;
      outcome = cycle_.matcher->find(request, *this);
    }
    if (outcome.best) found_.best = placement_of(*std::move(outcome.best));
    found_.refused_for_cost |= outcome.refused_for_cost;
    found_.gave_up = outcome.gave_up;
    return std::move(found_);
  }

  Finding by_stage(Finding before) {
    found_ = std::move(before);
    found_.best = cycle_.preemption->choose(applicant_, terms_.by_rank_only, *this);
    return std::move(found_);
  }

 private:
  [[nodiscard]] bool affords(MatchKind kind, double cost) const override {
    return (!terms_.free_only || kind != MatchKind::priority) && allowance_.affords(kind, cost);
  }

  [[nodiscard]] bool admits(const match::Candidate& candidate) override {
    if (terms_.free_only && candidate.score.kind != MatchKind::idle) return false;
    if (!checks_room_ && rules_.empty()) return passes_gate(candidate);
    const Placement placement = placement_of(candidate);
    const auto demerit = !checks_room_ || has_room(placement) ? verdict(placement) : std::nullopt;
    if (!demerit) return false;
    if (!(tolerated_ < *demerit)) return true;
    least_refused_ = std::min(*demerit, least_refused_.value_or(*demerit));
    return false;
  }

  [[nodiscard]] bool affords_priority(double cost) const override {
    return affords(MatchKind::priority, cost);
  }
  [[nodiscard]] bool may_displace(const Victim& victim) const override {
    return allowance_.may_displace(applicant_, victim);
  }

  [[nodiscard]] std::optional<Penalty> judge(const Placement& placement) override {
    if (affords(placement.candidate.score.kind, placement.candidate.cost)) return verdict(placement);
    found_.refused_for_cost = true;
    return std::nullopt;
  }

  std::optional<Penalty> verdict(const Placement& placement) {
    Penalty demerit;
    for (SlotRule* rule : rules_) {
      if (rule->allows(applicant_, placement, demerit)) continue;
      found_.refused_by = rule;
      return std::nullopt;
    }
    if (!passes_gate(placement.candidate)) return std::nullopt;
    if (allowance_.permits(applicant_, placement)) return demerit;
    found_.refused_for_cost = true;
    return std::nullopt;
  }

  bool passes_gate(const match::Candidate& candidate) {
    const bool passes = applicant_.gate.admits(cycle_.offers.slots()[candidate.slot]);
    found_.refused_for_concurrency |= !passes;
    return passes;
  }

  [[nodiscard]] bool has_room(const Placement& placement) const {
    const match::Slot& slot = cycle_.offers.slots()[placement.candidate.slot];
    Amounts room = cycle_.left_on(slot);
    for (const std::uint32_t child : placement.candidate.victims)
      add(room, cycle_.census.entries[slot.children[child].source].amounts);
    return covers(room, applicant_.request);
  }

  [[nodiscard]] Placement placement_of(match::Candidate candidate) const {
    const match::Slot& slot = cycle_.offers.slots()[candidate.slot];
    const bool by_rank = candidate.score.kind == MatchKind::rank;
    Placement placement{std::move(candidate)};
    if (slot.carved) {
      placement.amounts = cycle_.resources.from_slot_order(*slot.resources, placement.candidate.amounts);
    } else if (slot.resources != nullptr) {
      placement.amounts = applicant_.request;
      if (terms_.by_request) placement.candidate.cost = cycle_.weight_on(slot, applicant_.request);
    } else {
      placement.amounts = cycle_.census.entries[slot.source].amounts;
    }
    for (const std::uint32_t child : placement.candidate.victims)
      placement.victims.push_back({static_cast<std::uint32_t>(slot.children[child].source), by_rank});
    if (placement.victims.empty() && slot.occupant != match::kNobody)
      placement.victims.push_back({static_cast<std::uint32_t>(slot.source), by_rank});
    return placement;
  }

  CycleState& cycle_;
  CurrentJob& applicant_;
  const SubmitterLimits& allowance_;
  SearchTerms terms_;
  bool checks_room_;
  boost::container::small_vector<SlotRule*, 2> rules_;
  Penalty tolerated_;
  std::optional<Penalty> least_refused_;
  Finding found_;
};

void displace(CycleState& cycle, const Placement& placement, Match& match) {
  const PolicyKnobs& policies = cycle.settings.policies;
  const bool is_carved = cycle.offers.slots()[placement.candidate.slot].carved;
  std::string first_name;
  for (const Victim& victim : placement.victims) {
    const SlotSummary::Entry& entry = cycle.census.entries[victim.slot];
    const std::string name{
        AdReader{cycle.pool.slots[victim.slot].ad, cycle.evaluator}.text(attr::kName).value_or("")};
    if (entry.occupant != match::kNobody && (match.preempts.empty() || name < first_name)) {
      first_name = name;
      match.preempts = cycle.standings[entry.occupant].name;
    }
    const bool is_child = victim.slot != match.slot;
    if (is_child) match.victims.push_back(victim.slot);
    if (victim.offer) cycle.offers.withdraw(*victim.offer);
    if (entry.charged == match::kNobody || (!is_child && is_carved)) continue;
    // HTCondor goes on charging for a dynamic slot that is preempted through its parent.
    const bool still_charged =
        is_child && policies.sharing == Sharing::htcondor && policies.preemption == Preemption::htcondor;
    cycle.standings.add_use(entry.charged, {still_charged ? 0 : entry.weight, entry.amounts}, -1);
  }
}

}  // namespace

Finding find_place(CycleState& cycle, CurrentJob& applicant, const SubmitterLimits& allowance,
                   const SearchTerms& terms) {
  Seeker seeker{cycle, applicant, allowance, terms};
  Finding found = seeker.among_ranked();
  if (found.best || found.refused_for_concurrency || terms.free_only || cycle.preemption == nullptr)
    return found;
  // A job that fits a free slot preempts nobody, even if a limit keeps it from that slot.
  const SearchTerms any_free{.free_only = true, .by_request = terms.by_request};
  if ((found.refused_for_cost || terms.by_rank_only) &&
      find_place(cycle, applicant, SubmitterLimits{}, any_free).best)
    return found;
  return seeker.by_stage(std::move(found));
}

Finding seek_match(CycleState& cycle, CurrentJob& applicant, const SubmitterLimits& allowance,
                   const SearchTerms& terms) {
  if (!applicant.gate.is_open()) return {.refused_for_concurrency = true};
  Finding found = find_place(cycle, applicant, allowance, terms);
  if (found.gave_up || applicant.gate.gave_up())
    cycle.warn(applicant.name() + " stays idle: an expression that judges it takes too long to evaluate");
  return found;
}

void place(CycleState& cycle, const CurrentJob& applicant, JobBatch& run, const Placement& placement,
           GroupId negotiating_group) {
  const match::Candidate& chosen = placement.candidate;
  const match::Slot& slot = cycle.offers.slots()[chosen.slot];
  Match& match = cycle.plan.matches.emplace_back(Match{.queue = applicant.backlog.position,
                                                       .request = run.request,
                                                       .slot = static_cast<std::uint32_t>(slot.source),
                                                       .group = cycle.standings[applicant.submitter()].group,
                                                       .negotiating_group = negotiating_group,
                                                       .cost = chosen.cost,
                                                       .amounts = placement.amounts,
                                                       .concurrency_limits = applicant.gate.limits_on(slot)});
  cycle.census.concurrency.add(parse_limits(match.concurrency_limits));
  displace(cycle, placement, match);
  cycle.standings.add_use(applicant.submitter(), {chosen.cost, placement.amounts});
  for (SlotRule* rule : cycle.slot_rules) rule->placed(applicant, placement);

  run.pop_front(*applicant.backlog.queue);
  cycle.offers.take(chosen);
  if (chosen.slot < cycle.offers.ranked().size()) cycle.matcher->slot_changed(chosen.slot);
}

}  // namespace parley::cycle
