#include "negotiator/cycle/placement/placer.hpp"

#include <cassert>

namespace parley::cycle {

Placer::Placer(const CycleSettings& settings, MatchableSlots& slots, Demand& demand,
               const UsageTracker& usage, Books& books, const QuotaLimits& limits,
               const MakeMatcher& make_matcher, classad::Evaluator& evaluator, Warnings& warnings)
    : needs_{settings.needs},
      may_preempt_{settings.consider_preemption},
      slots_{slots},
      demand_{demand},
      usage_{usage},
      books_{books},
      limits_{limits},
      evaluator_{evaluator},
      allowances_{demand.allowances()},
      warnings_{warnings},
      limit_screens_{demand.dependencies()},
      concurrency_{evaluator, allowances_,   books.concurrency(), settings.concurrency,
                   warnings,  limit_screens_} {
  if (!make_matcher) return;
  matcher_ = make_matcher(slots.ranked());
  if (!slots.ranked_without_grants().empty())
    matcher_without_grants_ = make_matcher(slots.ranked_without_grants());
}

void Placer::set_preemption(std::unique_ptr<PreemptionStage> stage) {
  assert(needs_.preemption_stage && "otherwise the matcher has the claimed slots too");
  preemption_ = std::move(stage);
}

CurrentJob Placer::job_of(const IdleQueue& queue, const JobBatch& batch, GroupId negotiating_group) {
  assert(batch.jobs > 0);
  return {queue, batch, negotiating_group, demand_.request_of(queue, batch), usage_, limits_, concurrency_};
}

SlotFound Placer::find(CurrentJob& job, const SubmitterLimits& limits, const SearchTerms& terms) {
  if (lookout_ != nullptr && !lookout_->sees_hope(books_.partition(), job, terms.by_rank_only)) return {};
  return allowances_.search(
      evaluator_, job.position, [&] { return search(job, limits, terms); }, SlotFound{.out_of_steps = true});
}

SlotFound Placer::search(CurrentJob& job, const SubmitterLimits& limits, const SearchTerms& terms) {
  SlotSearch asking{job, terms, limits, rules_, slots_, needs_};
  asking.ask(matcher_without_grants_ && !job.takes_grants() ? *matcher_without_grants_ : *matcher_);
  const SlotFound& found = asking.found;
  if (preemption_ && !found.best && !found.refused_for_concurrency && !terms.free_only) {
    // A job that fits a free slot preempts nobody, even if a limit keeps it from that slot.
    const bool fits_free_slot =
        !job.must_swap && (found.refused_for_cost || terms.by_rank_only) &&
        search(job, SubmitterLimits{},
               {.free_only = true, .by_request = terms.by_request, .schedd = terms.schedd})
            .best;
    if (!fits_free_slot) asking.ask(*preemption_);
  }
  return std::move(asking.found);
}

SlotFound Placer::seek_match(CurrentJob& job, const SubmitterLimits& limits, const SearchTerms& terms) {
  if (!job.gate.is_open()) return {.refused_for_concurrency = true};
  SlotFound found =
      passes_a_cap(job.submitter(), job.request) ? seek_swap(job, limits, terms) : find(job, limits, terms);
  if (job.batch.keeps_room && found.best && !found.best->victims.empty()) {
    // Waiting for a machine's next match comes before preempting anybody, in any partition.
    SearchTerms free = terms;
    free.free_only = true;
    return {.best = seek_match(job, limits, free).best};
  }
  if (found.gave_up || job.gate.gave_up())
    warnings_.add(job.queue.name_of(job.batch) +
                  " stays idle: an expression that judges it takes too long to evaluate");
  return found;
}

SlotFound Placer::seek_swap(CurrentJob& job, const SubmitterLimits& limits, const SearchTerms& terms) {
  if (!may_preempt_ || terms.free_only) return {};
  job.must_swap = true;
  SlotFound found = find(job, limits, terms);
  job.must_swap = false;
  // A larger share would not lift the cap.
  found.refused_for_cost = false;
  return found;
}

bool Placer::passes_a_cap(SubmitterId submitter, const Amounts& amounts) const {
  return books_.caps().first_passed(usage_[submitter].group, amounts).has_value();
}

std::optional<Rejection> Placer::cap_passed_by(const CurrentJob& job) const {
  const auto cap = books_.caps().first_passed(usage_[job.submitter()].group, job.request);
  return cap ? std::optional{books_.caps().refusal_by(*cap, job.request)} : std::nullopt;
}

void Placer::place(const CurrentJob& job, JobBatch& batch, const Placement& placement) {
  assert(&batch == &job.batch);
  const match::Candidate& chosen = placement.candidate;
  const match::Slot& slot = slots_[chosen.slot];
  std::string concurrency_limits;
  allowances_.finish(evaluator_, job.position, [&] { concurrency_limits = job.gate.limits_on(slot); });
  books_.add_concurrency_limits(concurrency_limits, placement.deferred ? &Held::reserved : &Held::matched);
  if (placement.deferred) {
    defer(job, placement, std::move(concurrency_limits));
  } else {
    make_match(job, placement, std::move(concurrency_limits));
  }
  for (const std::unique_ptr<SlotRule>& rule : rules_)
    allowances_.finish(evaluator_, job.position, [&] { rule->placed(job, placement); });

  batch.pop_front(*job.queue.queue);
  for (const Victim& victim : placement.victims) {
    if (victim.matchable) slots_.withdraw(*victim.matchable);
  }
  slots_.take(chosen, job.takes_grants());
  if (chosen.slot.value() >= slots_.ranked().size()) return;
  matcher_->slot_changed(chosen.slot);
  if (lookout_ != nullptr) lookout_->slot_changed(books_.partition(), chosen.slot);
  if (matcher_without_grants_) matcher_without_grants_->slot_changed(chosen.slot);
}

void Placer::make_match(const CurrentJob& job, const Placement& placement, std::string concurrency_limits) {
  const match::Slot& slot = slots_[placement.candidate.slot];
  const bool is_granted = slot.by_grant && job.takes_grants();
  Match& match = matches_.emplace_back(Match{.queue = job.queue.position,
                                             .request = job.batch.request,
                                             .slot = slot.source,
                                             .carved = job.carves(slot),
                                             .shares_claim = is_granted && placement.victims.empty(),
                                             .group = usage_[job.submitter()].group,
                                             .negotiating_group = job.negotiating_group,
                                             .cost = books_.pool_cost(job, placement),
                                             .amounts = placement.amounts,
                                             .concurrency_limits = std::move(concurrency_limits),
                                             .partition = books_.partition(),
                                             .cost_in_partition = placement.candidate.cost});
  name_victims(placement, match);
  books_.charge(match, job, placement, own_cost(job, placement));
  if (is_granted)
    slots_.grant(placement.candidate.slot, {job.queue.position, match.shares_claim && job.grantee().shares});
}

double Placer::own_cost(const CurrentJob& job, const Placement& placement) const {
  const match::Slot& slot = slots_[placement.candidate.slot];
  const double charged = placement.candidate.cost;
  if (slot.resources == nullptr || job.carves(slot)) return charged;
  return std::min(charged, slots_.weight_on(slot, job.request));
}

void Placer::defer(const CurrentJob& job, const Placement& placement, std::string concurrency_limits) {
  const Deferral deferral{slots_[placement.candidate.slot].source, job.queue.position};
  const Load kept{placement.candidate.cost, placement.amounts};
  books_.keep(job.submitter(), deferral.slot, kept, kept, 1);
  const std::string slot = slots_.table().name(deferral.slot);
  Rejection why = job.queue.rejection_of(
      job.batch,
      {.reason = Reason::one_match_a_cycle,
       .subject = slot,
       .sentence = slot + " keeps room for the job, but its one match of this cycle is for other jobs"});
  why.jobs = 1;
  JobBatch alone = job.batch;
  alone.jobs = 1;
  deferred_.push_back(
      {deferral, alone, job.submitter(), kept, std::move(concurrency_limits), std::move(why)});
}

void Placer::set_aside(DeferredJob job, Plan& plan) {
  if (plan.deferrals.empty() || plan.deferrals.back() != job.deferral) plan.deferrals.push_back(job.deferral);
  demand_.set_aside(std::move(job.why));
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
