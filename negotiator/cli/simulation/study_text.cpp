#include "negotiator/cli/simulation/study_tables.hpp"
#include "negotiator/cli/table.hpp"

namespace parley::cli {
namespace {

std::string table_text(const StudyTable& given, std::size_t left_columns) {
  std::vector<Table::Column> columns;
  columns.reserve(given.headings.size());
  for (const std::string_view heading : given.headings)
    columns.push_back({heading, columns.size() < left_columns ? Table::Align::left : Table::Align::right});
  Table table{std::move(columns)};
  for (const StudyTable::Row& row : given.rows) table.add_row(row.cells);
  return "\n" + table.text() +
         (given.left_out > 0 ? fmt::format("{} more are in --json and --html.\n", given.left_out) : "");
}

}  // namespace

std::string study_text(const Study& study) {
  constexpr std::size_t kMostSubmitters = 10;
  std::string text;
  for (const std::string& line : introduction(study)) text += paragraph("", line);
  text += table_text(overview(study), 1);
  for (const StudyTable& table : breakdowns(study, kMostSubmitters)) text += table_text(table, 2);
  for (const std::string& line : closing_remarks(study)) text += "\n" + paragraph("", line);
  return text;
}

}  // namespace parley::cli
