#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "negotiator/pages/request.hpp"

namespace parley::web {

/// What every page shows above its content.
struct PageHeader {
  std::string pool{};
  std::int64_t cycle_time = 0;  ///< 0 if there is no cycle to show.
  std::string why_old{};        ///< Empty if the figures are those of a recent cycle.
  std::vector<std::string> problems{};
  std::vector<std::string> warnings{};
};

/// The whole document. The front page has an empty title.
[[nodiscard]] std::string lay_out(const PageHeader& header, const Request& request, std::string_view title,
                                  const Html& content);

}  // namespace parley::web
