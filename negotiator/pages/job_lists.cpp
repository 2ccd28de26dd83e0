#include "negotiator/pages/pages.hpp"

#include "negotiator/cycle/model/wording.hpp"
#include "negotiator/pages/history_cards.hpp"
#include "negotiator/pages/job_tables.hpp"

namespace parley::web {
namespace {

Html jobs_card(const Visit& visit, const IdleRows& rows) {
  return card(visit.last.lists_jobs ? cycle::count_text(jobs_in(rows), "job") : "Jobs",
              idle_table(visit, rows, Excerpt::page_of(rows.size(), visit.request)));
}

}  // namespace

Page jobs_page(const Visit& visit) {
  const Selection selection{visit.last, visit.request.query};
  const IdleRows rows = idle_rows(visit.last, selection);
  return {"Idle jobs",
          Html{"{}{}{}", selection.description(),
               rows.empty() ? Html{}
                            : side_by_side(card("By reason", reason_table(visit, rows, selection)),
                                           card("By submitter", owner_table(visit, rows, selection))),
               jobs_card(visit, rows)}};
}

Page reason_page(const Visit& visit) {
  const std::string code = ascii::lower(visit.request.parameter("code"));
  const auto meaning = meaning_of(code);
  if (!meaning) throw Refusal{404, fmt::format("There is no reason '{}'.", code)};
  const Selection selection{visit.last, {{"reason", code}}};
  const IdleRows rows = idle_rows(visit.last, selection);
  const Html history = code == cycle::kUnaskedCode ? Html{} : waits_card(visit, {.code = code});
  return {std::string{*meaning},
          Html{"<p>The jobs that the last cycle left idle for the reason <code>{}</code>. Open one to see "
               "what would start it.</p>{}{}",
               code, side_by_side(card("By submitter", owner_table(visit, rows, selection)), history),
               jobs_card(visit, rows)}};
}

Page matches_page(const Visit& visit) {
  const Selection selection{visit.last, visit.request.link().with("reason", "").query};
  std::vector<MatchRow> rows;
  for (const cycle::Report::Match& match : visit.report.matches) {
    if (selection.has(match))
      rows.push_back({visit.report.now, match.schedd, match.cluster, match.proc, match.is_counted,
                      match.submitter, match.slot, match.partition, match.preempts});
  }
  const Excerpt excerpt = Excerpt::page_of(rows.size(), visit.request);
  return {"Matches of the last cycle",
          Html{"{}<section>{}{}</section>{}", selection.description(),
               match_table(excerpt.of(rows), none_text(visit.last)), excerpt.links,
               rows.empty() && selection.is_everything() ? matches_card(visit, {}) : Html{}}};
}

}  // namespace parley::web
