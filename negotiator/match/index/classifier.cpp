#include "negotiator/match/index/classifier.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace parley::match {

Classifier::Classifier(const MatcherInputs& inputs, const Shapes& shapes, Formulas& formulas, Binder& binder,
                       MatchEvaluator& match_evaluator)
    : inputs_{inputs},
      shapes_{shapes},
      formulas_{formulas},
      binder_{binder},
      match_evaluator_{match_evaluator} {}

RequestClass Classifier::classify(const SlotQuery& request, Key& identity) {
  const Ad& job = *request.ad;
  const auto segments = binder_.context().rows.segments();
  const bool hides_scope = hides_keyword(job);
  conjunctions_.clear();
  ranks_.clear();
  RequestClass result;
  result.families.resize(shapes_.families().size());
  result.segments.reserve(segments.size());
  bool meets_occupants = false;
  for (const Segment& segment : segments) {
    const SlotShape& shape = *segment.shape;
    if (hides_scope || shape.handling == Handling::unindexed) {
      result.segments.push_back({.handling = Handling::unindexed});
      continue;
    }
    FamilyPlan& family = result.families[shape.family];
    if (!family.used) plan_family(shapes_.families()[shape.family], job, request.submitter, family);
    result.segments.push_back(plan_segment(shape, result, job, request.submitter));
    meets_occupants |= shape.prefers_job != nullptr;
  }
  result.over_budget = binder_.take_ran_away();

  result.identify(identity);
  if (std::ranges::any_of(result.segments,
                          [](const SegmentPlan& plan) { return plan.handling != Handling::indexed; })) {
    // The MatchEvaluator reads the job itself, so only an identical request is sure to fare the same.
    identity.push_back(request.autocluster);
    identity.push_back(request.submitter);
    result.uses_match_evaluator = true;
  }
  identity.push_back(meets_occupants ? request.submitter : kNobody);
  return result;
}

void Classifier::plan_family(const SlotFamily& family, const Ad& job, SubmitterId submitter,
                             FamilyPlan& plan) {
  plan.used = true;
  const Binder::JobView view{job, family.subset, submitter};
  plan.job_rank = &binder_.bind_rank(formulas_.of(*inputs_.rules.rank, {job, Side::job, family.subset}),
                                     ResultKind::job_rank, view);
  if (family.carved_sample != nullptr && !plan_carving(family, view, plan)) return;
  const Ad job_as_carved = plan.job_as_carved(job);
  for (const Formula* clause :
       formulas_.clauses(*inputs_.rules.requirements, {job_as_carved, Side::job, family.subset})) {
    binder_.add(plan.requirements, *clause, {job_as_carved, family.subset, submitter});
  }
}

bool Classifier::plan_carving(const SlotFamily& family, const Binder::JobView& view, FamilyPlan& plan) {
  const Slot& sample = *family.carved_sample;
  plan.amounts_vary = binder_.leads_to_slot(family.read_by_consumption, view);
  if (plan.amounts_vary) return false;
  auto amounts = match_evaluator_.amounts(sample.ad, *sample.resources, view.job);
  plan.excluded = !amounts;
  if (plan.excluded) return false;
  plan.amounts = std::move(*amounts);
  MatchEvaluator::request_exactly(plan.requests, *sample.resources, plan.amounts, view.job);
  for (std::size_t i = 0; i < plan.amounts.size(); ++i) {
    plan.requirements.add(binder_.column({.name = sample.resources->list[i].name}, true),
                          {plan.amounts[i], std::numeric_limits<double>::infinity()});
  }
  return true;
}

