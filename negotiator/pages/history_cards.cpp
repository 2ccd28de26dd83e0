#include "negotiator/pages/history_cards.hpp"

#include <algorithm>
#include <numeric>

#include "negotiator/pages/job_tables.hpp"

namespace parley::web {
namespace {

constexpr std::int64_t kSecondsOfDay = 86'400;

using NamedValues = std::map<std::string, std::vector<double>>;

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
                         if (each.name == group || each.name.starts_with(prefix))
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
    return stacked_chart(kTitle, trend.times, by_size(trend.by_code), {.gaps = visit.last.gaps});
  });
}

Html weight_chart(const Visit& visit, const accounting::WeightFilter& filter, bool in_utc) {
  const auto steps = visit.store().weight_trend(filter, filter.until - filter.since > 8 * kSecondsOfDay);
  ChartOptions options{.gaps = visit.store().gaps(filter.since, filter.until), .in_utc = in_utc};
  std::ranges::copy(visit.last.gaps, std::back_inserter(options.gaps));
  std::vector<std::int64_t> times;
  NamedValues named;
  for (const auto& [first, last, by_group] : steps) {
    for (const auto& [name, weight] : by_group) {
      std::vector<double>& values = named.try_emplace(name, 2 * steps.size()).first->second;
      values[times.size()] = values[times.size() + 1] = weight;
    }
    if (!times.empty() && first > times.back()) options.gaps.push_back({times.back(), first});
    // A stored day can overlap the stored hours that follow it, if the clock was set back.
    times.push_back(times.empty() ? first : std::max(first, times.back()));
    times.push_back(std::max(last, times.back()));
  }
  return stacked_chart("Mean slot weight in use", times, by_size(named), options);
}

Html week_card(const Visit& visit, accounting::WeightFilter filter) {
  filter.until = visit.report.now;
  filter.since = filter.until - (7 * kSecondsOfDay);
  return fallible_card("Slot weight in use, by the hour", [&] { return weight_chart(visit, filter, false); });
}

Html matches_card(const Visit& visit, accounting::MatchFilter filter) {
  return fallible_card("Latest matches", [&] {
    constexpr std::size_t kShown = 10;
    filter.since = visit.report.now - kSecondsOfDay;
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
