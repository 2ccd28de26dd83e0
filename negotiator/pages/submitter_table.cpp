#include "negotiator/pages/submitter_table.hpp"

#include <algorithm>
#include <tuple>

#include "negotiator/html/table.hpp"
#include "negotiator/pages/job_tables.hpp"

namespace parley::web {

Html submitter_table(const Visit& visit, const Selection& selection, bool is_paged) {
  using Entry = std::pair<const std::string, SubmitterRow>;
  std::vector<const Entry*> rows;
  for (const Entry& entry : visit.last.submitters) {
    if (selection.has(entry.second.group)) rows.push_back(&entry);
  }
  std::ranges::sort(rows, {}, [](const Entry* entry) {
    const SubmitterRow& row = entry->second;
    return std::tuple{-row.in_use, -row.idle_jobs, -row.last_day, std::string_view{entry->first}};
  });
  const Excerpt excerpt = is_paged ? Excerpt::page_of(rows.size(), visit.request)
                                   : Excerpt::start_of(rows.size(), selection.link("submitters"));
  Table table{{{"Submitter", Table::Kind::text},
               {"Group", Table::Kind::text},
               {"Priority"},
               {"Share"},
               {"In use"},
               {"Idle jobs"},
               {"Matches"}}};
  for (const Entry* entry : excerpt.of(rows)) {
    const auto& [name, row] = *entry;
    const Link page = link_to("submitter", name);
    table.add_row({page.around(name), group_link(visit.last.name_of(row.group)), page.around(row.priority),
                   row.share ? page.around(*row.share) : Html{}, page.around(row.in_use),
                   count_link(visit.last, Link{"jobs"}.with("submitter", name), row.idle_jobs),
                   count_link(visit.last, Link{"matches"}.with("submitter", name), row.matches)});
  }
  const std::string_view meaning =
      visit.last.is_stored
          ? "The database has no shares, and its figures of use leave out the last cycle's matches."
          : "The share is the slot weight that it gave the submitter when the cycle first divided its "
            "group's limit.";
  return Html{"{}{}{}", table.html("None has an account."), excerpt.links,
              rows.empty() ? Html{} : note(fmt::format("A lower priority is better. {}", meaning))};
}

}  // namespace parley::web
