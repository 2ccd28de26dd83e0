#include "negotiator/pool/live/schedd_probe.hpp"

#include <algorithm>

namespace parley::pool {
namespace {

cedar::Task<bool> answers(std::shared_ptr<const cedar::Security> security, ScheddTimeouts timeouts,
                          std::vector<std::string> header, LiveSubmitter submitter) {
  cedar::Client client{std::move(security)};
  LineCache lines;
  classad::Arena arena;
  std::vector<std::string> warnings;
  cycle::Queue queue{.idle_jobs = 1};
  cycle::Report::Failures failures;
  ScheddLink link{{client, lines, arena, warnings}, timeouts, std::move(header), failures};
  link.sessions.push_back({&submitter, &queue});
  co_await link.fetch();
  // A refusal costs a cycle no time, and a part of the requests is enough to make matches.
  co_return !link.timed_out() || !queue.requests.empty();
}

}  // namespace

LateSchedds::Probe probe_for(const ScheddLink& link, std::shared_ptr<const cedar::Security> security) {
  constexpr auto kHasJobs = &ScheddLink::SubmitterSession::has_jobs_to_ask_for;
  LiveSubmitter submitter = *std::ranges::max_element(link.sessions, {}, kHasJobs)->submitter;
  submitter.wire = {};  // It goes with the cycle.
  return [security = std::move(security), timeouts = link.timeouts(), header = link.header(),
          submitter = std::move(submitter)] { return answers(security, timeouts, header, submitter); };
}

}  // namespace parley::pool
