#include "negotiator/pages/last_cycle.hpp"

#include <algorithm>
#include <ranges>

#include "negotiator/pages/stored_report.hpp"

namespace parley::web {
namespace {

constexpr std::size_t kChartedCycles = 120;

/// The cycles before that would fold the charts over.
void keep_since_clock_was_set_back(auto& cycles, auto time_of) {
  const auto in_order = std::ranges::is_sorted_until(cycles | std::views::reverse, std::greater{}, time_of);
  cycles.erase(cycles.begin(), in_order.base());
}

}  // namespace

LastCycle::LastCycle(std::shared_ptr<const cycle::Report> latest, const Surroundings& surroundings)
    : report{std::move(latest)} {
  if (report) arrange_report();
  try {
    const auto store = accounting::Store::open_for_reading(surroundings.database);
    if (!report) {
      report = stored_report(store);
      if (!report) return;
      is_stored = true;
      arrange_report();
      lists_jobs = store.coverage(report->now, report->now + 1).has_cycles;
      if (!lists_jobs)
        left_idle = static_cast<std::int64_t>(report->idle_jobs -
                                              std::min(report->idle_jobs, branches.front().sums.matches));
    }
    read_accounts(store, surroundings.groups);
    charted = store.cycles(kChartedCycles);
    keep_since_clock_was_set_back(charted, &accounting::StoredCycle::now);
    std::vector<std::int64_t> times = store.cycle_times();
    keep_since_clock_was_set_back(times, std::identity{});
    gaps = find_gaps(times, surroundings.cycle_interval);
  } catch (const InputError& error) {
    failure = error.what();
  }
}

void LastCycle::arrange_report() {
  branches = branches_of(report->groups);
  for (const accounting::GroupFigures& group : report->groups)
    group_ids_.emplace(group.name, group_ids_.size());
  for (const cycle::Report::Idle& run : report->idle)
    idle.push_back({run.schedd, run.submitter, run.group, code_of(report->rejections[run.rejection].reason),
                    run.jobs, &run});
  for (const auto& [schedd, submitter, group, jobs] : report->unasked)
    idle.push_back({schedd, submitter, group, cycle::kUnaskedCode, jobs});

  for (const cycle::SubmitterFigures& each : report->submitter_figures) {
    submitters[each.name] = {each.group, each.priority,
                             each.share ? std::optional{each.share->weight} : std::nullopt, each.in_use};
  }
  for (const IdleRow& row : idle) {
    left_idle += row.jobs;
    submitters.try_emplace(std::string{row.submitter}, SubmitterRow{row.group}).first->second.idle_jobs +=
        row.jobs;
  }
  for (const cycle::Report::Match& match : report->matches)
    ++submitters[std::string{match.submitter}].matches;
}

void LastCycle::read_accounts(const accounting::Store& store, const accounting::GroupTree& groups) {
  for (const auto& [name, account] : store.ledger().submitters) {
    SubmitterRow& row = submitters[name];
    if (row.priority > 0) continue;  // The report has it.
    row.group = find_group(groups[groups.group_of(name)].name).value_or(accounting::kRoot);
    row.priority = account.effective_priority();
    row.in_use = account.use.weight;
  }
  for (const accounting::Holding& total : store.usage(report->now - kDay, report->now).totals) {
    const auto found = submitters.find(total.submitter);
    if (total.resource == accounting::kWeight && found != submitters.end())
      found->second.last_day += total.amount / kHour;
  }
}

std::optional<accounting::GroupId> LastCycle::find_group(std::string_view name) const {
  const auto found = group_ids_.find(name);
  return found == group_ids_.end() ? std::nullopt : std::optional{found->second};
}

bool LastCycle::contains(accounting::GroupId outer, accounting::GroupId inner) const {
  while (inner > outer) inner = branches[inner].parent;
  return inner == outer;
}

std::vector<accounting::Gap> find_gaps(std::span<const std::int64_t> times, std::int64_t interval) {
  std::vector<accounting::Gap> pauses;
  for (std::size_t i = 1; i < times.size(); ++i) pauses.push_back({times[i - 1], times[i]});
  if (pauses.empty()) return pauses;
  const auto length = [](const accounting::Gap& pause) { return pause.last - pause.first; };
  std::ranges::sort(pauses, {}, length);
  // A cycle takes time of its own, and times are kept in whole seconds.
  constexpr std::int64_t kSlack = 2;
  const std::int64_t longest = (3 * std::max(interval, length(pauses[(pauses.size() - 1) / 2]))) + kSlack;
  std::erase_if(pauses, [&](const accounting::Gap& pause) { return length(pause) <= longest; });
  return pauses;
}

}  // namespace parley::web
