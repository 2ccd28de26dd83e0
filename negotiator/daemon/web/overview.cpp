#include "negotiator/daemon/web/overview.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "accounting/store/store.hpp"
#include "classad/ascii.hpp"
#include "negotiator/cycle/report/report.hpp"
#include "negotiator/daemon/web/group_rows.hpp"
#include "negotiator/daemon/web/layout.hpp"
#include "negotiator/daemon/web/resource_tables.hpp"
#include "negotiator/html/chart.hpp"

namespace parley::web {
namespace {

using accounting::GroupFigures;
using accounting::StoredCycle;

constexpr std::size_t kChartedCycles = 120;
constexpr std::size_t kListedSubmitters = 5;
constexpr std::int64_t kHour = 3600;

Html tiles(const cycle::Report& report) {
  double in_use = 0;
  for (const GroupFigures& group : report.groups) in_use += group.in_use;
  const auto tile = [](std::string_view name, auto value, std::string_view unit = "") {
    return Html{"<div class='tile'><span>{}</span><b>{}{}</b></div>", name,
                figure(static_cast<double>(value)), unit};
  };
  const auto& idle = report.idle_by_reason;
  const auto& seconds = report.seconds;
  return Html{"<div class='tiles'>{}{}{}{}{}</div>\n",
              tile("Slots", report.slots),
              tile("Slot weight in use", in_use),
              tile("Matches", report.matches.size()),
              tile("Jobs left idle", std::reduce(idle.begin(), idle.end())),
              tile("Cycle time", seconds.read + seconds.negotiate + seconds.commit, " s")};
}

/// One series for each top-level group, the largest first.
std::vector<Series> use_by_group(const std::vector<StoredCycle>& cycles) {
  std::map<std::string, std::vector<double>, ascii::ILess> use;
  for (std::size_t i = 0; i < cycles.size(); ++i) {
    for (const GroupFigures& group : cycles[i].groups) {
      if (group.in_use <= 0) continue;
      const std::string name =
          group.parent.empty() ? "(in no group)" : group.name.substr(0, group.name.find('.'));
      use.try_emplace(name, cycles.size()).first->second[i] += group.in_use;
    }
  }
  std::multimap<double, Series, std::greater<>> by_size;
  for (const auto& [name, values] : use)
    by_size.emplace(std::reduce(values.begin(), values.end()), Series{name, values});
  std::vector<Series> series;
  series.reserve(by_size.size());
  for (auto& [size, each] : by_size) series.push_back(std::move(each));
  return series;
}

constexpr std::string_view kNoSlots =
    "The last cycle saw no slots. Either the pool is empty, or their ads did not reach parleyd.";

Html charts(const std::vector<StoredCycle>& cycles) {
  std::vector<std::int64_t> times(cycles.size());
  std::vector<double> reading(cycles.size());
  std::vector<double> negotiating(cycles.size());
  std::ranges::transform(cycles, times.begin(), &StoredCycle::now);
  std::ranges::transform(cycles, reading.begin(), &StoredCycle::read_seconds);
  std::ranges::transform(cycles, negotiating.begin(), &StoredCycle::negotiate_seconds);
  const auto chart = [&](std::string_view title, std::vector<Series> series) {
    return card(title, stacked_chart(title, times, std::move(series)));
  };
  return Html{"<div class='pair'>{}{}</div>", chart("Slot weight in use", use_by_group(cycles)),
              chart("Seconds per cycle", {{"reading", reading}, {"negotiating", negotiating}})};
}

using Ranking = std::multimap<double, Html, std::greater<>>;

Html ranking_table(const Ranking& ranking, std::size_t most, std::string_view if_empty) {
  if (ranking.empty()) return note(if_empty);
  Html rows;
  for (const auto& [amount, label] : ranking) {
    if (most-- == 0) break;
    rows += Html{"<tr><td>{}</td><td>{}</td><td><svg aria-hidden='true'>{}</svg></td></tr>", label,
                 figure(amount), bar("use", amount, ranking.begin()->first)};
  }
  return Html{"<table>{}</table>", rows};
}

Html idle_jobs(const cycle::Report& report) {
  Ranking ranking;
  for (std::size_t i = 0; i < cycle::kReasons; ++i) {
    const auto reason = static_cast<cycle::Reason>(i);
    if (report.idle_by_reason[i] == 0) continue;
    ranking.emplace(static_cast<double>(report.idle_by_reason[i]),
                    Html{"{} <code>{}</code>", meaning_of(reason), code_of(reason)});
  }
  return ranking_table(ranking, cycle::kReasons, "The cycle left no job idle.");
}

Html top_submitters(const accounting::Usage& usage) {
  std::map<std::string_view, double> hours;
  for (const accounting::Holding& total : usage.totals) {
    if (total.resource == accounting::kWeight) hours[total.submitter] += total.amount / kHour;
  }
  Ranking ranking;
  for (const auto& [name, amount] : hours) ranking.emplace(amount, Html{"{}", name});
  return ranking_table(ranking, kListedSubmitters, "No use is recorded yet.");
}

}  // namespace

History read_history(const std::filesystem::path& database, std::int64_t now) try {
  const auto store = accounting::Store::open_for_reading(database);
  return {store.cycles(kChartedCycles), store.usage(now - (24 * kHour), now)};
} catch (const InputError& error) {
  return {.failure = error.what()};
}

Html overview(const cycle::Report& report, const History& history, bool groups_as_list) {
  return Html{"{}{}{}<div class='pair'>{}{}</div>{}{}",
              report.slots > 0 ? Html{} : Html{"<p class='problem'>{}</p>", kNoSlots},
              tiles(report),
              history.failure.empty() ? charts(history.cycles)
                                      : Html{"<p class='problem'>No history: {}</p>", history.failure},
              card("Idle jobs by reason", idle_jobs(report)),
              card("Top submitters of the last day, in weight-hours", top_submitters(history.last_day)),
              card("Groups", groups_as_list ? group_list(report.groups) : group_tree(report.groups)),
              card("Resources", resource_tables(report))};
}

}  // namespace parley::web
