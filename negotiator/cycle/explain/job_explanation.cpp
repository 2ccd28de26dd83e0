#include "negotiator/cycle/explain/job_explanation.hpp"

#include <algorithm>
#include <cassert>

#include "negotiator/cycle/explain/funnel.hpp"
#include "negotiator/cycle/explain/job_probe.hpp"
#include "negotiator/cycle/explain/suggestions.hpp"

namespace parley::cycle {
namespace {

std::vector<std::string> suggestions_for(const Rejection& rejection, JobProbe& emptied, JobProbe& present) {
  if (rejection.reason == Reason::never_fits) return changes_to_job(emptied);
  if (rejection.reason != Reason::pool_busy) return changes_to_limit(rejection);
  std::vector<std::string> changes = changes_to_job(present);
  for (std::string& change : changes) change += " now";
  return changes;
}

}  // namespace

JobExplanation explain_job(std::uint32_t queue, std::uint32_t request, std::span<const Match> matches,
                           std::span<const Rejection> rejections, CycleParts& real_pool,
                           EmptyPool& empty_pool) {
  for (const Match& match : matches) {
    if (match.queue == queue && match.request == request)
      return {"matched", match_sentence(real_pool.table.name(match.slot), match.preempts)};
  }
  const auto rejection = std::ranges::find_if(rejections, [&](const Rejection& each) {
    return each.queue == queue && each.request <= request &&
           request - each.request < requests_of(each, real_pool.inputs.pool.queues[queue]).size();
  });
  assert(rejection != rejections.end());

  JobExplanation explanation{code_of(rejection->reason), sentence_of(*rejection)};
  if (rejection->reason == Reason::evaluation_limit || rejection->reason == Reason::no_slots)
    return explanation;
  JobProbe emptied{empty_pool.parts(), queue, request};
  JobProbe present{real_pool, queue, request};
  explanation.funnel = funnel_of(emptied, present, *rejection);
  explanation.suggestions = suggestions_for(*rejection, emptied, present);
  return explanation;
}

}  // namespace parley::cycle
