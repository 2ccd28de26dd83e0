#pragma once

#include <string>
#include <vector>

#include "negotiator/cycle/model/cycle_settings.hpp"
#include "negotiator/cycle/model/plan.hpp"

namespace parley::cycle {

struct GroupStep {
  std::string_view step;  ///< A word, such as quota, cap or use.
  double value;
  std::string detail;
};

/// How the plan leads from the group's configured quota to its use.
[[nodiscard]] std::vector<GroupStep> tell_group(const Snapshot& pool, const CycleSettings& settings,
                                                const Plan& plan, accounting::GroupId group);

}  // namespace parley::cycle
