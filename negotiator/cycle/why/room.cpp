#include "negotiator/cycle/why/room.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "negotiator/cycle/model/wording.hpp"

namespace parley::cycle {
namespace {

std::string shortage_text(const Room::Shortage& shortage) {
  const std::string parts = parts_text(shortage.held);
  return fmt::format(
      "{} {} short of {}: the job needs {}, and {}{}", figure_text(static_cast<double>(shortage.slots)),
      shortage.slots == 1 ? "is" : "are", resource_text(shortage.resource),
      amount_text(shortage.resource, shortage.least_needed),
      shortage.most_free > 0 ? "the most that is free on one is " + figure_text(shortage.most_free)
                             : "none is free",
      parts.empty() ? "" : fmt::format(" ({}{})", shortage.slots > 1 ? "in all, " : "", parts));
}

}  // namespace

Room::Room(const DecidedCycle& cycle, JobProbe& probe, const SlotList& suitable_slots)
    : suitable{suitable_slots.size()},
      could_preempt{std::ranges::any_of(suitable_slots, [&](const match::Slot* slot) {
        return cycle.parts.holding(cycle.prospects.source_of(*slot)).inputs.settings.consider_preemption;
      })} {
  const SlotTable& table = cycle.parts.table;
  std::map<SlotPosition, const match::Slot*> fits_now;
  for (const match::Slot* slot : probe.fitting_now())
    fits_now.emplace(table.parents().parent_or_self(slot->source), slot);

  std::map<std::size_t, std::pair<Shortage, Occupation>> by_resource;
  for (const match::Slot* slot : suitable_slots) {
    const SlotPosition source = cycle.prospects.source_of(*slot);
    const Occupation own = cycle.occupancy.of(source);
    if (const auto found = fits_now.find(source); found != fits_now.end()) {
      const bool needs_parent = found->second->source == source ||
                                cycle.parts.holding(source).inputs.settings.needs.preemption_stage;
      if (!needs_parent || !cycle.occupancy.is_granted(source) ||
          covers(own.free, probe.need_on(*slot, probe.job()))) {
        open.push_back(found->second);
        continue;
      }
      ++preemptable_next;
    }
    if (!table[source].partitionable) {
      const auto is_empty = [](const Amounts& amounts) {
        return std::ranges::count(amounts, 0.0) == std::ssize(amounts);
      };
      ++(!is_empty(own.in_use) ? claimed : is_empty(own.free) ? taken : unwilling);
      continue;
    }
    const Amounts need = probe.need_on(*slot, probe.job());
    if (covers(own.free, need)) ++(cycle.occupancy.has_had_its_match(source) ? closed : unwilling);
    for (std::size_t i = 0; i < need.size(); ++i) {
      if (own.free[i] >= need[i]) continue;
      auto& [shortage, sum] =
          by_resource
              .try_emplace(i, Shortage{.resource = table.resources().name(i), .least_needed = need[i]},
                           Occupation{table.resources().nothing()})
              .first->second;
      ++shortage.slots;
      shortage.least_needed = std::min(shortage.least_needed, need[i]);
      shortage.most_free = std::max(shortage.most_free, own.free[i]);
      sum.add(cycle.occupancy.of_family(source));
      shortage.held = sum.held(i);
    }
  }
  for (auto& [resource, found] : by_resource) shortages.push_back(std::move(found.first));
  std::ranges::sort(shortages, [](const Shortage& a, const Shortage& b) {
    return std::tie(b.slots, a.resource) < std::tie(a.slots, b.resource);
  });
}

Obstacle Room::busy() const {
  Obstacle obstacle{code_of(Reason::pool_busy),
                    shortages.empty() ? "" : shortages.front().resource,
                    "",
                    {{"slots", suitable}, {"claimed", claimed}, {"taken", taken}, {"unwilling", unwilling}}};
  std::multimap<std::size_t, std::string, std::greater<>> causes;
  for (const Shortage& shortage : shortages) {
    causes.emplace(shortage.slots, shortage_text(shortage));
    const std::string prefix = shortage.resource + "_";
    obstacle.figures.insert({{prefix + "slots", shortage.slots},
                             {prefix + "needed", shortage.least_needed},
                             {prefix + "most_free", shortage.most_free}});
    for (const auto& [name, amount] : figures_of(shortage.held))
      obstacle.figures[prefix + std::string{name}] = amount;
  }
  const auto add = [&](std::size_t count, std::string_view of_one, std::string_view of_many) {
    if (count > 0)
      causes.emplace(count, fmt::format("{} {}", fmt::group_digits(count), count == 1 ? of_one : of_many));
  };
  add(claimed, "is claimed", "are claimed");
  add(taken, "is matched to another job", "are matched to other jobs");
  add(unwilling, "has what the job requests, but does not take it in its present state",
      "have what the job requests, but do not take it in their present state");

  obstacle.detail = suitable == 1 ? "the one slot that suits the job has no room for it now"
                                  : fmt::format("none of the {} that suit the job has room for it now",
                                                count_text(suitable, "slot"));
  for (const auto& [count, text] : causes) obstacle.detail += "; " + text;
  const auto has_claims = [](const Shortage& each) { return each.held.in_use() > 0; };
  if (preemptable_next > 0)
    obstacle.detail += fmt::format(
        "; it could preempt on {} in a later cycle, but a machine takes one match a cycle, and a job that "
        "preempts needs that for itself",
        count_text(preemptable_next, "machine"));
  else if (could_preempt && (claimed > 0 || std::ranges::any_of(shortages, has_claims)))
    obstacle.detail +=
        "; the job cannot make room by preempting, which takes a slot whose Rank prefers it, or else another "
        "submitter's claim and a true PREEMPTION_REQUIREMENTS";
  return obstacle;
}

}  // namespace parley::cycle
