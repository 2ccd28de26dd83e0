#include "negotiator/html/table.hpp"

#include <algorithm>
#include <array>
#include <cassert>

#include "negotiator/html/document.hpp"

namespace parley::web {
namespace {

std::string_view class_of(const Table::Column& column) {
  constexpr std::array kClasses{"figure", "word", "text", "bar"};
  return kClasses.at(static_cast<std::size_t>(column.kind));
}

}  // namespace

void Table::add_row(const std::vector<Html>& cells) {
  assert(cells.size() == columns_.size());
  Html row;
  for (std::size_t i = 0; i < cells.size(); ++i)
    row +=
        Html{"<td class='{}' data-label='{}'>{}</td>", class_of(columns_[i]), columns_[i].heading, cells[i]};
  rows_ += Html{"<tr>{}</tr>\n", row};
}

Html Table::html(std::string_view if_empty) const {
  if (rows_.text().empty()) return if_empty.empty() ? Html{} : note(if_empty);
  Html headings;
  for (const Column& column : columns_)
    headings += Html{"<th class='{}'>{}</th>", class_of(column), column.heading};
  const bool has_none = std::ranges::all_of(columns_, &std::string::empty, &Column::heading);
  return Html{"<div class='scroll'><table class='list'>{}<tbody>{}</tbody></table></div>",
              has_none ? Html{} : Html{"<thead><tr>{}</tr></thead>", headings}, rows_};
}

}  // namespace parley::web
