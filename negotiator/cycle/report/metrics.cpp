#include "negotiator/cycle/report/metrics.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <ranges>

#include "negotiator/cycle/report/group_json.hpp"
#include "negotiator/cycle/report/report.hpp"
#include "negotiator/cycle/report/units.hpp"

namespace parley::cycle {
namespace {

using accounting::GroupFigures;
using accounting::ResourceFigures;

std::string label(std::string_view name, std::string_view value) {
  std::string text = fmt::format(R"({}=")", name);
  for (const char c : as_utf8(value)) {
    if (c == '\\' || c == '"' || c == '\n') text += '\\';
    text += c == '\n' ? 'n' : c;
  }
  return text + '"';
}

class Exposition {
 public:
  /// Counters are the families whose names end in _total.
  void family(std::string_view name, std::string_view help) {
    name_ = name;
    fmt::format_to(std::back_inserter(text), "# HELP parley_{0} {1}\n# TYPE parley_{0} {2}\n", name, help,
                   name.ends_with("_total") ? "counter" : "gauge");
  }

  void sample(auto value, std::string_view labels = "") {
    using Limits = std::numeric_limits<double>;
    fmt::format_to(std::back_inserter(text), "parley_{}{}{}{} {}\n", name_, labels.empty() ? "" : "{", labels,
                   labels.empty() ? "" : "}",
                   std::clamp(static_cast<double>(value), Limits::lowest(), Limits::max()));
  }

  void single(std::string_view name, std::string_view help, auto value) {
    family(name, help);
    sample(value);
  }

  std::string text;

 private:
  std::string_view name_;
};

void add_cycle(Exposition& out, const Report& report) {
  out.single("cycle_timestamp_seconds", "When the last cycle that succeeded ran.", report.now);
  out.single("cycle_slots", "The slots that it saw.", report.slots);
  out.single("cycle_matches", "The matches that it made.", report.matches.size());
  out.single("reservations", "The reservations that it left.", report.reservations.size());
  out.family("cycle_phase_seconds", "Its wall time.");
  for (const auto& [phase, seconds] : report.phases) out.sample(seconds, label("phase", phase));
  out.family("idle_jobs", "The jobs that it left idle.");
  for (std::size_t reason = 0; reason < kReasons; ++reason)
    out.sample(report.idle_by_reason[reason], label("reason", code_of(static_cast<Reason>(reason))));
}

void add_groups(Exposition& out, const Report& report) {
  std::vector<std::string> labels;
  labels.reserve(report.groups.size());
  for (const GroupFigures& group : report.groups) labels.push_back(label("group", group.name));

  const auto per_group = [&](std::string_view name, std::string_view help, auto figure) {
    out.family(name, help);
    for (std::size_t i = 0; i < labels.size(); ++i) out.sample(report.groups[i].*figure, labels[i]);
  };
  per_group("group_quota", "The quota of the group's own submitters, in slot weight.", &GroupFigures::quota);
  per_group("group_subtree_quota", "The quota of the group with its subgroups.",
            &GroupFigures::subtree_quota);
  per_group("group_requested", "The weight of its running and idle jobs.", &GroupFigures::requested);
  per_group("group_in_use", "The weight that it holds.", &GroupFigures::in_use);
  per_group("group_sort_key", "Its value of GROUP_SORT_EXPR.", &GroupFigures::sort_key);
  per_group("group_matches", "Its matches in the last cycle.", &GroupFigures::matches);
  per_group("group_dominant_share_ratio", "The largest fraction that it holds of any resource.",
            &GroupFigures::dominant_share);

  const auto per_resource = [&](std::string_view name, std::string_view help,
                                double ResourceFigures::* figure) {
    out.family(name, help);
    for (std::size_t i = 0; i < labels.size(); ++i) {
      for (const ResourceFigures& resource : report.groups[i].resources) {
        const Unit unit = base_unit(resource.name);
        out.sample(resource.*figure * unit.size,
                   fmt::format(R"({},resource="{}",unit="{}")", labels[i], resource.name, unit.name));
      }
    }
  };
  per_resource("group_resource_allocated", "What the group's own submitters hold.",
               &ResourceFigures::allocated);
  per_resource("group_resource_available", "What is left of its portion of the pool.",
               &ResourceFigures::available);
  per_resource("group_resource_pending", "What its idle jobs request.", &ResourceFigures::pending);
  per_resource("group_resource_reserved", "What is reserved for them.", &ResourceFigures::reserved);
  per_resource("group_resource_preempted_seconds_total",
               "The amounts of its preempted claims, times how long they had run.",
               &ResourceFigures::preempted_seconds);
}

void add_caps(Exposition& out, const Report& report) {
  const auto per_cap = [&](std::string_view name, std::string_view help,
                           double accounting::CapFigures::* figure) {
    out.family(name, help);
    for (const GroupFigures& group : report.groups) {
      for (const accounting::CapFigures& cap : group.caps) {
        const Unit unit = base_unit(cap.resource);
        out.sample(cap.*figure * unit.size,
                   fmt::format("{},{},{}", label("group", group.name), label("resource", cap.resource),
                               label("unit", unit.name)));
      }
    }
  };
  per_cap("group_cap", "The most that the group and its subgroups may hold.", &accounting::CapFigures::limit);
  per_cap("group_cap_held", "What they hold of that.", &accounting::CapFigures::held);
}

void add_partitions(Exposition& out, const Report& report) {
  out.family("partition_slots", "The slots of the partition.");
  for (const auto& partition : report.partitions)
    out.sample(partition.slots, label("partition", partition.name));
  const auto per_group = [&](std::string_view name, std::string_view help, auto figure) {
    out.family(name, help);
    for (const accounting::PartitionFigures& partition : report.partitions) {
      for (const GroupFigures& group : partition.groups | std::views::filter(accounting::takes_part))
        out.sample(group.*figure, label("partition", partition.name) + ',' + label("group", group.name));
    }
  };
  per_group("partition_group_quota",
            "The quota of the group's own submitters there, in the partition's weight.",
            &GroupFigures::quota);
  per_group("partition_group_subtree_quota", "The same with its subgroups.", &GroupFigures::subtree_quota);
  per_group("partition_group_requested", "The weight of its jobs that run there or suit it.",
            &GroupFigures::requested);
  per_group("partition_group_in_use", "The weight that it holds there.", &GroupFigures::in_use);
  per_group("partition_group_matches", "Its matches there in the last cycle.", &GroupFigures::matches);
}

}  // namespace

std::string metrics_text(const Report* report, const CycleCounts& counts) {
  Exposition out;
  out.single("cycles_total", "The cycles that succeeded.", counts.succeeded);
  out.single("failed_cycles_total", "The cycles that failed or were skipped.", counts.failed);
  out.single("matches_total", "The matches of all cycles.", counts.matches);
  if (report != nullptr) {
    add_cycle(out, *report);
    add_groups(out, *report);
    if (!std::ranges::all_of(report->groups, [](const GroupFigures& group) { return group.caps.empty(); }))
      add_caps(out, *report);
    if (!report->partitions.empty()) add_partitions(out, *report);
  }
  return std::move(out.text);
}

}  // namespace parley::cycle
