#pragma once

#include <functional>
#include <map>
#include <string>

#include "accounting/store/trends.hpp"
#include "negotiator/html/chart.hpp"
#include "negotiator/pages/visit.hpp"

namespace parley::web {

/// Adds what one cycle had to the series of that name.
using AddToSeries = std::function<void(const std::string& name, double value)>;

/// A chart over the recent cycles. `read` is called for each of them.
[[nodiscard]] Html cycles_card(
    const Visit& visit, std::string_view title,
    const std::function<void(const accounting::StoredCycle&, const AddToSeries&)>& read);
/// The weight that the group holds, in a series for itself and one for each of its subgroups.
[[nodiscard]] Html use_card(const Visit& visit, std::string_view group);
/// The jobs that the recent cycles left idle, by reason.
[[nodiscard]] Html waits_card(const Visit& visit, const accounting::WaitFilter& filter);
/// The mean weight in each step. The gaps between the recent cycles are added to those of `options`.
[[nodiscard]] Html weight_chart(std::span<const accounting::WeightStep> steps, ChartOptions options,
                                const LastCycle& last);
/// That chart for the last week. `filter` has no period yet.
[[nodiscard]] Html week_card(const Visit& visit, accounting::WeightFilter filter);
/// The latest few of the last day. `filter` has no period yet.
[[nodiscard]] Html matches_card(const Visit& visit, accounting::MatchFilter filter);

}  // namespace parley::web
