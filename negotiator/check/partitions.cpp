#include "config/partitions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "config/spelling.hpp"
#include "negotiator/check/master_view.hpp"
#include "negotiator/check/parts.hpp"
#include "negotiator/cycle/model/partition_knobs.hpp"

namespace parley::check {
namespace {

using config::Configuration;

/// The prefixes of the daemons that condor_master starts: their names there, and their local names.
NameSet daemon_prefixes(const Configuration& knobs) try {
  NameSet prefixes;
  const std::string daemons = text_for("MASTER", knobs, "DAEMON_LIST");
  for (const std::string_view daemon : ascii::items(daemons)) {
    prefixes.emplace(daemon);
    const auto words = split_daemon_arguments(text_for("MASTER", knobs, fmt::format("{}_ARGS", daemon)));
    for (std::size_t i = 1; words && i < words->size(); ++i) {
      if ((*words)[i - 1].starts_with("-loc")) prefixes.insert((*words)[i]);
    }
  }
  return prefixes;
} catch (const InputError&) {
  return {};  // The master reports a fault in its own macros.
}

/// Only a negotiator of its own sets these.
bool is_other_negotiator(const Configuration& knobs, std::string_view prefix) {
  return std::ranges::any_of(
      std::array{"NEGOTIATOR_SLOT_CONSTRAINT", "NEGOTIATOR_NAME", "GROUP_NAMES"},
      [&](const char* knob) { return knobs.assignment_of(fmt::format("{}.{}", prefix, knob)); });
}

void warn_of_unlisted(Inspection& inspection, const std::string& name, std::string_view partition,
                      const NameSet& listed) {
  const std::vector<std::string_view> words{listed.begin(), listed.end()};
  const auto meant = config::nearest_word(partition, words, 2);
  inspection.warn(
      name,
      fmt::format("{} has no effect, because {} is not in {}", name, partition, config::kPartitionsKnob),
      fmt::format("{}, or add {} to that list", meant ? fmt::format("write {} there", *meant) : "remove it",
                  partition));
}

void check_prefixes(Inspection& inspection, const Configuration& knobs, const NameSet& listed) {
  const NameSet daemons = daemon_prefixes(knobs);
  for (const std::string& partition : listed) {
    if (!daemons.contains(partition)) continue;
    inspection.warn(
        config::kPartitionsKnob,
        fmt::format("{} has '{}', which is also the name of a daemon that would read the partition's knobs",
                    config::kPartitionsKnob, partition),
        "give the partition another name");
  }
  const bool uses_policies = knobs.integer("PARLEY_POLICY_VERSION") > 0;
  for (const std::string& name : knobs.names()) {
    const std::size_t dot = name.find('.');
    if (knobs.raw(name).empty()) continue;
    if (ascii::istarts_with(name, cycle::kPartitionKnobPrefix)) {
      const std::string partition = name.substr(cycle::kPartitionKnobPrefix.size());
      if (ascii::iequals(partition, config::kDefaultPartition)) {
        inspection.warn(name,
                        name + " has no effect, because that partition has all slots that no other takes",
                        "remove it");
      } else if (!listed.contains(partition)) {
        warn_of_unlisted(inspection, name, partition, listed);
      }
    } else if (uses_policies && dot != std::string::npos &&
               config::may_differ_by_partition(name.substr(dot + 1))) {
      const std::string prefix = name.substr(0, dot);
      if (!listed.contains(prefix) && !daemons.contains(prefix) && !config::is_subsystem(prefix) &&
          !is_other_negotiator(knobs, prefix))
        warn_of_unlisted(inspection, name, prefix, listed);
    }
  }
}

/// Finds gpu_GROUP_QUOTA_a and gpu.NEGOTIATOR.GROUP_QUOTA_a, which nothing reads.
void check_separators(Inspection& inspection, const Configuration& knobs,
                      std::span<const std::string> partitions) {
  if (partitions.empty()) return;
  for (const std::string& name : names_meant_as_knobs(knobs)) {
    if (config::find_knob(name) != nullptr || knobs.raw(name).empty()) continue;
    for (const std::string& partition : partitions) {
      for (const std::string& prefix : {partition + "_", partition + ".NEGOTIATOR."}) {
        if (!ascii::istarts_with(name, prefix)) continue;
        const std::string knob = name.substr(prefix.size());
        if (config::may_differ_by_partition(knob))
          warn_of_misspelling(inspection, name, fmt::format("{}.{}", partition, knob));
      }
    }
  }
}

/// Holds a partition's own lines to the checks of plain ones. CycleSettings has reported their errors.
void check_own_knobs(Inspection& inspection, const Configuration& knobs, const std::string& partition,
                     const KnownAds& ads) {
  Inspection view{knobs.for_partition(partition)};
  NameSet own;
  for (const std::string& name : names_meant_as_knobs(view.original())) {
    if (config::overrides(view.original(), partition, name)) own.insert(name);
  }
  if (own.empty()) return;
  check_groups_of(partition, view);
  check_expressions(view, ads);
  check_numbers(view, own);
  check_names(view, own);
  check_quotes(view, own);
  check_references(view, own);
  for (Finding finding : view.findings()) {
    if (finding.severity == Severity::error || !own.contains(finding.knob)) continue;
    const Diagnostic written = config::as_written(to_diagnostic(finding), view.original(), partition);
    finding.knob = written.knob;
    finding.message = written.message;
    constexpr std::string_view kRename = "rename it to ";
    if (const auto at = finding.fix.find(kRename); at != std::string::npos)
      finding.fix.insert(at + kRename.size(), partition + ".");
    if (!inspection.was_refused(finding.knob)) inspection.add(std::move(finding));
  }
}

}  // namespace

void check_partitions(Inspection& inspection, const KnownAds& ads) {
  if (inspection.was_refused(config::kPartitionsKnob)) return;
  inspection.attempt([&](const Configuration& knobs) {
    const std::vector<std::string> partitions = config::partition_names(knobs);
    check_prefixes(inspection, knobs, {partitions.begin(), partitions.end()});
    check_separators(inspection, knobs, partitions);
    for (const std::string& partition : partitions) check_own_knobs(inspection, knobs, partition, ads);
  });
}

}  // namespace parley::check
