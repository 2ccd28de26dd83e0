#include "negotiator/pages/submitter_table.hpp"

#include <algorithm>
#include <tuple>

#include "negotiator/html/table.hpp"
#include "negotiator/pages/parts.hpp"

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
                   Link{"jobs"}.with("submitter", name).around(row.idle_jobs),
                   Link{"matches"}.with("submitter", name).around(row.matches)});
  }
  return Html{"{}{}{}", table.html("None has an account."), excerpt.links,
              rows.empty() ? Html{}
                           : note("A lower priority is better. The share is the slot weight that it gave the "
                                  "submitter when the cycle first divided its group's limit.")};
}

}  // namespace parley::web
