#include "negotiator/pages/answer_parts.hpp"

#include "negotiator/html/document.hpp"
#include "negotiator/html/table.hpp"

namespace parley::web {

Html steps_html(std::span<const cycle::Step> steps) {
  Table table{{{"", Table::Kind::word}, {""}, {"", Table::Kind::text}}};
  for (const auto& [word, value, detail] : steps)
    table.add_row({plain(word), Html{"<b>{}</b>", value}, plain(detail)});
  return table.html();
}

Html bullets_html(std::span<const cycle::Bullets> lists) {
  Html html;
  for (const auto& [heading, items] : lists) {
    Html list;
    for (const std::string& item : items) list += Html{"<li>{}</li>", item};
    if (!items.empty()) html += Html{"<h3>{}</h3><ul>{}</ul>", heading, list};
  }
  return html;
}

Html notes_html(const cycle::Answer& answer) {
  Html html;
  for (const cycle::Answer& each : cycle::list_at(answer, "notes"))
    html += note(each.get<std::string>() + ".");
  return html;
}

}  // namespace parley::web
