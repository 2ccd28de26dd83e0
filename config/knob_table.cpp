#include "config/knob_table.hpp"

#include <vector>

namespace parley::config {

std::span<const KnobSection> knob_sections() {
  static const std::vector<KnobSection> sections = [] {
    std::vector<KnobSection> all;
    for (const auto part : {table::cycle_sections(), table::daemon_sections(), table::security_sections(),
                            table::network_sections(), table::ignored_sections()})
      all.insert(all.end(), part.begin(), part.end());
    return all;
  }();
  return sections;
}

}  // namespace parley::config
