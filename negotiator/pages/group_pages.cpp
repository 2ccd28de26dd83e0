#include "negotiator/pages/pages.hpp"

#include <algorithm>

#include "negotiator/pages/answer_parts.hpp"
#include "negotiator/pages/group_rows.hpp"
#include "negotiator/pages/history_cards.hpp"
#include "negotiator/pages/job_tables.hpp"
#include "negotiator/pages/submitter_table.hpp"

namespace parley::web {
namespace {

/// The page has tables of its own for the idle jobs and the subgroups.
Html own_steps(const cycle::Answer& answer) {
  std::vector<cycle::Step> steps = cycle::group_steps(answer);
  std::erase_if(steps,
                [](const cycle::Step& step) { return step.word == "idle" || step.word == "subgroup"; });
  return steps_html(steps);
}

Html quota_to_use(const cycle::Answer& answer) {
  Html html = own_steps(answer);
  for (const cycle::Answer& partition : cycle::list_at(answer, "partitions"))
    html += Html{"<h3>In partition {}</h3>{}", partition_link(cycle::text_at(partition, "name")),
                 own_steps(partition)};
  return html;
}

Html lineage(const LastCycle& last, accounting::GroupId id) {
  const Branch& branch = last.branches[id];
  Html html = id == accounting::kRoot ? plain(
                                            "This is the root group. It stands for the whole pool, and its "
                                            "own jobs are those of no other group.")
                                      : Html{"A subgroup of {}.", group_link(last.name_of(branch.parent))};
  return Html{"<p>{}{}</p>", html,
              branch.children.empty() ? tags_of(last.report->groups[id])
                                      : plain(" The figures include its subgroups.")};
}

}  // namespace

Page groups_page(const Visit& visit) {
  return {"Groups", Html{"<section>{}</section>", group_table(visit, accounting::kRoot)}};
}

Page group_page(const Visit& visit) {
  const accounting::GroupId id = group_asked_for(visit.last, visit.request.parameter("name"));
  const Branch& branch = visit.last.branches[id];
  const accounting::GroupFigures& sums = branch.sums;
  const Selection selection{visit.last, {{"group", sums.name}}};
  const IdleRows idle = idle_rows(visit.last, selection);
  const auto unless_root = id == accounting::kRoot ? std::nullopt : std::optional{sums.name};
  // The steps tell of its own submitters, so a branch's sums lead to its subgroups.
  const Link steps{"", {}, branch.children.empty() ? "steps" : "groups"};

  Html html = lineage(visit.last, id);
  html += tiles(Html{"{}{}{}{}{}{}", tile("In use", selection.link("submitters").around(sums.in_use)),
                     tile("Quota", steps.around(sums.quota)), tile("Allocated", steps.around(sums.allocated)),
                     tile("Demand", steps.around(sums.requested)),
                     tile("Jobs left idle", count_link(visit.last, selection.link("jobs"), jobs_in(idle))),
                     tile("Matches", selection.link("matches").around(sums.matches))});
  html += branch.children.empty() ? group_meanings() : card("Subgroups", group_table(visit, id));
  html += Html{"<div id='steps'>{}</div>", fallible_card("From its quota to its use", [&] {
                 return quota_to_use(visit.ask({cycle::Question::About::group, sums.name}));
               })};
  html += idle_card(visit, idle, selection);
  html += card("Submitters", submitter_table(visit, selection, false));
  html += side_by_side(use_card(visit, sums.name), waits_card(visit, {.group = unless_root}));
  html += matches_card(visit, {.group = unless_root});
  return {"Group " + sums.name, html};
}

Page partition_page(const Visit& visit) {
  const std::string asked = visit.request.parameter("name");
  const auto& all = visit.report.partitions;
  const auto partition =
      std::ranges::find_if(all, [&](const auto& each) { return ascii::iequals(each.name, asked); });
  if (partition == all.end()) throw Refusal{404, fmt::format("The last cycle had no partition '{}'.", asked)};
  const std::string& name = partition->name;
  const Selection selection{visit.last, {{"partition", name}}};
  const IdleRows idle = idle_rows(visit.last, selection);
  const accounting::GroupFigures sums = sums_of(*partition);
  const Link groups{"", {}, "groups"};
  // The database does not keep which partitions suit a job.
  const bool knows_jobs = !visit.last.is_stored;

  Html html{
      "<p>{}Its idle jobs are those that one of its slots would suit, so they may count in other partitions "
      "too.</p>",
      partition->weight.empty() ? "" : fmt::format("Its slots are weighed by {}. ", partition->weight)};
  html += tiles(Html{
      "{}{}{}{}{}", tile("Slots", groups.around(partition->slots)), tile("Weight", groups.around(sums.quota)),
      tile("In use", groups.around(sums.in_use)),
      tile("Jobs left idle", knows_jobs ? selection.link("jobs").around(jobs_in(idle)) : plain("unknown")),
      tile("Matches", selection.link("matches").around(sums.matches))});
  html += Html{"<div id='groups'>{}</div>", card("Groups", partition_table(visit, *partition))};
  if (knows_jobs) html += idle_card(visit, idle, selection);
  html += Html{"<div class='solo'>{}</div>", week_card(visit, {.partition = name})};
  html += matches_card(visit, {.partition = name});
  return {"Partition " + name, html};
}

}  // namespace parley::web
