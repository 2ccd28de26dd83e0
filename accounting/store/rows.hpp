#pragma once

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>
#include <fmt/format.h>

#include <algorithm>
#include <concepts>
#include <limits>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

// Moves the rows of a table from and to tuples of fields.
namespace parley::accounting {

template <typename Field>
void load(const SQLite::Column& column, Field& field) {
  if constexpr (std::same_as<Field, std::string>) {
    field = column.getString();
  } else if constexpr (std::same_as<Field, double>) {
    field = column.getDouble();
  } else {
    field = column.isNull() ? Field{} : static_cast<Field>(column.getInt64());
  }
}

template <typename Field>
void bind(SQLite::Statement& statement, int index, const Field& field) {
  if constexpr (std::integral<Field>) {
    statement.bind(index, static_cast<std::int64_t>(field));
  } else if constexpr (std::same_as<Field, std::optional<std::int64_t>>) {
    field ? statement.bind(index, *field) : statement.bind(index);
  } else if constexpr (std::same_as<Field, double>) {
    // An infinity would spread to every sum. A NaN passes, and the tables' constraints refuse it.
    using Limits = std::numeric_limits<double>;
    statement.bind(index, std::clamp(field, Limits::lowest(), Limits::max()));
  } else {
    statement.bind(index, field);
  }
}

/// Loads the next row, if there is one, into tuples of references.
bool next_row(SQLite::Statement& query, const auto&... tuples) {
  if (!query.executeStep()) return false;
  int index = 0;
  std::apply([&](auto&... fields) { (load(query.getColumn(index++), fields), ...); },
             std::tuple_cat(tuples...));
  return true;
}

/// Binds the fields to the parameters that follow `index`, which it advances.
void bind_row(SQLite::Statement& statement, int& index, const auto& tuple) {
  std::apply([&](const auto&... fields) { (accounting::bind(statement, ++index, fields), ...); }, tuple);
}

/// Starts the statement anew with these parameters.
SQLite::Statement& with(SQLite::Statement& statement, const auto&... tuples) {
  statement.reset();
  int index = 0;
  bind_row(statement, index, std::tuple_cat(tuples...));
  return statement;
}

void run(SQLite::Statement& statement, const auto&... tuples) {
  with(statement, tuples...).exec();
}

inline std::string insertion(std::string_view table, std::string_view columns, std::size_t rows = 1) {
  const std::vector<char> marks(std::ranges::count(columns, ',') + 1, '?');
  const std::vector<std::string> values(rows, fmt::format("({})", fmt::join(marks, ", ")));
  return fmt::format("INSERT OR REPLACE INTO {} ({}) VALUES {}", table, columns, fmt::join(values, ", "));
}

/// Inserts the tuples `row(0)` to `row(count - 1)`, in that order. Many rows to a statement are much quicker.
void insert_rows(SQLite::Database& database, std::string_view table, std::string_view columns,
                 std::size_t count, const auto& row) {
  std::size_t next = 0;
  for (const std::size_t rows : {64, 1}) {
    if (count - next < rows) continue;
    for (SQLite::Statement insert{database, insertion(table, columns, rows)}; count - next >= rows;
         insert.reset()) {
      int index = 0;
      for (const std::size_t end = next + rows; next < end; ++next) bind_row(insert, index, row(next));
      insert.exec();
    }
  }
}

}  // namespace parley::accounting
