#pragma once

#include <string>
#include <vector>

#include "negotiator/cycle/model/cycle_settings.hpp"
#include "negotiator/cycle/model/outcome.hpp"

namespace parley::pool {

/// A warning for each hard quota and ceiling that the claims pass, if a schedd behind them takes no grants.
[[nodiscard]] std::vector<std::string> passed_limits(const cycle::Outcome& outcome,
                                                     const cycle::Snapshot& snapshot,
                                                     const accounting::GroupTree& tree);

}  // namespace parley::pool
