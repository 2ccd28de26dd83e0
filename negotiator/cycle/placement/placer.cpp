#include "negotiator/cycle/placement/placer.hpp"

#include <cassert>

namespace parley::cycle {

Placer::Placer(const CycleSettings& settings, MatchableSlots& slots, Demand& demand, UsageTracker& usage,
               const QuotaLimits& limits, std::unique_ptr<match::Matcher> matcher,
               classad::Evaluator& evaluator, Warnings& warnings)
    : needs_{settings.needs},
      slots_{slots},
      demand_{demand},
      usage_{usage},
      limits_{limits},
      evaluator_{evaluator},
      allowances_{demand.allowances()},
      warnings_{warnings},
      concurrency_{evaluator, allowances_, usage.concurrency(), settings.concurrency, warnings},
      matcher_{std::move(matcher)} {}

void Placer::set_preemption(std::unique_ptr<PreemptionStage> stage) {
  assert(needs_.preemption_stage && "otherwise the matcher has the claimed slots too");
  preemption_ = std::move(stage);
}

CurrentJob Placer::job_of(const IdleQueue& queue, const JobBatch& batch, GroupId negotiating_group) {
  assert(batch.jobs > 0);
  return {queue, batch, negotiating_group, demand_.request_of(queue, batch), usage_, limits_, concurrency_};
}

SlotFound Placer::find(CurrentJob& job, const SubmitterLimits& limits, const SearchTerms& terms) {
  return allowances_.search(
      evaluator_, job.position, [&] { return search(job, limits, terms); }, SlotFound{.out_of_steps = true});
}

SlotFound Placer::search(CurrentJob& job, const SubmitterLimits& limits, const SearchTerms& terms) {
  SlotSearch asking{job, terms, limits, rules_, slots_, needs_};
  asking.ask(*matcher_);
  const SlotFound& found = asking.found;
  if (preemption_ && !found.best && !found.refused_for_concurrency && !terms.free_only) {
    // A job that fits a free slot preempts nobody, even if a limit keeps it from that slot.
    const bool fits_free_slot =
        (found.refused_for_cost || terms.by_rank_only) &&
        search(job, SubmitterLimits{}, {.free_only = true, .by_request = terms.by_request}).best;
    if (!fits_free_slot) asking.ask(*preemption_);
  }
  return std::move(asking.found);
}

SlotFound Placer::seek_match(CurrentJob& job, const SubmitterLimits& limits, const SearchTerms& terms) {
  if (!job.gate.is_open()) return {.refused_for_concurrency = true};
  SlotFound found = find(job, limits, terms);
  if (found.gave_up || job.gate.gave_up())
    warnings_.add(job.queue.name_of(job.batch) +
                  " stays idle: an expression that judges it takes too long to evaluate");
  return found;
}

std::size_t Placer::place(const CurrentJob& job, JobBatch& batch, const Placement& placement) {
  assert(&batch == &job.batch);
  const match::Candidate& chosen = placement.candidate;
  const match::Slot& slot = slots_[chosen.slot];
  Match& match = matches_.emplace_back(Match{.queue = job.queue.position,
                                             .request = batch.request,
                                             .slot = slot.source,
                                             .carved = slot.carved,
                                             .group = usage_[job.submitter()].group,
                                             .negotiating_group = job.negotiating_group,
                                             .cost = chosen.cost,
                                             .amounts = placement.amounts});
  allowances_.finish(evaluator_, job.position, [&] { match.concurrency_limits = job.gate.limits_on(slot); });
  name_victims(placement, match);
  usage_.add_concurrency_limits(match.concurrency_limits);
  slots_.table().charge(match, job.submitter(), usage_);
  for (const std::unique_ptr<SlotRule>& rule : rules_)
    allowances_.finish(evaluator_, job.position, [&] { rule->placed(job, placement); });

  batch.pop_front(*job.queue.queue);
  for (const Victim& victim : placement.victims) {
    if (victim.matchable) slots_.withdraw(*victim.matchable);
  }
  slots_.take(chosen);
  if (chosen.slot.value() < slots_.ranked().size()) matcher_->slot_changed(chosen.slot);
  return matches_.size() - 1;
}

std::uint64_t Placer::room_for(const CurrentJob& job, SlotId slot) {
  return allowances_.finish(evaluator_, job.position,
                            [&] { return slots_.room_for(slots_[slot], job.ad()); });
}

// Of several displaced submitters, the match names the one whose slot has the first name.
void Placer::name_victims(const Placement& placement, Match& match) const {
  const SlotTable& table = slots_.table();
  std::string first_name;
  for (const Victim& victim : placement.victims) {
    if (victim.slot != match.slot) match.victims.push_back(victim.slot);
    const SubmitterId occupant = table[victim.slot].occupant;
    std::string name = table.name(victim.slot);
    if (occupant == match::kNobody || (!match.preempts.empty() && name >= first_name)) continue;
    first_name = std::move(name);
    match.preempts = usage_[occupant].name;
  }
}

}  // namespace parley::cycle
