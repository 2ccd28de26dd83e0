#pragma once

#include "negotiator/cycle/report/report.hpp"
#include "negotiator/settings/log_settings.hpp"

namespace parley::daemon {

/// Appends the cycle's Matched and Rejected lines, which sites' scripts read. The time that it takes goes
/// into the report, and so does a warning if it fails.
void log_matches(const settings::MatchLog& log, cycle::Report& report);

}  // namespace parley::daemon