SegmentPlan Classifier::plan_segment(const SlotShape& shape, RequestClass& request_class, const Ad& job,
                                     SubmitterId submitter) {
  const FamilyPlan& family = request_class.families[shape.family];
  if (family.amounts_vary && shape.handling == Handling::enlarged) return {.handling = Handling::unindexed};
  SegmentPlan plan{.handling = family.amounts_vary ? Handling::ranks_only : shape.handling,
                   .excluded = family.excluded,
                   .family = &family};
  if (plan.excluded) return plan;
  const SlotSubset subset = shapes_.families()[shape.family].subset;
  const Binder::JobView view{job, subset, submitter};
  plan.pre_job_rank = pool_rank(*shape.pre_job_rank, view);
  plan.post_job_rank = pool_rank(*shape.post_job_rank, view);
  if (plan.handling == Handling::ranks_only) return plan;

  const Ad job_as_carved = family.job_as_carved(job);
  plan.requirements =
      conjunction(*shape.requirements, &family, {job_as_carved, subset, submitter}, request_class);
  if (plan.handling == Handling::enlarged) return with_room(plan, shape, view, request_class);
  if (shape.prefers_job == nullptr) return plan;

  plan.prefers_job = &binder_.bind_clause(*shape.prefers_job, view);
  plan.accepts_job = &binder_.bind_clause(*shape.accepts_job, view);
  plan.may_preempt = conjunction(*shape.may_preempt, nullptr, view, request_class);
  plan.preemption_rank = pool_rank(*shape.preemption_rank, view);
  return plan;
}

// Divides the plan's requirements into those that ask for room, and those that no preemption changes.
SegmentPlan Classifier::with_room(SegmentPlan plan, const SlotShape& shape, const Binder::JobView& view,
                                  RequestClass& request_class) {
  RoomPlan room{.slot_rank = &binder_.bind_rank(*shape.slot_rank, ResultKind::job_rank, view),
                .preemption_rank = pool_rank(*shape.preemption_rank, view)};
  const std::array ranks{plan.pre_job_rank, plan.family->job_rank, plan.post_job_rank, room.preemption_rank,
                         room.slot_rank};
  if (std::ranges::any_of(ranks, &RankBinding::reads_usage)) return {.handling = Handling::unindexed};

  std::span<const Resource> resources;
  if (shape.resources != nullptr) resources = shape.resources->list;
  room.needs.assign(resources.size(), -std::numeric_limits<double>::infinity());
  Conjunction& lasting = request_class.conjunctions.emplace_front();
  for (const Conjunction::Range& range : plan.requirements->ranges) {
    const SlotTerm& term = range.column->term();
    const auto resource = std::ranges::find(resources, term.name, &Resource::name);
    if (resources.empty() || range.column->trend() == Trend::fixed) {
      lasting.ranges.push_back(range);
    } else if (term.expr == nullptr && resource != resources.end() && std::isinf(range.interval.high)) {
      room.needs[resource - resources.begin()] = range.interval.low;
    } else {
      room.suffices = false;
    }
  }
  for (ClauseBinding* clause : plan.requirements->clauses) {
    if (resources.empty() ? clause->reads_usage() : clause->changes()) {
      room.suffices = false;
    } else {
      lasting.clauses.push_back(clause);
    }
  }
  plan.requirements = &lasting;
  plan.room = &request_class.rooms.emplace_front(std::move(room));
  return plan;
}

// Binds the slots' clauses and, if `family` is given, adds the job's own. The slots' clauses go first,
// because more classes share their results.
const Conjunction* Classifier::conjunction(const Clauses& clauses, const FamilyPlan* family,
                                           const Binder::JobView& view, RequestClass& request_class) {
  const Conjunction*& known = conjunctions_[{&clauses, family, view.subset}];
  if (known != nullptr) return known;
  Conjunction& made = request_class.conjunctions.emplace_front();
  if (family != nullptr) made.ranges = family->requirements.ranges;
  for (const Formula* clause : clauses) binder_.add(made, *clause, view);
  if (family != nullptr)
    made.clauses.insert(made.clauses.end(), family->requirements.clauses.begin(),
                        family->requirements.clauses.end());
  return known = &made;
}

RankBinding* Classifier::pool_rank(const Formula& rank, const Binder::JobView& view) {
  RankBinding*& binding = ranks_[{&rank, view.subset}];
  if (binding == nullptr) binding = &binder_.bind_rank(rank, ResultKind::pool_rank, view);
  return binding;
}

}  // namespace parley::match
