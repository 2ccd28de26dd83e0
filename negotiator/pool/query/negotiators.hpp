#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "config/configuration.hpp"

namespace parley::pool {

/// A pool's negotiators in the order in which a tool asks them: first the one that its configuration
/// describes.
template <typename Known>
[[nodiscard]] std::vector<std::pair<std::string, Known>> negotiators_in_order(
    const std::map<std::string, Known>& by_name, const config::Configuration& configuration) {
  const std::string own =
      configuration.text("NEGOTIATOR_NAME").value_or(configuration.text("LOCALNAME").value_or(""));
  std::vector<std::pair<std::string, Known>> ordered{by_name.begin(), by_name.end()};
  const auto found = std::ranges::find_if(
      ordered, [&](const auto& each) { return each.first == own || each.first.starts_with(own + '@'); });
  if (found != ordered.end()) std::rotate(ordered.begin(), found, found + 1);
  return ordered;
}

}  // namespace parley::pool
