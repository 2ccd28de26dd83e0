#include "negotiator/pages/pages.hpp"

#include "negotiator/pages/answer_parts.hpp"
#include "negotiator/pages/history_cards.hpp"
#include "negotiator/pages/job_tables.hpp"
#include "negotiator/pages/submitter_table.hpp"

namespace parley::web {

Page submitters_page(const Visit& visit) {
  const Selection selection{
      visit.last, {{"group", visit.request.parameter("group")}, {"own", visit.request.parameter("own")}}};
  return {"Submitters",
          Html{"{}<section>{}</section>", selection.description(), submitter_table(visit, selection, true)}};
}

Page submitter_page(const Visit& visit) {
  const std::string name = visit.request.parameter("name");
  const auto found = visit.last.submitters.find(name);
  if (found == visit.last.submitters.end())
    return {.title = "Submitter", .redirect = Link{"search"}.with("q", name)};
  const SubmitterRow& row = found->second;
  const Selection selection{visit.last, {{"submitter", name}}};
  const Link steps{"", {}, "steps"};

  Html html{"<p>A submitter of group {}.</p>", group_link(visit.last.name_of(row.group))};
  html += tiles(Html{"{}{}{}{}{}", tile("Priority", steps.around(row.priority)),
                     tile("Share", row.share ? steps.around(*row.share) : plain("none")),
                     tile("In use", steps.around(row.in_use)),
                     tile("Jobs left idle", count_link(visit.last, selection.link("jobs"), row.idle_jobs)),
                     tile("Matches", count_link(visit.last, selection.link("matches"), row.matches))});
  html += Html{"<div id='steps'>{}</div>", fallible_card("Priority, share and limits", [&] {
                 const cycle::Answer answer = visit.ask({cycle::Question::About::submitter, name});
                 return Html{"{}{}", steps_html(cycle::submitter_steps(answer)), notes_html(answer)};
               })};
  html += idle_card(visit, idle_rows(visit.last, selection), selection);
  html += side_by_side(week_card(visit, {.submitter = name}), waits_card(visit, {.submitter = name}));
  html += matches_card(visit, {.submitter = name, .is_full_name = true});
  return {"Submitter " + name, html};
}

}  // namespace parley::web
