#include "negotiator/pool/questions/job_lookup.hpp"

#include <map>
#include <set>

#include <fmt/format.h>

#include "negotiator/ads/job_ad.hpp"
#include "negotiator/ads/submitter_ad.hpp"
#include "negotiator/cedar/wire/commands.hpp"
#include "negotiator/cycle/model/no_single_subject.hpp"
#include "negotiator/pool/query/job_query.hpp"

namespace parley::pool {
namespace {

using cycle::JobId;

constexpr std::chrono::seconds kScheddWait{5};

/// By name. A schedd that flocks here is known only through its submitters.
std::map<std::string, std::string> schedd_addresses(const cycle::Snapshot& last_cycle, Conversation& pool) {
  std::map<std::string, std::string> addresses;
  classad::Evaluator evaluator;
  try {
    for (const classad::Ad& ad : pool.ask_collector(
             {cedar::command::kQuerySchedds, "Scheduler", {R"(Projection = "Name MyAddress")"}})) {
      const std::string name{AdReader{ad, evaluator}.text(attr::kName).value_or("")};
      addresses.emplace(name, AdReader{ad, evaluator}.text(attr::kMyAddress).value_or(""));
    }
  } catch (const cedar::Error& error) {
    pool.warnings.push_back(fmt::format("only the schedds of the last cycle were asked: {}", error.what()));
  }
  for (const cycle::Queue& queue : last_cycle.queues)
    addresses.emplace(queue.schedd,
                      AdReader{queue.ad, evaluator}.text(classad::Name{"ScheddIpAddr"}).value_or(""));
  return addresses;
}

/// The proc of the first request that the id may mean at that schedd.
std::optional<std::int32_t> requested_proc(const JobId& id, const std::string& schedd,
                                           const cycle::Snapshot& last_cycle) {
  for (const cycle::Queue& queue : last_cycle.queues) {
    if (queue.schedd != schedd) continue;
    for (const cycle::ResourceRequest& request : queue.requests) {
      if (request.cluster == id.cluster && (id.any_proc || request.proc == id.proc)) return request.proc;
    }
  }
  return std::nullopt;
}

/// For a whole cluster: its first request if that is still idle, else any idle job, else any.
std::vector<std::string> constraints_for(const JobId& id, std::optional<std::int32_t> requested) {
  const std::string cluster = fmt::format("ClusterId == {}", id.cluster);
  if (!id.any_proc) return {fmt::format("{} && ProcId == {}", cluster, id.proc)};
  std::vector<std::string> constraints{cluster + " && JobStatus == 1", cluster};
  if (requested)
    constraints.insert(constraints.begin(),
                       fmt::format("{} && ProcId == {}", constraints.front(), *requested));
  return constraints;
}

cedar::Task<> look_at_schedd(Connection connection, JobId id, std::string address,
                             std::optional<std::int32_t> requested,
                             std::map<std::string, LookedUpJob>& found) {
  std::optional<classad::Ad> ad;
  const TakeJob take = [&ad](const WireAd& job) { ad = job.ad; };
  const std::vector<std::string> constraints = constraints_for(id, requested);
  bool answered = true;
  for (std::size_t i = 0; answered && !ad && i < constraints.size(); ++i) {
    const JobQuery query{
        .requirements = constraints[i], .each_wait = kScheddWait, .in_all = kScheddWait, .wants_one = true};
    answered = co_await query_jobs(connection, id.schedd, address, query, take);
  }
  if (!ad && (answered || !requested)) co_return;
  classad::Evaluator evaluator;
  id.proc =
      ad ? static_cast<std::int32_t>(JobAd{*ad, evaluator}.integer(attr::kProcId).value_or(0)) : *requested;
  id.any_proc = false;
  LookedUpJob& job = found[id.schedd] = {id, ad};
  if (!ad || !JobAd{*ad, evaluator}.is_parallel() ||
      JobAd{*ad, evaluator}.integer(attr::kJobStatus) != JobAd::kIdle)
    co_return;
  const JobQuery others{.requirements = fmt::format("JobStatus == 1 && {}", JobAd::kIsParallel),
                        .each_wait = kScheddWait,
                        .in_all = kScheddWait};
  const TakeJob add = [&job](const WireAd& each) { job.parallel_jobs.push_back(each.ad); };
  co_await query_jobs(connection, id.schedd, address, others, add);
}

}  // namespace

LookedUpJob look_up_job(const JobId& id, const cycle::Snapshot& last_cycle, Conversation& pool) {
  std::map<std::string, LookedUpJob> found;
  std::set<std::string> asked;
  std::vector<cedar::Task<>> tasks;
  const std::map<std::string, std::string> addresses = schedd_addresses(last_cycle, pool);
  for (const auto& [name, address] : addresses) {
    // A renamed schedd's old ad lingers.
    if (!id.may_be_at(name) || !asked.insert(address).second) continue;
    JobId there = id;
    there.schedd = name;
    tasks.push_back(
        look_at_schedd(pool.connection(), there, address, requested_proc(id, name, last_cycle), found));
  }
  if (tasks.empty() && !id.schedd.empty() && pool.warnings.empty())
    throw cycle::NoSingleSubject{
        {}, fmt::format("the pool has no schedd '{}'; condor_status -schedd lists them", id.schedd)};
  pool.loop.run_together(std::move(tasks));

  std::vector<JobId> ids;
  ids.reserve(found.size());
  for (const auto& [schedd, job] : found) ids.push_back(job.id);
  if (const std::string problem = cycle::problem_with(id, ids); !problem.empty()) {
    const bool may_exist = ids.empty() && !pool.warnings.empty();
    pool.warnings.insert(pool.warnings.begin(),
                         may_exist ? "the job was not found, but not every schedd has answered" : problem);
    throw cycle::NoSingleSubject{
        {}, fmt::format("{}", fmt::join(pool.warnings, "; ")), full_texts(ids), may_exist};
  }
  return found.begin()->second;
}

}  // namespace parley::pool
