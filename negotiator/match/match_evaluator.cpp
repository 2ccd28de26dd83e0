#include "negotiator/match/match_evaluator.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <functional>

#include "accounting/ledger/holding.hpp"
#include "negotiator/ads/attributes.hpp"
#include "negotiator/match/preemption.hpp"

namespace parley::match {
namespace {

Ad with_amounts(Overlay& overlay, const Slot& slot, const Ad& base, const Amounts& amounts) {
  assert(slot.resources != nullptr && amounts.size() == slot.resources->list.size());
  overlay.reset(*slot.resources->names);
  for (std::size_t i = 0; i < amounts.size(); ++i) overlay.set(i, amount_value(amounts[i]));
  return overlay.over(base);
}

double as_weight(double stated) {
  return stated >= 0 ? stated : 1;
}

}  // namespace

std::optional<Candidate> MatchEvaluator::evaluate(const Slot& slot, SlotId id, const Ad& job,
                                                  SubmitterId submitter) {
  Candidate candidate{.slot = id, .score = {.earliness = earliness_of(id)}, .cost = slot.weight};
  if (!fits(slot, slot.ad, slot.left, job, candidate)) return preempt_children(slot, id, job, submitter);
  const auto found = kind(slot, job, submitter);
  if (!found) return std::nullopt;
  candidate.score.kind = *found;
  rank(slot.ad, job, candidate.score);
  if (slot.carved) candidate.cost = cost(slot, slot.left, candidate.amounts);
  return candidate;
}

std::optional<Candidate> MatchEvaluator::evaluate_enlarged(const Slot& slot, const Ad& advertised,
                                                           const Amounts& left, const Ad& job,
                                                           MatchKind kind) {
  Candidate candidate{.score = {.kind = kind}};
  const Ad enlarged = with_amounts(enlarged_, slot, advertised, left);
  if (!fits(slot, enlarged, left, job, candidate)) return std::nullopt;
  rank(enlarged, job, candidate.score);
  candidate.cost = slot.carved ? cost(slot, left, candidate.amounts) : weight(slot, left);
  return candidate;
}

Score MatchEvaluator::ranks(const Slot& slot, const Amounts* left, const Ad& job) {
  Score score{.kind = MatchKind::priority};
  rank(left != nullptr ? with_amounts(enlarged_, slot, slot.ad, *left) : slot.ad, job, score);
  return score;
}

std::optional<Amounts> MatchEvaluator::amounts(const Ad& slot, const Resources& resources, const Ad& job) {
  requests_.reset(*resources.requests);
  for (std::size_t i = 0; i < resources.list.size(); ++i) {
    if (const Expr* request = job.find(resources.list[i].request)) {
      requests_.set(i, *request);
    } else {
      requests_.set(i, Value::integer(0));
    }
  }
  const Ad asking = requests_.over(job);
  Amounts amounts;
  for (const Resource& resource : resources.list) {
    const double amount = evaluator_->attribute(resource.consumption, slot, &asking).number().value_or(-1);
    if (!(amount >= 0)) return std::nullopt;
    amounts.push_back(amount);
  }
  if (std::ranges::none_of(amounts, [](double amount) { return amount > 0; })) return std::nullopt;
  return amounts;
}

double MatchEvaluator::cost(const Slot& slot, const Amounts& left, const Amounts& amounts,
                            std::optional<std::size_t> weight_resource) {
  assert(amounts.size() == left.size());
  Amounts after = left;
  std::ranges::transform(left, amounts, after.begin(), std::minus{});
  const auto stated = [&](const Amounts& has) {
    return weight_resource ? as_weight(has[*weight_resource]) : stated_weight(slot, has);
  };
  // A part of a slot of absurd weight still costs what it takes.
  const double taken = stated(left) - stated(after);
  return accounting::is_usable_weight(std::abs(taken)) ? taken : 1;
}

void MatchEvaluator::request_exactly(Overlay& overlay, const Resources& resources, const Amounts& amounts,
                                     const Ad& job) {
  overlay.reset(*resources.requests);
  for (std::size_t i = 0; i < amounts.size(); ++i) {
    overlay.set(i, job.defines(resources.list[i].request) ? amount_value(amounts[i]) : Value::undefined());
  }
}

bool MatchEvaluator::fits(const Slot& slot, const Ad& slot_ad, const Amounts& left, const Ad& job,
                          Candidate& candidate) {
  Ad job_as_carved = job;
  if (slot.carved) {
    auto taken = amounts(slot_ad, *slot.resources, job);
    if (!taken || !std::ranges::equal(*taken, left, std::less_equal{})) return false;
    candidate.amounts = std::move(*taken);
    request_exactly(requests_, *slot.resources, candidate.amounts, job);
    job_as_carved = requests_.over(job);
  }
  return holds(rules_->requirements, slot_ad, job_as_carved) &&
         holds(rules_->requirements, job_as_carved, slot_ad);
}

std::optional<MatchKind> MatchEvaluator::kind(const Slot& slot, const Ad& job, SubmitterId submitter) {
  if (slot.occupant == kNobody) return MatchKind::idle;
  return preemption_kind(
      slot.occupant, submitter, [&] { return holds(rules_->prefers_job, slot.ad, job); },
      [&] { return holds(rules_->may_preempt, slot.ad, job); },
      [&] { return holds(rules_->accepts_job, slot.ad, job); });
}

std::optional<Candidate> MatchEvaluator::preempt_children(const Slot& slot, SlotId id, const Ad& job,
                                                          SubmitterId submitter) {
  if (slot.children.empty()) return std::nullopt;
  std::vector<ChildIndex> victims;
  std::optional<Candidate> candidate;
  take_children(
      slot, submitter, as_job_rank(evaluator_->evaluate(*rules_->rank, slot.ad, &job)),
      [&](ChildIndex child) { return holds(rules_->may_preempt, slot.children[child].ad, job); },
      [&](ChildIndex victim, const Amounts& left, MatchKind kind) {
        victims.push_back(victim);
        candidate = evaluate_enlarged(slot, slot.ad, left, job, kind);
        return candidate.has_value();
      });
  if (!candidate) return std::nullopt;
  candidate->assign_to(id);
  candidate->victims = std::move(victims);
  return candidate;
}

void MatchEvaluator::rank(const Ad& slot, const Ad& job, Score& score) {
  const auto pool_rank = [&](const Expr* expr) {
    return as_pool_rank(evaluator_->evaluate(*expr, slot, &job));
  };
  score.pre_job = pool_rank(rules_->pre_job_rank);
  score.job = as_job_rank(evaluator_->evaluate(*rules_->rank, job, &slot));
  score.post_job = pool_rank(rules_->post_job_rank);
  score.preemption = score.kind == MatchKind::idle ? 0 : pool_rank(rules_->preemption_rank);
}

double MatchEvaluator::weight(const Slot& slot, const Amounts& left) {
  const double weight = stated_weight(slot, left);
  return accounting::is_usable_weight(weight) ? weight : 1;
}

double MatchEvaluator::stated_weight(const Slot& slot, const Amounts& left) {
  return as_weight(evaluator_->attribute(attr::kSlotWeight, with_amounts(weighed_, slot, slot.ad, left))
                       .number()
                       .value_or(1));
}

bool MatchEvaluator::holds(const Expr* expr, const Ad& my, const Ad& target) {
  return evaluator_->evaluate(*expr, my, &target).holds();
}

}  // namespace parley::match
