#include "negotiator/pool/files/find_in_dump.hpp"

#include <map>

#include "negotiator/cycle/model/no_single_subject.hpp"

namespace parley::pool {
namespace {

std::optional<cycle::JobPlace> position_of(const cycle::JobId& id, const cycle::Snapshot& snapshot) {
  for (std::uint32_t queue = 0; queue < snapshot.queues.size(); ++queue) {
    if (snapshot.queues[queue].schedd != id.schedd) continue;
    const auto& requests = snapshot.queues[queue].requests;
    for (std::uint32_t request = 0; request < requests.size(); ++request) {
      if (requests[request].cluster == id.cluster && requests[request].proc == id.proc)
        return {{queue, request}};
    }
  }
  return std::nullopt;
}

}  // namespace

DumpedJob find_in_dump(const cycle::JobId& id, const classad::AdFile& jobs, const cycle::Snapshot& snapshot) {
  classad::Evaluator evaluator;
  std::map<std::string, DumpedJob> by_schedd;
  for (const classad::Ad& ad : jobs.ads) {
    const JobAd job{ad, evaluator};
    const auto proc = static_cast<std::int32_t>(job.integer(attr::kProcId).value_or(-1));
    if (job.integer(attr::kClusterId) != id.cluster || (proc != id.proc && !id.any_proc)) continue;
    const std::string schedd{job.schedd()};
    if (!id.may_be_at(schedd)) continue;
    const DumpedJob found{{schedd, id.cluster, proc}, job.integer(attr::kJobStatus).value_or(0), ad};
    DumpedJob& best = by_schedd.try_emplace(schedd, found).first->second;
    if (std::pair{!found.is_idle(), proc} < std::pair{!best.is_idle(), best.id.proc}) best = found;
  }
  std::vector<cycle::JobId> ids;
  ids.reserve(by_schedd.size());
  for (const auto& [schedd, job] : by_schedd) ids.push_back(job.id);
  if (const std::string problem = problem_with(id, ids); !problem.empty())
    throw cycle::NoSingleSubject{{jobs.name}, problem, full_texts(ids)};
  DumpedJob& job = by_schedd.begin()->second;
  job.idle = position_of(job.id, snapshot);
  return job;
}

}  // namespace parley::pool
