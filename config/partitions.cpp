#include "config/partitions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "classad/literal_text.hpp"
#include "config/knobs.hpp"
#include "config/macro_table.hpp"

namespace parley::config {
namespace {

constexpr std::string_view kSectionsOfPartitions[] = {"Groups", "Weights", "Preemption"};
constexpr std::string_view kOtherKnobsOfPartitions[] = {
    "NEGOTIATOR_SUBMITTER_CONSTRAINT", "NEGOTIATOR_JOB_CONSTRAINT", "NEGOTIATOR_PRE_JOB_RANK",
    "NEGOTIATOR_POST_JOB_RANK",        "NEGOTIATOR_DEPTH_FIRST",    "PARLEY_FAIR_SHARE",
    "PARLEY_DOMINANT_RESOURCES",       "PARLEY_PREEMPTION"};

constexpr std::string_view kSubsystems[] = {
    "COLLECTOR",  "CREDD",       "DAGMAN", "DEFRAG",     "GAHP",   "GANGLIAD",    "GRIDMANAGER", "HAD",
    "JOB_ROUTER", "KBDD",        "MASTER", "NEGOTIATOR", "PROCD",  "REPLICATION", "ROOSTER",     "SCHEDD",
    "SHADOW",     "SHARED_PORT", "STARTD", "STARTER",    "SUBMIT", "TOOL",        "TRANSFERER"};

/// Empty if nothing is wrong with the name on its own.
std::string_view fault_of_partition(std::string_view name, const Configuration& configuration) {
  if (!std::ranges::all_of(name, classad::is_name_character))
    return "which is no name of letters, digits and underscores";
  if (ascii::iequals(name, kDefaultPartition))
    return "which is the name of the slots that no partition takes";
  if (is_subsystem(name)) return "which is a subsystem of HTCondor and would read the partition's knobs too";
  if (ascii::iequals(name, configuration.text("LOCALNAME").value_or("")))
    return "which is this negotiator's local name, so the partition's knobs would hold for the whole pool";
  return "";
}

}  // namespace

std::vector<std::string> partition_names(const Configuration& configuration) {
  std::vector<std::string> names = configuration.list(kPartitionsKnob);
  if (!names.empty()) names.emplace_back(kDefaultPartition);
  return names;
}

void check_partition_names(const Configuration& configuration) {
  std::set<std::string, ascii::ILess> seen;
  for (const std::string& name : configuration.list(kPartitionsKnob)) {
    const bool is_new = seen.insert(name).second;
    const std::string_view fault = is_new ? fault_of_partition(name, configuration) : "and has it twice";
    if (fault.empty()) continue;
    throw InputError{configuration.diagnostic(
        kPartitionsKnob, fmt::format("{} has '{:.200}', {}", kPartitionsKnob, name, fault),
        is_new ? "give the partition another name" : "list it once")};
  }
  if (seen.size() < kMaxPartitions) return;
  throw InputError{configuration.diagnostic(
      kPartitionsKnob, fmt::format("{} lists more than {} partitions", kPartitionsKnob, kMaxPartitions - 1),
      "join some of them")};
}

bool may_differ_by_partition(std::string_view knob) {
  const Knob* found = find_knob(knob);
  if (found == nullptr || found->name == "GROUP_NAMES") return false;
  return std::ranges::count(kOtherKnobsOfPartitions, found->name) > 0 ||
         std::ranges::count(kSectionsOfPartitions, section_of(*found)) > 0;
}

bool is_subsystem(std::string_view name) {
  return std::ranges::count(kSubsystems, ascii::upper(name)) > 0;
}

std::optional<std::string_view> without_prefix(std::string_view name, std::string_view partition) {
  const std::size_t dot = partition.size();
  if (name.size() <= dot + 1 || name[dot] != '.' || !ascii::istarts_with(name, partition))
    return std::nullopt;
  return name.substr(dot + 1);
}

std::optional<std::string_view> knob_of_partition(std::string_view name, const Configuration& configuration) {
  if (name.find('.') == std::string_view::npos || ascii::upper(name).ends_with("_LIMIT")) return std::nullopt;
  for (const std::string& partition : partition_names(configuration)) {
    if (const auto knob = without_prefix(name, partition)) return knob;
  }
  return std::nullopt;
}

bool is_quota_knob(std::string_view knob) {
  const Knob* found = find_knob(knob);
  return found != nullptr && found->name.starts_with("GROUP_QUOTA_") && found->name.ends_with("<group>");
}

bool overrides(const Configuration& view, std::string_view partition, std::string_view knob) {
  const Macro* macro = view.assignment_of(knob);
  return macro != nullptr && without_prefix(macro->name, partition);
}

Diagnostic as_written(Diagnostic diagnostic, const Configuration& view, std::string_view partition) {
  if (!overrides(view, partition, diagnostic.knob)) return diagnostic;
  const std::string prefix = fmt::format("{}.", partition);
  if (ascii::istarts_with(diagnostic.message, diagnostic.knob)) diagnostic.message.insert(0, prefix);
  diagnostic.knob.insert(0, prefix);
  return diagnostic;
}

}  // namespace parley::config
