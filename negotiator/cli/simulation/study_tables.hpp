#pragma once

#include <string>
#include <vector>

#include "negotiator/cli/simulation/study.hpp"

// The words and tables that the text and the page share.
namespace parley::cli {

struct StudyTable {
  struct Row {
    std::vector<std::string> cells;  ///< The first is empty if the row goes on with the one before.
    std::size_t side = 0;
    double mean_wait = 0;
  };

  std::string_view title;
  std::vector<std::string_view> headings;
  std::vector<Row> rows{};
  std::size_t left_out = 0;  ///< Those with the least use.
};

/// What was replayed, and on what.
[[nodiscard]] std::vector<std::string> introduction(const Study& study);
/// A column for each side.
[[nodiscard]] StudyTable overview(const Study& study);
/// By group, submitter and size of job, with a row for each side.
[[nodiscard]] std::vector<StudyTable> breakdowns(const Study& study, std::size_t most_submitters);
/// What was left out or assumed, what did not finish, and the notes.
[[nodiscard]] std::vector<std::string> closing_remarks(const Study& study);

}  // namespace parley::cli
