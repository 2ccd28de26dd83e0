#include "config/knob_effects.hpp"

#include <algorithm>
#include <utility>

#include "config/knobs.hpp"

namespace parley::config {
namespace {

constexpr std::string_view kDecidingSections[] = {"Groups",     "Weights",    "Matching",
                                                  "Preemption", "Priorities", "Policies beyond HTCondor's"};

constexpr KnobEffect kAtOnce{true};
constexpr KnobEffect kOutsideCycles{
    false, "governs how the daemon runs or what happens between cycles, which one cycle cannot show"};
constexpr KnobEffect kNotHonoured{false, "is ignored by Parley, so its effect is not shown"};
constexpr KnobEffect kUnknown{
    false,
    "is not read in a cycle; if another daemon reads it, its effect shows only once "
    "that daemon's ads have changed"};
constexpr KnobEffect kOnNewAccounts{
    true,
    "applies only to submitters that have no account yet; parley userprio -setfactor changes the others"};
constexpr KnobEffect kAfterWaiting{
    true, "acts through how long jobs wait and reservations last, so one cycle may not show its effect"};

constexpr std::pair<std::string_view, KnobEffect> kExceptions[] = {
    {"PRIORITY_HALFLIFE", {true, "changes priorities only as time passes, which one cycle cannot show"}},
    {"DEFAULT_PRIO_FACTOR", kOnNewAccounts},
    {"GROUP_PRIO_FACTOR_<group>", kOnNewAccounts},
    {"REMOTE_PRIO_FACTOR", kOnNewAccounts},
    {"NICE_USER_PRIO_FACTOR", kOnNewAccounts},
    {"ACCOUNTANT_LOCAL_DOMAIN", kOnNewAccounts},
    {"PARLEY_RESERVATION_REQUIREMENTS", kAfterWaiting},
    {"PARLEY_RESERVATION_DELAY", kAfterWaiting},
    {"PARLEY_RESERVATION_TIMEOUT", kAfterWaiting},
    {"PARLEY_MAX_RESERVATIONS", kAfterWaiting},
    {"SLOT_WEIGHT",
     {true,
      "is read by startds too; a slot keeps the SlotWeight of its ad here, unless "
      "FORCE_NEGOTIATOR_SLOT_WEIGHT is true"}},
    {"ACCOUNTANT_DATABASE_FILE", kOutsideCycles},
    {"REMOVE_SIGNIFICANT_ATTRIBUTES", kOutsideCycles},
    {"REMOVE_SIGNIFICANT_ATTRIBUTES_REGEX", kOutsideCycles},
    {"STARTD_JOB_ATTRS", kOutsideCycles},
    {"SYSTEM_STARTD_JOB_ATTRS", kOutsideCycles},
    {"STARTD_JOB_EXPRS", kOutsideCycles},
};

}  // namespace

KnobEffect effect_of(std::string_view name) {
  const Knob* knob = find_knob(name);
  if (knob == nullptr) return kUnknown;
  if (!knob->why_ignored.empty()) return kNotHonoured;
  for (const auto& [exception, effect] : kExceptions) {
    if (exception == knob->name) return effect;
  }
  return std::ranges::count(kDecidingSections, section_of(*knob)) > 0 ? kAtOnce : kOutsideCycles;
}

}  // namespace parley::config
