#include "accounting/ledger/apply_cycle.hpp"

namespace parley::accounting {

void follow_clock(Ledger& ledger, std::int64_t step) {
  if (ledger.updated != 0) ledger.updated += step;
  for (auto& [submitter, waiter] : ledger.waiting) {
    waiter.since += step;
    if (!waiter.slot.empty()) waiter.expires += step;
  }
}

void apply_cycle(Ledger& ledger, const CycleRecord& cycle, const GroupTree& tree,
                 const PriorityRules& rules) {
  age(ledger, cycle.now, rules);
  accounting::apply(ledger, cycle.overrides);
  observe(ledger, cycle.use, tree, rules);
  ledger.waiting = cycle.waiting;
  for (const GroupFigures& group : cycle.groups) {
    if (group.got_remainder_slot) ledger.groups[group.name].last_remainder_slot = cycle.now;
    for (const ResourceFigures& resource : group.resources) {
      if (resource.preempted_seconds > 0)
        ledger.preempted[group.name][resource.name] = resource.preempted_seconds;
    }
  }
}

}  // namespace parley::accounting
