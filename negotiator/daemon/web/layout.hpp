#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "negotiator/daemon/web/http_server.hpp"
#include "negotiator/html/document.hpp"

namespace parley::web {

/// What every page shows above its content.
struct PageHeader {
  std::string pool{};
  std::int64_t cycle_time = 0;  ///< 0 before the first cycle.
  std::vector<std::string> problems{};
  std::string question{};  ///< The text in the box for asking about a job.
};

[[nodiscard]] Response page(unsigned status, const PageHeader& header, const Html& content);

}  // namespace parley::web
