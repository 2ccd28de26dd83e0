#pragma once

#include <memory>

#include "accounting/store/store.hpp"
#include "negotiator/cycle/report/report.hpp"

namespace parley::web {

/// As much of the last cycle's report as the database has; null if it has no cycle. The jobs and the matches
/// come from the record of the past, which may be turned off.
[[nodiscard]] std::shared_ptr<const cycle::Report> stored_report(const accounting::Store& store);

}  // namespace parley::web
