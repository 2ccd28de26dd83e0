#include "negotiator/pages/pages.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include "negotiator/cycle/model/no_single_subject.hpp"
#include "negotiator/html/table.hpp"
#include "negotiator/pages/answer_parts.hpp"
#include "negotiator/pages/parts.hpp"

namespace parley::web {
namespace {

Html funnel_html(std::span<const cycle::FunnelRow> funnel) {
  if (funnel.empty()) return {};
  Table table{{{"Slots left"}, {"", Table::Kind::word}, {"After this test", Table::Kind::text}}};
  for (const auto& [slots, stage, test, facts] : funnel) {
    const Html words = stage == "job" ? Html{"<code class='clause'>{}</code>", test} : plain(test);
    table.add_row({plain(figure(static_cast<double>(slots))), Html{"<span class='note'>{}</span>", stage},
                   Html{"{}{}", slots == 0 ? Html{"<b class='bad'>{}</b>", words} : words,
                        facts.empty() ? Html{} : note(facts)}});
  }
  return card("Which slots are left after each test", table.html());
}

Html answer_html(const Visit& visit, const cycle::Answer& answer) {
  const cycle::JobWords words = cycle::job_words(answer);
  Html html;
  for (const std::string& sentence : words.sentences) html += Html{"<p class='answer'>{}</p>", sentence};
  Html facts{"Reason: {}.", code_link(cycle::text_at(answer, "reason"))};
  if (const auto owner = visit.last.submitters.find(cycle::text_at(answer, "submitter"));
      owner != visit.last.submitters.end())
    facts += Html{" Submitter: {}. Group: {}.", submitter_link(owner->first),
                  group_link(visit.last.name_of(owner->second.group))};
  return Html{"<section>{}<p>{}</p>{}{}{}</section>{}",
              html,
              facts,
              bullets_html(words.obstacles),
              bullets_html(words.advice),
              notes_html(answer),
              funnel_html(words.funnel)};
}

Html job_history(const Visit& visit, const cycle::JobId& id) {
  constexpr std::size_t kShown = 20;
  const accounting::JobPast past = visit.store().job_past(
      {id.schedd, id.cluster, id.any_proc ? std::nullopt : std::optional<std::int64_t>{id.proc}},
      visit.report.now);
  std::multimap<std::int64_t, std::vector<Html>, std::greater<>> by_cycle;
  const auto add = [&](std::int64_t cycle, const accounting::PastJob& job, std::int64_t proc,
                       const Html& event) {
    by_cycle.insert(
        {cycle,
         {plain(time_text(job.time)), job_link(job.queue.schedd, job.cluster, proc),
          Html{"{}{}", event,
               accounting::is_inferred(proc, job.named) ? " (inferred from the job's number)" : ""}}});
    if (by_cycle.size() > kShown) by_cycle.erase(std::prev(by_cycle.end()));
  };
  for (const accounting::PastMatch& match : past.matches | std::views::reverse | std::views::take(kShown))
    add(match.cycle, match.job, match.job.proc,
        Html{"matched to {}{}", match.slot,
             match.preempts.empty() ? "" : ", by preempting " + match.preempts});
  for (const accounting::PastWait& wait : past.waits | std::views::reverse | std::views::take(kShown))
    add(wait.began, wait.job, id.any_proc ? wait.job.proc : id.proc,
        Html{"began to wait for {}: {}", code_link(wait.reason.code), wait.reason.sentence});
  Table table{{{"Time", Table::Kind::word}, {"Job", Table::Kind::word}, {"", Table::Kind::text}}};
  for (const auto& [cycle, cells] : by_cycle) table.add_row(cells);
  return table.html("No wait and no match is recorded under this id.");
}

Html choices_html(std::span<const std::string> choices) {
  Html list;
  for (const std::string& job : choices)
    list += Html{"<li>{}</li>", Link{"why"}.with("job", job).around(job)};
  return Html{
      "<section><p class='answer'>Several schedds have such a job. Which do you "
      "mean?</p><ul>{}</ul></section>",
      list};
}

Html verdict(std::string_view lead, std::string_view text) {
  return Html{"<section><p class='answer'>{}: {}.</p></section>", lead, text};
}

}  // namespace

Page job_page(const Visit& visit) {
  const std::string typed{ascii::trim(visit.request.parameter("job"))};
  auto id = cycle::JobId::parse(typed);
  if (!id) {
    return {"Not a job id",
            Html{"<section><p>Name a job as 12.3 or SCHEDD#12.3, or {}.</p></section>",
                 Link{"search"}.with("q", typed).around("search for a name")},
            400};
  }
  Page page{"Job " + typed};
  try {
    const cycle::Answer answer = visit.ask({cycle::Question::About::job, typed});
    const bool was_cluster = id->any_proc;
    id = cycle::JobId::parse(cycle::text_at(answer, "job")).value();
    id->schedd = cycle::text_at(answer, "schedd");
    page.title = fmt::format("Job {}{}{}", id->text(), id->schedd.empty() ? "" : " at ", id->schedd);
    if (was_cluster) {
      page.content = Html{
          "<p>You named the whole cluster {}. This answer is about job {}: its first idle job, if it has "
          "one. {}</p>",
          id->cluster, id->text(),
          Link{"jobs"}
              .with("schedd", id->schedd)
              .with("cluster", std::to_string(id->cluster))
              .around("List its idle jobs")};
    }
    page.content += answer_html(visit, answer);
  } catch (const cycle::NoSingleSubject& error) {
    if (error.choices.size() > 1) return {page.title, choices_html(error.choices)};
    page.status = error.may_exist ? 502 : 404;
    page.content = verdict(error.may_exist ? "Not known" : "Not in the queue", error.diagnostic().message);
  } catch (const std::runtime_error& error) {
    page.status = 503;
    page.content = verdict("There is no answer now", error.what());
  }
  page.content += fallible_card("History", [&] { return job_history(visit, *id); });
  return page;
}

}  // namespace parley::web
