#include <fmt/core.h>

#include <algorithm>
#include <ctime>

#include "config/spelling.hpp"
#include "negotiator/ads/attributes.hpp"
#include "negotiator/check/parts.hpp"
#include "negotiator/cycle/model/partition_knobs.hpp"
#include "negotiator/cycle/model/wording.hpp"
#include "negotiator/cycle/negotiate.hpp"
#include "negotiator/match/mentions.hpp"

namespace parley::check {
namespace {

using config::Configuration;
using cycle::CycleSettings;

/// A cycle without jobs; nothing if no slots were given.
std::optional<cycle::Outcome> outcome_on(std::span<const classad::Ad> slots, const CycleSettings& settings) {
  if (slots.empty()) return std::nullopt;
  cycle::Snapshot pool{.now = std::time(nullptr)};
  for (const classad::Ad& slot : slots) pool.slots.push_back({slot});
  return cycle::dry_run(pool, settings, {});
}

/// Those that every pool may have, and those that this configuration gives its execute points.
NameSet configured_resources(const Configuration& knobs) {
  constexpr std::string_view kInventory = "MACHINE_RESOURCE_INVENTORY_";
  constexpr std::string_view kAmount = "MACHINE_RESOURCE_";
  NameSet names{"Cpus", "Memory", "Disk", "GPUs"};
  for (const std::string& knob : knobs.names()) {
    if (ascii::istarts_with(knob, kAmount))
      names.insert(knob.substr((ascii::istarts_with(knob, kInventory) ? kInventory : kAmount).size()));
  }
  return names;
}

/// The group's quota, wherever a slot weighs just what it has of the resource. Without slots, a fraction
/// counts as nothing.
double quota_in(const cycle::Cap& cap, const CycleSettings& settings,
                const std::optional<cycle::Outcome>& outcome) {
  double sum = 0;
  const std::vector<const CycleSettings*> all = settings.in_force();
  for (std::size_t i = 0; i < all.size(); ++i) {
    const auto weight =
        all[i]->slot_weight != nullptr ? match::as_plain_reference(*all[i]->slot_weight) : std::nullopt;
    if (!all[i]->weighted_slots || !weight || weight->name != classad::Name{cap.resource}) continue;
    if (outcome) {
      sum += (outcome->partitions.empty() ? outcome->groups : outcome->partitions[i].groups)[cap.group]
                 .subtree_quota;
    } else if (const accounting::Group& group = all[i]->groups[cap.group]; group.is_static) {
      sum += group.setting;
    }
  }
  return sum;
}

void check_caps(Inspection& inspection, const CycleSettings& settings,
                const std::optional<cycle::Outcome>& outcome) {
  NameSet known = configured_resources(inspection.original());
  const std::vector<std::string_view> usual{known.begin(), known.end()};
  const auto is_known = [&](const std::string& resource) {
    if (!outcome) return known.contains(resource);
    return std::ranges::count(outcome->groups.front().resources, ascii::lower(resource),
                              &accounting::ResourceFigures::name) > 0;
  };
  for (const cycle::Cap& cap : settings.caps) {
    const std::string knob = std::string{cycle::kCapKnobPrefix} + settings.groups[cap.group].name;
    if (!is_known(cap.resource)) {
      const auto meant =
          known.contains(cap.resource) ? std::nullopt : config::nearest_word(cap.resource, usual, 1);
      inspection.warn(knob,
                      fmt::format("{} names {:.200}, which {}", knob, cap.resource,
                                  outcome ? "none of the given slots has" : "is no known resource"),
                      meant ? fmt::format("write {}", *meant)
                            : "use a name from the slots' MachineResources; --slots checks it against those");
    } else if (const double quota = quota_in(cap, settings, outcome); cap.max > 0 && cap.max < quota - 1e-6) {
      // A cap of 0 pauses the group, which is meant.
      inspection.warn(
          knob,
          fmt::format("{} caps {} at {}, below the group's quota of {}, which it can therefore never fill",
                      knob, cap.resource, cycle::figure_text(cap.max), cycle::figure_text(quota)),
          "raise the cap, or lower the quota");
    }
  }
}

/// What a partitionable slot has left of these falls as jobs start.
std::optional<std::string> changing_amount_in(const classad::Expr& expression) {
  for (const match::Mention& mention : match::mentions_of(expression).names) {
    for (const classad::Name& amount : {classad::Name{attr::kCpus}, classad::Name{attr::kMemory},
                                        classad::Name{attr::kDisk}, classad::Name{attr::kGpus}}) {
      if (mention.name == amount) return std::string{amount.spelling()};
    }
  }
  return std::nullopt;
}

void check_slots_of_partitions(Inspection& inspection, const CycleSettings& settings,
                               const std::optional<cycle::Outcome>& outcome) {
  for (std::size_t i = 0; i < settings.partitions.size(); ++i) {
    const cycle::Partition& partition = settings.partitions[i];
    if (partition.expression == nullptr) continue;
    const std::string knob = std::string{cycle::kPartitionKnobPrefix} + partition.name;
    const std::string fix = "correct the expression; try it with condor_status -constraint";
    if (classad::Evaluator{}.evaluate(*partition.expression, {}).is(classad::Type::error) && !outcome) {
      inspection.warn(
          knob, fmt::format("{} is an error for a slot that lacks what it reads, and may be for all", knob),
          fix);
    } else if (outcome && outcome->partitions[i].slots == 0) {
      inspection.warn(knob, fmt::format("partition {} gets none of the given slots", partition.name), fix);
    }
    if (const auto amount = changing_amount_in(*partition.expression)) {
      inspection.warn(
          knob,
          fmt::format("{} reads {}, which falls as jobs start, so a busy machine may leave the partition",
                      knob, *amount),
          fmt::format("write Total{}", *amount));
    }
  }
}

}  // namespace

void check_against_slots(Inspection& inspection, const KnownAds& ads) {
  inspection.attempt([&](const Configuration& knobs) {
    const CycleSettings settings{knobs};
    if (settings.caps.empty() && settings.partitions.empty()) return;
    const auto outcome = outcome_on(ads.slot_ads, settings);
    check_caps(inspection, settings, outcome);
    check_slots_of_partitions(inspection, settings, outcome);
  });
}

}  // namespace parley::check
