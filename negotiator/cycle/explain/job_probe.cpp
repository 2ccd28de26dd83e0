#include "negotiator/cycle/explain/job_probe.hpp"

namespace parley::cycle {

JobProbe::JobProbe(CycleParts& pool, std::uint32_t queue, std::uint32_t request)
    : pool_{pool},
      position_{queue, request},
      match_evaluator_{settings().rules, pool.evaluator},
      submitter_{pool.usage.id_of(pool.inputs.pool.queues[queue].submitter)},
      job_{pool.inputs.pool.queues[queue].requests[request].ad, submitter_,
           last_negotiating_group(pool.usage, submitter_), pool.usage, pool.limits} {}

SlotList JobProbe::slots() const {
  SlotList open;
  for (const match::Slot& slot : pool_.slots.all()) {
    if (slot.claims > 0) open.push_back(&slot);
  }
  return open;
}

SlotList JobProbe::fitting(SlotList slots, const classad::Ad& variant) {
  std::erase_if(slots, [&](const match::Slot* slot) {
    const auto fits = [&] {
      return match_evaluator_.evaluate(*slot, SlotId{}, variant, submitter_).has_value();
    };
    return !budget_.spend(pool_.evaluator, fits, false);
  });
  return slots;
}

bool JobProbe::holds(const match::Clause& clause, match::Side written_in, const match::Slot& slot) {
  classad::Evaluator& evaluator = pool_.evaluator;
  const auto evaluate = [&] {
    classad::Ad judged = job();
    if (const auto amounts =
            slot.carved ? match_evaluator_.amounts(slot.ad, *slot.resources, job()) : std::nullopt) {
      match::MatchEvaluator::request_exactly(requests_, *slot.resources, *amounts, job());
      judged = requests_.over(job());
    }
    return (written_in == match::Side::job ? evaluator.evaluate(*clause.expr, judged, &slot.ad)
                                           : evaluator.evaluate(*clause.expr, slot.ad, &judged))
        .holds();
  };
  return budget_.spend(evaluator, evaluate, false);
}

}  // namespace parley::cycle
