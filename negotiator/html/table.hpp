#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "negotiator/html/html.hpp"

namespace parley::web {

/// On a narrow screen each row becomes a few lines, in which the cells carry their headings.
class Table {
 public:
  /// Only text is broken into lines.
  enum class Kind : std::uint8_t { figure, word, text, bar };
  struct Column {
    std::string heading;
    Kind kind = Kind::figure;
  };

  explicit Table(std::vector<Column> columns) : columns_{std::move(columns)} {}

  /// One cell for each column.
  void add_row(const std::vector<Html>& cells);
  /// Without rows it is just a note with that text.
  [[nodiscard]] Html html(std::string_view if_empty = "") const;

 private:
  std::vector<Column> columns_;
  Html rows_;
};

}  // namespace parley::web
