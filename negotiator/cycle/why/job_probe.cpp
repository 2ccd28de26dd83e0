#include "negotiator/cycle/why/job_probe.hpp"

namespace parley::cycle {

SlotList open_slots(const CycleParts& pool) {
  SlotList open;
  for (const CycleParts* each : pool.in_force()) {
    for (const match::Slot& slot : each->slots.all()) {
      if (slot.claims > 0) open.push_back(&slot);
    }
  }
  return open;
}

JobProbe::JobProbe(CycleParts& pool, JobPosition position)
    : pool_{pool},
      position_{position},
      match_evaluator_{settings().rules, pool.evaluator},
      submitter_{pool.usage.id_of(pool.inputs.pool.queues[position.queue].submitter)},
      job_{pool.inputs.pool.queues[position.queue].requests[position.request].ad, submitter_,
           last_negotiating_group(pool.usage, submitter_), pool.usage, pool.limits} {}

Amounts JobProbe::request(const classad::Ad& variant) {
  const auto read = [&] { return resources().of_job(variant, pool_.evaluator); };
  return budget_.spend(pool_.evaluator, read, resources().nothing());
}

std::optional<Amounts> JobProbe::carved_from(const match::Slot& slot, const classad::Ad& variant) {
  if (!slot.carved) return std::nullopt;
  const auto read = [&] { return match_evaluator_.amounts(slot.ad, *slot.resources, variant); };
  return budget_.spend(pool_.evaluator, read, std::optional<Amounts>{});
}

Amounts JobProbe::need_on(const match::Slot& slot, const classad::Ad& variant) {
  const auto amounts = carved_from(slot, variant);
  return amounts ? resources().from_slot_order(*slot.resources, *amounts) : request(variant);
}

std::optional<std::size_t> JobProbe::shortage(const match::Slot& slot, const classad::Ad& variant) {
  const bool needs_room = needs_room_for(variant, settings().needs);
  if (!slot.carved && !needs_room) return std::nullopt;
  const Amounts have = slot.carved ? resources().from_slot_order(*slot.resources, slot.left)
                                   : resources().of_slot(slot.ad, pool_.evaluator);
  const Amounts need = need_on(slot, variant);
  const Amounts wanted = needs_room ? request(variant) : need;
  for (std::size_t i = 0; i < have.size(); ++i) {
    if (have[i] < std::max(need[i], wanted[i])) return i;
  }
  return std::nullopt;
}

std::optional<Reason> JobProbe::bar_to(const match::Slot& slot) const {
  const match::Schedd schedd = pool_.inputs.pool.queues[position_.queue].asker();
  if (!slot.audience.is_reached_by(schedd)) return Reason::address_family;
  return slot.audience.is_claimed_against(schedd) ? std::optional{Reason::other_schedd} : std::nullopt;
}

SlotList JobProbe::fitting(SlotList slots, const classad::Ad& variant) {
  std::erase_if(slots, [&](const match::Slot* slot) { return bar_to(*slot).has_value(); });
  return fitting_any_schedd(std::move(slots), variant);
}

SlotList JobProbe::fitting_now() {
  if (pool_.partitions.empty()) return fitting(open_slots(pool_), job());
  SlotList slots;
  for (CycleParts* partition : pool_.partitions)
    std::ranges::copy(JobProbe{*partition, position_}.fitting_now(), std::back_inserter(slots));
  return slots;
}

SlotList JobProbe::fitting_any_schedd(SlotList slots, const classad::Ad& variant) {
  std::erase_if(slots, [&](const match::Slot* slot) {
    const auto match = [&] { return match_evaluator_.evaluate(*slot, SlotId{}, variant, submitter_); };
    const auto candidate = budget_.spend(pool_.evaluator, match, std::optional<match::Candidate>{});
    return !candidate || (candidate->victims.empty() && shortage(*slot, variant));
  });
  return slots;
}

JobProbe::Pair JobProbe::pair(const match::Slot& slot, const classad::Ad& variant) {
  const auto amounts = carved_from(slot, variant);
  if (!amounts) return {slot, variant};
  match::MatchEvaluator::request_exactly(requests_, *slot.resources, *amounts, variant);
  return {slot, requests_.over(variant)};
}

classad::Value JobProbe::value(const Pair& pair, const classad::Expr& expr, match::Side written_in) {
  const auto evaluate = [&] {
    return pool_.evaluator.evaluate(expr, pair.ad(written_in), &pair.ad(other_side(written_in)));
  };
  return budget_.spend(pool_.evaluator, evaluate, classad::Value::error());
}

}  // namespace parley::cycle
