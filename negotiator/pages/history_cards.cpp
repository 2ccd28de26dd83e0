#include "negotiator/pages/history_cards.hpp"

#include <algorithm>
#include <numeric>

#include "negotiator/pages/job_tables.hpp"

namespace parley::web {
namespace {

using NamedValues = std::map<std::string, std::vector<double>, ascii::ILess>;

/// The largest first. Those that are 0 throughout are left out.
std::vector<Series> by_size(const NamedValues& named) {
  std::multimap<double, Series, std::greater<>> sorted;
  for (const auto& [name, values] : named) {
    if (const double size = std::reduce(values.begin(), values.end()); size > 0)
      sorted.emplace(size, Series{name, values});
  }
  std::vector<Series> series;
  series.reserve(sorted.size());
  for (auto& [size, each] : sorted) series.push_back(std::move(each));
  return series;
}

}  // namespace

Html cycles_card(const Visit& visit, std::string_view title,
                 const std::function<void(const accounting::StoredCycle&, const AddToSeries&)>& read) {
  return fallible_card(title, [&] {
    const LastCycle& last = visit.last;
    if (!last.failure.empty()) throw std::runtime_error{last.failure};
    std::vector<std::int64_t> times;
    NamedValues named;
    for (const accounting::StoredCycle& stored : last.charted) {
      read(stored, [&](const std::string& name, double value) {
        if (value > 0) named.try_emplace(name, last.charted.size()).first->second[times.size()] += value;
      });
      times.push_back(stored.now);
    }
    return stacked_chart(title, times, by_size(named), {.gaps = last.gaps});
  });
}

Html use_card(const Visit& visit, std::string_view group) {
  const std::string prefix = group == accounting::kRootName ? "" : std::string{group} + ".";
  return cycles_card(visit, "Slot weight in use",
                     [&](const accounting::StoredCycle& stored, const AddToSeries& add) {
                       for (const accounting::GroupFigures& each : stored.groups) {
                         if (ascii::iequals(each.name, group) || ascii::istarts_with(each.name, prefix))
                           add(each.name.substr(0, each.name.find('.', prefix.size())), each.in_use);
                       }
                     });
}

Html waits_card(const Visit& visit, const accounting::WaitFilter& filter) {
  constexpr std::string_view kTitle = "Jobs left idle";
  return fallible_card(kTitle, [&] {
    std::vector<std::int64_t> numbers(visit.last.charted.size());
    std::ranges::transform(visit.last.charted, numbers.begin(), &accounting::StoredCycle::number);
    const accounting::WaitTrend trend = visit.store().wait_trend(filter, numbers);
    if (trend.times.empty()) return note("The database keeps no record of jobs.");
    return stacked_chart(kTitle, trend.times, by_size({trend.by_code.begin(), trend.by_code.end()}),
                         {.gaps = visit.last.gaps});
  });
}

Html weight_chart(std::span<const accounting::WeightStep> steps, ChartOptions options,
                  const LastCycle& last) {
  std::ranges::copy(last.gaps, std::back_inserter(options.gaps));
  std::vector<std::int64_t> times;
  NamedValues named;
  for (const accounting::WeightStep& step : steps) {
    // A time without slots has no step. A stored day can overlap later hours, if the clock was set back.
    if (!times.empty() && step.first > times.back()) times.insert(times.end(), {times.back(), step.first});
    times.push_back(times.empty() ? step.first : std::max(step.first, times.back()));
    times.push_back(std::max(step.last, times.back()));
    for (const auto& [name, weight_seconds] : step.by_top_group) {
      std::vector<double>& values = named[name];
      values.resize(times.size());
      values.back() += weight_seconds / static_cast<double>(step.last - step.first);
      values[times.size() - 2] = values.back();
    }
  }
  for (auto& [name, values] : named) values.resize(times.size());
  return stacked_chart("Mean slot weight in use", times, by_size(named), options);
}

Html week_card(const Visit& visit, accounting::WeightFilter filter) {
  filter.until = visit.report.now;
  filter.since = filter.until - (7 * kDay);
  return fallible_card("Slot weight in use, by the hour", [&] {
    std::vector<accounting::WeightStep> steps = visit.store().weight_trend(filter, false);
    for (accounting::WeightStep& step : steps) {
      if (filter.submitter) step.by_top_group = {{*filter.submitter, step.held()}};
    }
    return weight_chart(steps, {.gaps = visit.store().gaps(filter.since, filter.until)}, visit.last);
  });
}

Html matches_card(const Visit& visit, accounting::MatchFilter filter) {
  return fallible_card("Latest matches", [&] {
    constexpr std::size_t kShown = 10;
    filter.since = visit.report.now - kDay;
    filter.until = visit.report.now + 1;
    const std::vector<accounting::PastMatch> matches = visit.store().latest_matches(filter, kShown);
    std::vector<MatchRow> rows;
    for (const accounting::PastMatch& match : matches) {
      const auto& [time, queue, cluster, proc, named] = match.job;
      rows.push_back({time, queue.schedd, cluster, named.value_or(proc), named.has_value(), queue.submitter,
                      match.slot, match.partition, match.preempts});
    }
    return match_table(rows,
                       "None is recorded in the last day. The command parley history goes further back.");
  });
}

}  // namespace parley::web
