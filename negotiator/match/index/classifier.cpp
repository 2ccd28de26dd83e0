#include "negotiator/match/index/classifier.hpp"

#include <algorithm>
#include <limits>

namespace parley::match {

Classifier::Classifier(const MatcherInputs& inputs, const Shapes& shapes, Formulas& formulas, Binder& binder,
                       MatchEvaluator& match_evaluator)
    : inputs_{inputs},
      shapes_{shapes},
      formulas_{formulas},
      binder_{binder},
      match_evaluator_{match_evaluator} {}

RequestClass Classifier::classify(const SlotQuery& request, std::int64_t budget, Key& identity) {
  const Ad& job = *request.ad;
  const auto partitions = binder_.workspace().rows.partitions();
  const bool unreadable = hides_keyword(job);
  filters_.clear();
  ranks_.clear();
  RequestClass result;
  result.assessing = StepBudget{budget};
  result.families.resize(shapes_.families().size());
  result.partitions.reserve(partitions.size());
  bool meets_occupants = false;
  for (const Partition& partition : partitions) {
    const Shape& shape = *partition.shape;
    if (unreadable || shape.handling == Handling::assessed) {
      result.partitions.push_back({.handling = Handling::assessed});
      continue;
    }
    FamilyPlan& family = result.families[shape.family];
    if (!family.used) plan_family(shapes_.families()[shape.family], job, budget, family);
    result.partitions.push_back(plan_partition(shape, result, job, budget));
    meets_occupants |= shape.prefers_job != nullptr;
  }
  result.ruinous = binder_.take_ran_away();

  result.identify(identity);
  if (std::ranges::any_of(result.partitions,
                          [](const PartitionPlan& plan) { return plan.handling != Handling::indexed; })) {
    // The MatchEvaluator reads the job itself, so only an identical request is sure to fare the same.
    identity.push_back(request.autocluster);
    identity.push_back(request.submitter);
    result.assessed = true;
  }
  identity.push_back(meets_occupants ? request.submitter : kNobody);
  return result;
}

void Classifier::plan_family(const Family& family, const Ad& job, std::int64_t budget, FamilyPlan& plan) {
  plan.used = true;
  const Binder::Subject subject{job, family.among, budget};
  plan.job_rank = &binder_.measure(formulas_.of(*inputs_.rules.rank, {job, Side::job, family.among}),
                                   Reading::job_rank, subject);
  if (family.carving != nullptr && !plan_carving(family, subject, plan)) return;
  const Ad judged = plan.judged(job);
  for (const Formula* clause :
       formulas_.clauses(*inputs_.rules.requirements, {judged, Side::job, family.among})) {
    binder_.add(plan.requirements, *clause, {judged, family.among, budget});
  }
}

bool Classifier::plan_carving(const Family& family, const Binder::Subject& subject, FamilyPlan& plan) {
  const Slot& sample = *family.carving;
  for (const Resource& resource : sample.resources->list) {
    const Formula& consumption =
        formulas_.of(*sample.ad.find(resource.consumption), {sample.ad, Side::slot, SlotSubset::all});
    plan.assessed |= binder_.leads_to_slot(consumption.job_term_mentions, subject);
  }
  if (plan.assessed) return false;
  auto amounts = match_evaluator_.amounts(sample.ad, *sample.resources, subject.job);
  plan.excluded = !amounts;
  if (plan.excluded) return false;
  plan.amounts = std::move(*amounts);
  MatchEvaluator::request_exactly(plan.requests, *sample.resources, plan.amounts, subject.job);
  for (std::size_t i = 0; i < plan.amounts.size(); ++i) {
    plan.requirements.add(binder_.column({.name = sample.resources->list[i].name}, true),
                          {plan.amounts[i], std::numeric_limits<double>::infinity()});
  }
  return true;
}

PartitionPlan Classifier::plan_partition(const Shape& shape, RequestClass& wanted, const Ad& job,
                                         std::int64_t budget) {
  const FamilyPlan& family = wanted.families[shape.family];
  PartitionPlan plan{.handling = family.assessed ? Handling::ranked : shape.handling,
                     .excluded = family.excluded,
                     .family = &family};
  if (plan.excluded) return plan;
  const SlotSubset among = shapes_.families()[shape.family].among;
  const Binder::Subject subject{job, among, budget};
  plan.pre_job_rank = pool_rank(*shape.pre_job_rank, subject);
  plan.post_job_rank = pool_rank(*shape.post_job_rank, subject);
  if (plan.handling != Handling::indexed) return plan;

  const Ad judged = family.judged(job);
  plan.requirements = filter(*shape.requirements, &family, {judged, among, budget}, wanted);
  if (shape.prefers_job == nullptr) return plan;

  plan.prefers_job = &binder_.test(*shape.prefers_job, subject);
  plan.accepts_job = &binder_.test(*shape.accepts_job, subject);
  plan.may_preempt = filter(*shape.may_preempt, nullptr, subject, wanted);
  plan.preemption_rank = pool_rank(*shape.preemption_rank, subject);
  return plan;
}

// The slots' clauses and, if there is a family, the job's own. The former go first, as more classes share
// them.
const Filter* Classifier::filter(const Clauses& clauses, const FamilyPlan* family,
                                 const Binder::Subject& subject, RequestClass& wanted) {
  const Filter*& known = filters_[{&clauses, family, subject.among}];
  if (known != nullptr) return known;
  Filter& made = wanted.filters.emplace_back();
  if (family != nullptr) made.ranges = family->requirements.ranges;
  for (const Formula* clause : clauses) binder_.add(made, *clause, subject);
  if (family != nullptr)
    made.tests.insert(made.tests.end(), family->requirements.tests.begin(), family->requirements.tests.end());
  return known = &made;
}

Measure* Classifier::pool_rank(const Formula& rank, const Binder::Subject& subject) {
  Measure*& measure = ranks_[{&rank, subject.among}];
  if (measure == nullptr) measure = &binder_.measure(rank, Reading::pool_rank, subject);
  return measure;
}

}  // namespace parley::match
