#include "negotiator/cycle/report/metrics.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <ranges>

#include "negotiator/cycle/report/report.hpp"
#include "negotiator/cycle/report/units.hpp"
#include "negotiator/process/utf8.hpp"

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
    family(name, help, name.ends_with("_total") ? "counter" : "gauge");
  }

  void family(std::string_view name, std::string_view help, std::string_view type) {
    name_ = name;
    fmt::format_to(std::back_inserter(text), "# HELP parley_{0} {1}\n# TYPE parley_{0} {2}\n", name, help,
                   type);
  }

  void sample(auto value, std::string_view labels = "", std::string_view suffix = "") {
    using Limits = std::numeric_limits<double>;
    fmt::format_to(std::back_inserter(text), "parley_{}{}{}{}{} {}\n", name_, suffix,
                   labels.empty() ? "" : "{", labels, labels.empty() ? "" : "}",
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
  out.family("schedd_failed", "Whether it could not finish with the schedd.");
  for (const auto& [schedd, fault] : report.schedd_faults) {
    if (!schedd.empty()) out.sample(!fault.empty(), label("schedd", schedd));
  }
}

void add_daemon(Exposition& out, const DaemonFigures& daemon) {
  out.single("healthy", "Whether /healthz answers 200.", daemon.is_healthy);
  out.single("last_reload_successful", "Whether the last reading of the configuration was accepted.",
             daemon.last_reload_succeeded);
  out.single("cycle_age_seconds", "The time since a cycle last succeeded, or else since the start.",
             daemon.cycle_age);
  out.single("cycle_interval_seconds", "The longest pause between cycles that is configured.",
             daemon.cycle_interval);
}

void add_waits_for_matches(Exposition& out, const CycleCounts& counts) {
  out.family("match_wait_seconds", "The time from a job's submission to its match.", "histogram");
  const auto& bounds = CycleCounts::kWaitBounds;
  std::uint64_t matches = 0;
  for (std::size_t i = 0; i < counts.waits.size(); ++i) {
    matches += counts.waits[i];
    out.sample(matches, label("le", i < bounds.size() ? std::to_string(bounds[i]) : "+Inf"), "_bucket");
  }
  out.sample(counts.waited_seconds, "", "_sum");
  out.sample(matches, "", "_count");
}

void add_idle_jobs(Exposition& out, const Report& report) {
  const auto per_reason = [&](std::string_view name, std::string_view help, const auto& values) {
    out.family(name, help);
    for (std::size_t reason = 0; reason < kReasons; ++reason)
      out.sample(values[reason], label("reason", code_of(static_cast<Reason>(reason))));
  };
  per_reason("idle_jobs", "The jobs that the last cycle left idle.", report.idle_by_reason);
  std::int64_t unasked = 0;
  for (const Report::Unasked& each : report.unasked) unasked += each.jobs;
  out.sample(unasked, label("reason", kUnaskedCode));

  std::array<std::int64_t, kReasons> by_reason{};
  std::vector<std::int64_t> by_group(report.groups.size());
  for (const Report::Idle& idle : report.idle) {
    const auto reason = static_cast<std::size_t>(report.rejections[idle.rejection].reason);
    for (std::int64_t* longest : {&by_reason[reason], &by_group[idle.group]})
      *longest = std::max(*longest, report.waited_since(idle.submitted));
  }
  per_reason("longest_wait_seconds", "The time since the oldest of them was submitted.", by_reason);
  out.family("group_longest_wait_seconds", "The same for the group's own submitters.");
  for (std::size_t i = 0; i < by_group.size(); ++i)
    out.sample(by_group[i], label("group", report.groups[i].name));
}

void add_passed_limits(Exposition& out, const Report& report) {
  std::vector<double> above(report.groups.size());
  for (const PassedLimit& limit : report.passed_limits) above[limit.group] += limit.above_quota;
  out.family("group_above_hard_quota",
             "The weight by which the claims of the group and its subgroups pass a hard quota.");
  for (std::size_t i = 0; i < above.size(); ++i) out.sample(above[i], label("group", report.groups[i].name));
  out.single("submitters_above_ceiling", "The submitters whose claims pass their ceilings.",
             std::ranges::count(report.submitter_figures, true, &SubmitterFigures::is_above_ceiling));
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

void CycleCounts::add(const Report& report) {
  ++succeeded;
  matches += report.matches.size();
  for (const Report::Match& match : report.matches) {
    if (match.submitted <= 0) continue;
    const std::int64_t waited = report.waited_since(match.submitted);
    ++waits[std::ranges::lower_bound(kWaitBounds, waited) - kWaitBounds.begin()];
    waited_seconds += static_cast<double>(waited);
  }
}

std::string metrics_text(const Report* report, const CycleCounts& counts,
                         const std::optional<DaemonFigures>& daemon) {
  Exposition out;
  if (daemon) add_daemon(out, *daemon);
  out.single("cycles_total", "The cycles that succeeded.", counts.succeeded);
  out.single("failed_cycles_total", "The cycles that failed or were skipped.", counts.failed);
  out.single("matches_total", "The matches of all cycles.", counts.matches);
  add_waits_for_matches(out, counts);
  if (report != nullptr) {
    add_cycle(out, *report);
    add_idle_jobs(out, *report);
    add_passed_limits(out, *report);
    add_groups(out, *report);
    if (!std::ranges::all_of(report->groups, [](const GroupFigures& group) { return group.caps.empty(); }))
      add_caps(out, *report);
    if (!report->partitions.empty()) add_partitions(out, *report);
  }
  return std::move(out.text);
}

}  // namespace parley::cycle
