#include "negotiator/cycle/why/funnel.hpp"

#include <fmt/core.h>

namespace parley::cycle {

SlotList slots_in_funnel(const JobProspects& prospects) {
  SlotList slots = prospects.present;
  for (const auto& [absence, absent] : prospects.absent) {
    if (absence != Reason::slot_constraint) slots.insert(slots.end(), absent.begin(), absent.end());
  }
  return slots;
}

std::vector<FunnelStep> funnel_to_suitable(const JobProspects& prospects, Mismatches& mismatches) {
  const std::size_t in_pool = slots_in_funnel(prospects).size();
  std::vector<FunnelStep> funnel{{"pool", "all slots, emptied of their jobs", in_pool}};
  if (const auto left_out = prospects.absent.find(Reason::slot_constraint);
      left_out != prospects.absent.end()) {
    funnel.back().slots += left_out->second.size();
    funnel.push_back({"pool", "NEGOTIATOR_SLOT_CONSTRAINT", in_pool});
  }
  mismatches.add_steps(funnel);

  std::size_t left = prospects.suitable.size();
  std::vector<FunnelStep> absences;
  for (const auto& [absence, slots] : prospects.suitable_but_absent | std::views::reverse) {
    if (absence == Reason::slot_constraint) continue;
    absences.push_back({"pool", fmt::format("are not {}", state_of(absence)), left});
    left += slots.size();
  }
  if (left != funnel.back().slots) funnel.push_back({"slot", "can carve what the job requests", left});
  funnel.insert(funnel.end(), absences.rbegin(), absences.rend());
  return funnel;
}

void add_room_and_limits(const DecidedCycle& cycle, JobProbe& probe, const Room& room,
                         const Rejection& rejection, std::vector<FunnelStep>& funnel) {
  SlotList left = room.open;
  funnel.push_back({"room", "have room at the end of this cycle", left.size() + room.closed});
  const auto add = [&](Reason reason, bool applies, std::string text) {
    if (rejection.reason == reason) left.clear();
    if (applies || rejection.reason == reason) funnel.push_back({"limit", std::move(text), left.size()});
  };
  add(Reason::one_match_a_cycle, room.closed > 0, "have not had their match");
  add(Reason::excluded, false, rejection.subject);
  add(Reason::job_prio, false, rejection.subject);
  if (const std::string_view rule = rule_behind(rejection.reason); !rule.empty())
    return add(rejection.reason, true, std::string{rule});

  ConcurrencyGate gate = probe.concurrency_gate();
  std::erase_if(left, [&](const match::Slot* slot) { return !gate.is_open() || !gate.admits(*slot); });
  add(Reason::concurrency_limit, gate.has_limits(), "concurrency limits");
  const Submitter& submitter = cycle.parts.usage[probe.submitter()];
  const bool held_by_cap = rejection.reason == Reason::resource_cap;
  add(Reason::resource_cap, !cycle.parts.caps.binding(submitter.group).empty(),
      held_by_cap ? fmt::format("cap of group {} on {}", rejection.group, rejection.subject)
                  : "caps on resources");
  add(Reason::ceiling, submitter.ceiling.has_value(), "ceiling of " + submitter.name);
  const CycleSettings& settings = probe.settings();
  const bool held_by_quota = rejection.reason == Reason::group_quota;
  add(Reason::group_quota, settings.has_groups(),
      "quota of group " + (held_by_quota ? rejection.subject : settings.groups[submitter.group].name));
  add(Reason::fair_share, true, "fair share of " + submitter.name);
}

}  // namespace parley::cycle
