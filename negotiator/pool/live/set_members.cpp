#include "negotiator/pool/live/set_members.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "negotiator/ads/attributes.hpp"
#include "negotiator/cycle/job_intake.hpp"

namespace parley::pool {
namespace {

/// Users write SpreadSet, and no allowance of theirs is charged here.
constexpr std::uint64_t kStepsPerName = 1000;

bool spreads(const cycle::ResourceRequest& request) {
  return request.ad.defines(attr::kSpreadBy);
}

bool needs_members(const ScheddLink::SubmitterSession& session) {
  return session.queue->takes_grants && std::ranges::any_of(session.queue->requests, spreads);
}

}  // namespace

cedar::Task<> fetch_set_members(Connection connection, ScheddLink& link,
                                std::vector<cycle::SetMember>& members) {
  if (std::ranges::none_of(link.sessions, needs_members)) co_return;
  classad::Evaluator evaluator;
  evaluator.limit_steps(kStepsPerName);
  const TakeJob take = [&](const WireAd& job) { cycle::note_set_member(job.ad, evaluator, members); };
  const std::string requirements = "RemoteHost isnt undefined && SpreadSet isnt undefined";
  const std::string projection = "ClusterId ProcId RemoteHost SpreadSet";
  const bool answered = co_await link.ask_about_jobs(requirements, projection, take);
  if (answered) co_return;

  for (ScheddLink::SubmitterSession& session : link.sessions) std::erase_if(session.queue->requests, spreads);
  connection.warnings.push_back(
      fmt::format("schedd {} did not say where its spread sets run, so their idle jobs wait",
                  link.sessions.front().submitter->schedd_name));
}

}  // namespace parley::pool
