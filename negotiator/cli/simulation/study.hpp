#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "negotiator/simulation/history_reader.hpp"
#include "negotiator/simulation/simulate.hpp"
#include "negotiator/simulation/summary.hpp"

namespace parley::cli {

/// All that `parley simulate` has found out.
struct Study {
  /// What really happened, or one run.
  struct Side {
    std::string_view label;
    simulation::Summary summary;
    const simulation::Model* model = nullptr;  ///< Null for what really happened, and so is `run`.
    const simulation::Run* run = nullptr;
  };

  const simulation::Machines& machines;
  const simulation::History& history;
  std::string change;  ///< Empty if there is one run.
  simulation::Timeline timeline;
  std::vector<Side> sides{};
  std::vector<std::string> notes{};
};

[[nodiscard]] std::string study_text(const Study& study);
[[nodiscard]] std::string study_page(const Study& study);
void print_study_json(const Study& study);
/// A line of JSON for each start of a job.
void write_starts(const Study& study, const std::filesystem::path& path);

}  // namespace parley::cli
