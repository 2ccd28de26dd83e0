#include "negotiator/cli/table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>
#include <numeric>
#include <utility>

#include "classad/ascii.hpp"
#include "negotiator/process/printable.hpp"

namespace parley::cli {
namespace {

constexpr std::size_t kLineWidth = 80;
constexpr std::size_t kGap = 2;

/// Counts characters of UTF-8, not bytes.
std::size_t width_of(std::string_view text) {
  return std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xc0) != 0x80; });
}

}  // namespace

Table::Table(std::vector<Column> columns) : columns_{std::move(columns)}, rows_(1) {
  assert(!columns_.empty());
  for (const Column& column : columns_) rows_.front().emplace_back(column.heading);
}

void Table::add_row(std::vector<std::string> cells) {
  cells.resize(columns_.size());
  for (std::string& cell : cells) cell = printable(cell);
  rows_.push_back(std::move(cells));
}

std::vector<std::size_t> Table::widths() const {
  std::vector<std::size_t> widths(columns_.size());
  for (const auto& row : rows_) {
    for (std::size_t i = 1; i < row.size(); ++i) widths[i] = std::max(widths[i], width_of(row[i]));
  }
  const std::size_t others = std::reduce(widths.begin(), widths.end(), kGap * (widths.size() - 1));
  widths[0] = width_of(columns_[0].heading);
  for (const auto& row : rows_) {
    if (const auto width = width_of(row[0]); width + others <= kLineWidth)
      widths[0] = std::max(widths[0], width);
  }
  return widths;
}

std::string Table::text() const {
  const std::vector<std::size_t> column_widths = widths();
  std::string out;
  for (const auto& row : rows_) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      std::string_view cell = row[i];
      if (width_of(cell) > column_widths[i]) out.append(std::exchange(cell, {})).push_back('\n');
      const std::string padding(column_widths[i] - width_of(cell), ' ');
      const bool left = columns_[i].align == Align::left;
      line.append(left ? cell : padding).append(left ? padding : cell).append(kGap, ' ');
    }
    out.append(line, 0, line.find_last_not_of(' ') + 1).push_back('\n');
  }
  return out;
}

std::string paragraph(std::string_view lead, std::string_view text) {
  const std::size_t indent = width_of(lead);
  const std::string safe = printable(text);
  std::string out{lead};
  std::size_t column = indent;
  for (const std::string_view word : ascii::items(safe, " ")) {
    if (column > indent) {
      const bool fits = column + 1 + width_of(word) <= kLineWidth;
      out += fits ? " " : "\n" + std::string(indent, ' ');
      column = fits ? column + 1 : indent;
    }
    out += word;
    column += width_of(word);
  }
  return out + '\n';
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace parley::cli
