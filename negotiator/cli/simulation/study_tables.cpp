#include "negotiator/cli/simulation/study_tables.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "negotiator/ads/attributes.hpp"
#include "negotiator/cli/table.hpp"

namespace parley::cli {
namespace {

using simulation::Figures;
using simulation::Summary;
using simulation::Waits;

/// "85 s", "14.2 min", "3.5 h" or "28.1 d".
std::string span_text(double seconds) {
  if (seconds < 600) return fmt::format("{:.0f} s", seconds);
  if (seconds < 6000) return fmt::format("{:.1f} min", seconds / 60);
  return seconds < 360'000 ? fmt::format("{:.1f} h", seconds / 3600)
                           : fmt::format("{:.1f} d", seconds / 86'400);
}

std::string rounded_text(double amount) {
  return number_text(amount < 100 ? std::round(amount * 10) / 10 : std::round(amount));
}

std::string wait_text(const Figures& figures, double Waits::* which) {
  return figures.waits ? span_text(*figures.waits.*which) : "-";
}

std::string grants_text(const Study& study, const simulation::Model& model) {
  std::set<std::string_view> all;
  std::set<std::string_view> granting;
  for (const simulation::JobQueue& queue : study.history.workload.queues) {
    all.insert(queue.schedd);
    if (model.takes_grants(queue)) granting.insert(queue.schedd);
  }
  if (granting.empty()) return "none";
  return granting == all ? "all" : fmt::format("{} of {}", granting.size(), all.size());
}

/// The names of any side, in the order in which they are met. Beyond `most`, those with the least use go.
std::vector<std::string_view> names_in(const Study& study, std::vector<Figures> Summary::* list,
                                       std::size_t most, std::size_t& left_out) {
  std::vector<const Figures*> found;
  std::set<std::string_view> seen;
  for (const Study::Side& side : study.sides) {
    for (const Figures& figures : side.summary.*list) {
      if (seen.insert(figures.name).second) found.push_back(&figures);
    }
  }
  if (found.size() > most) {
    std::ranges::sort(found, {}, [](const Figures* each) {
      return std::pair{-each->weight_seconds, std::string_view{each->name}};
    });
    left_out = found.size() - most;
    found.resize(most);
  }
  std::vector<std::string_view> names(found.size());
  std::ranges::transform(found, names.begin(),
                         [](const Figures* each) -> std::string_view { return each->name; });
  return names;
}

StudyTable breakdown(const Study& study, std::string_view title, std::string_view subject,
                     std::vector<Figures> Summary::* list, std::size_t most = SIZE_MAX) {
  const bool has_quota = list == &Summary::groups;
  StudyTable table{title, {subject, "Run", "Jobs", "Use", "Peak", "Mean wait", "Median", "95th"}};
  if (has_quota) table.headings.insert(table.headings.begin() + 3, "Quota");
  for (const std::string_view name : names_in(study, list, most, table.left_out)) {
    std::string lead{name};
    for (std::size_t side = 0; side < study.sides.size(); ++side) {
      const std::vector<Figures>& all = study.sides[side].summary.*list;
      const auto found = std::ranges::find(all, name, &Figures::name);
      if (found == all.end()) continue;
      std::vector<std::string> cells{std::exchange(lead, {}),           std::string{study.sides[side].label},
                                     std::to_string(found->jobs),       rounded_text(found->mean_use),
                                     rounded_text(found->peak_use),     wait_text(*found, &Waits::mean),
                                     wait_text(*found, &Waits::median), wait_text(*found, &Waits::p95)};
      if (has_quota) cells.insert(cells.begin() + 3, found->quota ? rounded_text(*found->quota) : "-");
      table.rows.push_back({std::move(cells), side, found->waits ? found->waits->mean : 0});
    }
  }
  return table;
}

std::string remark_text(std::string_view lead, simulation::Cause cause, const simulation::Remark& remark) {
  return fmt::format("{}: {} {} ({}{}).", lead, counted(remark.jobs, "job"), meaning_of(cause),
                     fmt::join(remark.examples, ", "),
                     remark.jobs > remark.examples.size() ? " and more" : "");
}

}  // namespace

std::vector<std::string> introduction(const Study& study) {
  const auto& jobs = study.history.workload.jobs;
  const double gpus = study.machines.total_of(attr::kGpus);
  std::vector<std::string> lines{
      fmt::format("Jobs: {}, submitted from {} to {}", jobs.size(), time_text(jobs.front().submitted),
                  time_text(jobs.back().submitted)),
      fmt::format("Slots: {}, cores: {}{}", study.machines.all().size(),
                  number_text(study.machines.total_of(attr::kCpus)),
                  gpus > 0 ? fmt::format(", GPUs: {}", number_text(gpus)) : "")};
  if (!study.change.empty()) lines.push_back("Changed: " + study.change);
  return lines;
}

StudyTable overview(const Study& study) {
  StudyTable table{"The whole pool", {""}};
  for (const Study::Side& side : study.sides) table.headings.push_back(side.label);
  const auto add = [&](const char* name, const std::function<std::string(const Summary&)>& cell) {
    std::vector<std::string>& cells = table.rows.emplace_back(StudyTable::Row{{name}}).cells;
    for (const Study::Side& side : study.sides) cells.push_back(cell(side.summary));
  };
  const auto add_setting = [&](const char* name,
                               const std::function<std::string(const simulation::Model&)>& cell) {
    std::vector<std::string>& cells = table.rows.emplace_back(StudyTable::Row{{name}}).cells;
    for (const Study::Side& side : study.sides)
      cells.push_back(side.model != nullptr ? cell(*side.model) : "-");
  };
  add("Jobs finished", [](const Summary& each) { return std::to_string(each.all.finished); });
  add("Makespan", [](const Summary& each) { return span_text(static_cast<double>(each.makespan)); });
  add("Mean wait", [](const Summary& each) { return wait_text(each.all, &Waits::mean); });
  add("Median wait", [](const Summary& each) { return wait_text(each.all, &Waits::median); });
  add("95th percentile", [](const Summary& each) { return wait_text(each.all, &Waits::p95); });
  add("Idle cores, mean", [](const Summary& each) { return rounded_text(each.idle_cores); });
  if (study.machines.total_of(attr::kGpus) > 0)
    add("Idle GPUs, mean", [](const Summary& each) { return rounded_text(each.idle_gpus); });
  add("Runs cut short", [](const Summary& each) { return std::to_string(each.all.runs_cut_short); });
  add("Core-hours lost", [](const Summary& each) { return number_text(each.all.lost_core_seconds / 3600); });
  add_setting("NEGOTIATOR_INTERVAL",
              [](const simulation::Model& each) { return std::to_string(each.intervals.interval.count()); });
  add_setting("CLAIM_WORKLIFE",
              [](const simulation::Model& each) { return std::to_string(each.claim_worklife.value_or(-1)); });
  add_setting("Schedds with grants", [&](const simulation::Model& each) { return grants_text(study, each); });
  return table;
}

std::vector<StudyTable> breakdowns(const Study& study, std::size_t most_submitters) {
  return {breakdown(study, "By group", "Group", &Summary::groups),
          breakdown(study, "By submitter", "Submitter", &Summary::submitters, most_submitters),
          breakdown(study, "By size of job", "Size", &Summary::sizes)};
}

std::vector<std::string> closing_remarks(const Study& study) {
  std::vector<std::string> lines;
  for (const auto& [cause, remark] : study.history.remarks)
    lines.push_back(remark_text(leaves_out(cause) ? "Left out" : "Assumed", cause, remark));
  for (const Study::Side& side : study.sides) {
    if (side.run == nullptr) continue;
    for (const auto& [cause, remark] : side.run->unfinished)
      lines.push_back(remark_text(fmt::format("Not finished ({})", side.label), cause, remark));
  }
  for (const std::string& note : study.notes) lines.push_back("Note: " + note);
  return lines;
}

}  // namespace parley::cli
