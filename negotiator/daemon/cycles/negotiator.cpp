#include "negotiator/daemon/cycles/negotiator.hpp"

#include <fmt/format.h>

#include "negotiator/cycle/report/report.hpp"

namespace parley::daemon {

CycleReport summarize(cycle::Report report) {
  const auto& seconds = report.seconds;
  std::vector<std::string> phases;
  phases.reserve(report.phases.size());
  for (const auto& [name, time] : report.phases) phases.push_back(fmt::format("{} {:.3f}", name, time));
  CycleReport result{
      .summary = fmt::format("{} slots, {} idle jobs, {} matches in {:.3f} s ({})", report.slots,
                             report.idle_jobs, report.matches.size(),
                             seconds.read + seconds.negotiate + seconds.commit, fmt::join(phases, ", ")),
      .warnings = {}};
  if (!report.how_fetched.empty()) result.summary += "; " + report.how_fetched;
  for (const std::string& warning : report.warnings) result.warnings.push_back({.message = warning});
  result.details = std::make_shared<const cycle::Report>(std::move(report));
  return result;
}

}  // namespace parley::daemon
