#include "negotiator/pool/live/negotiation_header.hpp"

#include "negotiator/pool/client/wire_ads.hpp"

namespace parley::pool {

using classad::Value;

std::vector<std::string> common_header(std::string_view negotiator, std::string_view significant_attributes,
                                       const cycle::CycleSettings& settings) {
  std::vector<std::string> lines{wire_line("AutoClusterAttrs", Value::string(significant_attributes)),
                                 wire_line("NegotiatorName", Value::string(negotiator))};
  if (settings.job_constraint != nullptr)
    lines.push_back(wire_line("NegotiatorJobConstraint", *settings.job_constraint));
  return lines;
}

std::vector<std::string> header_for(const cycle::Queue& queue, const cycle::CycleSettings& settings) {
  std::vector<std::string> lines;
  // A grant is for a part of a slot, so a schedd that takes grants must not claim the whole.
  if (!queue.takes_grants) lines.push_back(wire_line("MatchClaimedPslots", Value::boolean(true)));
  // JobPrio is a significant attribute then, so one round fetches the jobs of all the queue's turns.
  if (settings.global_job_prios && queue.job_prios && !queue.job_prios->empty()) {
    lines.push_back(wire_line("JOBPRIO_MIN", Value::integer(*queue.job_prios->begin())));
    lines.push_back(wire_line("JOBPRIO_MAX", Value::integer(*queue.job_prios->rbegin())));
  }
  return lines;
}

}  // namespace parley::pool
