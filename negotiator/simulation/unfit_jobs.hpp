#pragma once

#include <set>
#include <utility>

#include "negotiator/simulation/machines.hpp"
#include "negotiator/simulation/model.hpp"

namespace parley::simulation {

/// The kinds of each queue that no slot of the empty pool would take, as a cycle's reasons tell.
[[nodiscard]] std::set<std::pair<QueueIndex, KindIndex>> unfit_jobs(const Machines& machines,
                                                                    const Workload& workload,
                                                                    const Model& model);

}  // namespace parley::simulation
