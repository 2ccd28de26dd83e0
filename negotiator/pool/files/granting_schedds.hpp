#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace parley::pool {

/// The schedds that take grants. Dumps of jobs do not tell.
struct GrantingSchedds {
  bool all = false;
  std::vector<std::string> names{};

  [[nodiscard]] bool any() const { return all || !names.empty(); }
  [[nodiscard]] bool contains(std::string_view schedd) const {
    return all || std::ranges::find(names, schedd) != names.end();
  }
};

[[nodiscard]] inline std::string unknown_schedd_warning(const std::string& schedd) {
  return "schedd " + schedd + " is said to take grants, but no job's GlobalJobId names it";
}

}  // namespace parley::pool
