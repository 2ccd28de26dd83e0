#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "negotiator/cycle/model/wording.hpp"
#include "negotiator/records/dates.hpp"

namespace parley::cli {

using cycle::number_text;
using records::time_text;

/// Columns of text for a terminal, each as wide as its cells.
class Table {
 public:
  enum class Align : std::uint8_t { left, right };
  struct Column {
    std::string_view heading;
    Align align = Align::right;
  };

  explicit Table(std::vector<Column> columns);

  /// One cell per column. Control characters are shown as escapes.
  void add_row(std::vector<std::string> cells);

  /// A first cell that would push the table past 80 columns gets a line of its own.
  [[nodiscard]] std::string text() const;

 private:
  [[nodiscard]] std::vector<std::size_t> widths() const;

  std::vector<Column> columns_;
  std::vector<std::vector<std::string>> rows_;
};

/// `lead`, then `text` in lines of 80 columns that all begin where the lead ends. Control characters are
/// shown as escapes.
[[nodiscard]] std::string paragraph(std::string_view lead, std::string_view text);

/// "1 job" or "2 jobs".
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);

}  // namespace parley::cli
