#include "negotiator/pages/pages.hpp"

#include <algorithm>

#include "negotiator/cycle/model/wording.hpp"
#include "negotiator/cycle/report/units.hpp"
#include "negotiator/html/chart.hpp"
#include "negotiator/html/table.hpp"
#include "negotiator/pages/answer_parts.hpp"
#include "negotiator/pages/parts.hpp"
#include "negotiator/pages/resource_table.hpp"

namespace parley::web {
namespace {

Html idle_resources(const cycle::Answer& answer) {
  Table table{{{"Resource", Table::Kind::text},
               {"Busy", Table::Kind::bar},
               {"Total"},
               {"In use"},
               {"Just matched"},
               {"Idle"}}};
  Html causes;
  for (const cycle::ResourceWords& each : cycle::pool_words(answer)) {
    const Link page = link_to("resource", each.name);
    table.add_row({page.around(each.heading),
                   Html{"<svg aria-hidden='true'>{}{}</svg>", bar("allocated", 1, 1),
                        bar("use", each.total - each.idle, each.total)},
                   page.around(each.total), page.around(each.in_use),
                   Link{"matches"}.around(each.just_matched), Link{"", {}, each.name}.around(each.idle)});
    Html list;
    for (std::size_t i = 0; i < each.codes.size(); ++i) {
      const std::string& code = each.codes[i];
      list += Html{"<li>{}{}</li>", each.causes.items[i],
                   meaning_of(code) ? Html{" ({})", link_to_reason(code).around("see the jobs")} : Html{}};
    }
    if (!each.codes.empty())
      causes += Html{"<h3 id='{}'>{}</h3><ul>{}</ul>", each.name, each.causes.heading, list};
  }
  return Html{"{}{}{}", table.html("The pool shows no slots."), causes, notes_html(answer)};
}

Html reservations_card(const Visit& visit) {
  if (visit.report.reservations.empty()) return {};
  Table table{{{"Job", Table::Kind::word},
               {"Until", Table::Kind::word},
               {"Submitter", Table::Kind::text},
               {"Slot", Table::Kind::text}}};
  const Excerpt excerpt = Excerpt::page_of(visit.report.reservations.size(), visit.request);
  for (const cycle::Reservation& each : excerpt.of(visit.report.reservations))
    table.add_row({job_link(each.job.schedd, each.job.cluster, each.job.proc),
                   plain(time_text(each.job.expires)), submitter_link(each.submitter), plain(each.job.slot)});
  return card("Reservations", Html{"{}{}", table.html(), excerpt.links});
}

}  // namespace

Page pool_page(const Visit& visit) {
  return {
      "Idle resources",
      Html{"<p>The last cycle saw {}, dynamic ones included.</p>{}{}{}",
           cycle::count_text(visit.report.slots, "slot"),
           fallible_card("What stands idle, and why",
                         [&] { return idle_resources(visit.ask({cycle::Question::About::pool})); }),
           reservations_card(visit), card("What the groups hold and want", resource_table(visit.report))}};
}

Page resource_page(const Visit& visit) {
  const std::string name = ascii::lower(visit.request.parameter("name"));
  const auto& resources = visit.report.groups.front().resources;
  const auto found = std::ranges::find(resources, name, &accounting::ResourceFigures::name);
  if (found == resources.end()) throw Refusal{404, fmt::format("The pool has no resource '{}'.", name)};
  return {fmt::format("Resource {}{}", name, cycle::readable_unit(name).name),
          card("Groups", holder_table(visit, found - resources.begin()))};
}

}  // namespace parley::web
