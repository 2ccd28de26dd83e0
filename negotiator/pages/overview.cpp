#include "negotiator/pages/pages.hpp"

#include <algorithm>

#include "negotiator/html/table.hpp"
#include "negotiator/pages/group_rows.hpp"
#include "negotiator/pages/history_cards.hpp"
#include "negotiator/pages/job_tables.hpp"
#include "negotiator/pages/resource_table.hpp"

namespace parley::web {
namespace {

constexpr std::string_view kNoSlots =
    "The last cycle saw no slots. Either the pool is empty, or their ads did not reach parleyd.";

Html totals(const Visit& visit) {
  const accounting::GroupFigures& pool = visit.last.branches.front().sums;
  const cycle::Report::Seconds& seconds = visit.report.seconds;
  const double time = seconds.read + seconds.negotiate + seconds.commit;
  return tiles(Html{"{}{}{}{}{}", tile("Slots", Link{"pool"}.around(visit.report.slots)),
                    tile("Slot weight in use", Link{"submitters"}.around(pool.in_use)),
                    tile("Matches", Link{"matches"}.around(pool.matches)),
                    tile("Jobs left idle", Link{"jobs"}.around(visit.last.left_idle)),
                    tile("Cycle time", plain(time < 1 ? figure(time * 1000) + " ms" : figure(time) + " s"))});
}

Html top_submitters(const LastCycle& last) {
  constexpr std::size_t kListed = 5;
  std::multimap<double, std::string_view, std::greater<>> ranked;
  for (const auto& [name, row] : last.submitters) {
    if (row.last_day > 0) ranked.emplace(row.last_day, name);
    if (ranked.size() > kListed) ranked.erase(std::prev(ranked.end()));
  }
  Table table{{{"Submitter", Table::Kind::text}, {"Weight-hours"}, {"", Table::Kind::bar}}};
  for (const auto& [hours, name] : ranked)
    table.add_row({submitter_link(name), link_to("submitter", name).around(hours),
                   bar_cell(hours, ranked.begin()->first)});
  return table.html("No use is recorded yet.");
}

Html partitions_card(const cycle::Report& report) {
  if (report.partitions.empty()) return {};
  Table table{{{"Partition", Table::Kind::text}, {"Slots"}, {"Weight"}, {"In use"}, {"Matches"}}};
  for (const accounting::PartitionFigures& partition : report.partitions) {
    const accounting::GroupFigures sums = sums_of(partition);
    const Link page = link_to("partition", partition.name);
    table.add_row({page.around(partition.name), page.around(partition.slots), page.around(sums.quota),
                   page.around(sums.in_use),
                   Link{"matches"}.with("partition", partition.name).around(sums.matches)});
  }
  return card("Partitions", table.html());
}

}  // namespace

Page overview_page(const Visit& visit) {
  const Selection everything{visit.last, {}};
  Html html = visit.report.slots > 0 ? Html{} : Html{"<p class='problem'>{}</p>", kNoSlots};
  html += totals(visit);
  html += side_by_side(use_card(visit, accounting::kRootName),
                       cycles_card(visit, "Seconds per cycle",
                                   [](const accounting::StoredCycle& stored, const AddToSeries& add) {
                                     add("reading", stored.read_seconds);
                                     add("negotiating", stored.negotiate_seconds);
                                   }));
  html += side_by_side(
      card("Idle jobs by reason", reason_table(visit, idle_rows(visit.last, everything), everything)),
      card("Top submitters of the last day", top_submitters(visit.last)));
  html += card("Groups", group_table(visit, accounting::kRoot));
  html += partitions_card(visit.report);
  html += card("Resources", Html{"{}<p class='links'>{}</p>", resource_table(visit.report),
                                 Link{"pool"}.around("What stands idle, and why")});
  return {"", html};
}

}  // namespace parley::web
