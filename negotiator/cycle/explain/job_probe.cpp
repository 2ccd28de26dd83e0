#include "negotiator/cycle/explain/job_probe.hpp"

#include "negotiator/ads/attributes.hpp"

namespace parley::cycle {

std::vector<Clause> clauses_of(const classad::Ad& ad) {
  // Definitions can refer to each other in a circle.
  int entries_left = 64;
  std::vector<Clause> clauses;
  std::vector<Clause> pending;
  if (const classad::Expr* requirements = ad.find(attr::kRequirements))
    pending.push_back({requirements, "Requirements"});
  while (!pending.empty()) {
    const Clause part{&classad::without_parentheses(*pending.back().expr), pending.back().within};
    pending.pop_back();
    const auto* both = part.expr->as<classad::Operation>();
    const auto name = match::as_plain_reference(*part.expr);
    const classad::Expr* definition =
        name && name->where != match::Where::other ? ad.find(name->name) : nullptr;
    if (both != nullptr && both->op == classad::Op::logical_and) {
      pending.insert(pending.end(), {{both->operands[1], part.within}, {both->operands[0], part.within}});
    } else if (definition != nullptr && (!definition->constant || part.within == "Requirements") &&
               entries_left-- > 0) {
      pending.push_back({definition, name->name.spelling()});
    } else {
      clauses.push_back(part);
    }
  }
  return clauses;
}

JobProbe::JobProbe(CycleState& cycle, std::uint32_t queue, std::uint32_t request)
    : cycle_{cycle},
      match_evaluator_{cycle.settings.rules, cycle.evaluator},
      submitter_{cycle.standings.id_of(cycle.pool.queues[queue].submitter)},
      job_{cycle.last_request_ad({&cycle.pool.queues[queue], queue, submitter_},
                                 {.autocluster = 0, .request = request})} {}

Slots JobProbe::slots() const {
  Slots open;
  for (const match::Slot& slot : cycle_.offers.slots()) {
    if (slot.claims > 0) open.push_back(&slot);
  }
  return open;
}

bool JobProbe::fits(const match::Slot& slot, const classad::Ad& job) {
  return budget_.spend(
      cycle_.evaluator, [&] { return match_evaluator_.evaluate(slot, 0, job, submitter_).has_value(); },
      false);
}

Slots JobProbe::fitting(Slots slots, const classad::Ad& job) {
  std::erase_if(slots, [&](const match::Slot* slot) { return !fits(*slot, job); });
  return slots;
}

bool JobProbe::holds(const Clause& clause, match::Side written_in, const match::Slot& slot) {
  const auto evaluate = [&] {
    classad::Ad judged = job_;
    if (const auto amounts =
            slot.carved ? match_evaluator_.amounts(slot.ad, *slot.resources, job_) : std::nullopt) {
      match::MatchEvaluator::request_exactly(requests_, *slot.resources, *amounts, job_);
      judged = requests_.over(job_);
    }
    return (written_in == match::Side::job ? cycle_.evaluator.evaluate(*clause.expr, judged, &slot.ad)
                                           : cycle_.evaluator.evaluate(*clause.expr, slot.ad, &judged))
        .holds();
  };
  return budget_.spend(cycle_.evaluator, evaluate, false);
}

}  // namespace parley::cycle
