#include "negotiator/pool/query/job_query.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "negotiator/ads/job_ad.hpp"
#include "negotiator/cedar/wire/commands.hpp"
#include "negotiator/pool/client/loop.hpp"
#include "negotiator/process/printable.hpp"

namespace parley::pool {
namespace {

using classad::Name;

cedar::Task<> look_in(Connection connection, std::string schedd, std::string address, JobQuery query,
                      std::vector<FoundJob>& found) {
  classad::Evaluator evaluator;
  std::optional<FoundJob> result;
  const TakeJob take = [&](const WireAd& wire) {
    const JobAd job{wire.ad, evaluator};
    result = {.schedd = schedd,
              .status = job.integer(attr::kJobStatus).value_or(0),
              .autocluster = job.autocluster()};
    job.read_submitter(result->submitter);
  };
  const bool answered = co_await query_jobs(connection, schedd, address, query, take);
  if (answered && result) found.push_back(std::move(*result));
}

cedar::Task<> converse(Connection connection, std::string_view schedd, cedar::Call call, JobQuery query,
                       TakeJob take) {
  const auto deadline = std::chrono::steady_clock::now() + query.in_all;
  cedar::Stream stream = co_await connection.client.start_command(call);
  stream.set_read_allowance(kMaxReplyBytes);
  stream.set_deadline(deadline);
  std::vector<std::string> request{"Requirements = " + query.requirements};
  if (!query.projection.empty())
    request.push_back(wire_line("Projection", classad::Value::string(query.projection)));
  if (query.wants_one) request.emplace_back("LimitResults = 1");
  if (query.of_history) request.insert(request.end(), {"NumJobMatches = -1", "StreamResults = true"});
  stream.put_ad(request);
  stream.end_message();
  co_await stream.flush();

  classad::Evaluator evaluator;
  AdReceiver receiver{connection.lines, connection.arena};
  const std::function<void(std::string_view)> add = [&receiver](std::string_view line) {
    receiver.add(line);
  };
  for (;;) {
    co_await stream.get_ad(add);
    co_await stream.end_of_message();
    const AdReceiver::Received received = receiver.finish();
    const AdReader ad{received.ad.ad, evaluator};
    // The closing ad has a number where a job has a name, and so has the one that opens a history.
    if (ad.integer(Name{"Owner"}) == 1) continue;
    if (ad.integer(Name{"Owner"}) == 0) {
      if (ad.integer(Name{"ErrorCode"}).value_or(0) == 0) co_return;
      throw cedar::Error{"it refuses the query: " +
                         printable_excerpt(ad.text(Name{"ErrorString"}).value_or("no reason given"))};
    }
    take(received.ad);
    if (!received.problem.empty()) {
      connection.warnings.push_back(fmt::format("job {}#{}.{}: {}; such a value counts as error", schedd,
                                                ad.integer(attr::kClusterId).value_or(0),
                                                ad.integer(attr::kProcId).value_or(0), received.problem));
    }
  }
}

}  // namespace

cedar::Task<bool> query_jobs(Connection connection, std::string schedd, std::string address, JobQuery query,
                             TakeJob take) {
  try {
    const cedar::Call call{
        .address = cedar::Address::parse(address),
        .command = query.of_history ? cedar::command::kQueryHistory : cedar::command::kQueryJobs,
        .timeout = query.each_wait};
    co_await converse(connection, schedd, call, query, take);
  } catch (const cedar::Error& error) {
    connection.warnings.push_back(fmt::format("no jobs from schedd {}: {}", schedd, error.what()));
    co_return false;
  }
  co_return true;
}

JobSearch find_job(std::shared_ptr<const cedar::Security> security,
                   const std::map<std::string, std::string>& schedd_addresses, const cycle::JobId& id,
                   std::chrono::seconds timeout) {
  JobSearch search;
  Loop loop;
  cedar::Client client{std::move(security)};
  LineCache lines;
  classad::Arena arena;
  const Connection connection{client, lines, arena, search.warnings};
  const JobQuery query{.requirements = fmt::format("ClusterId == {} && ProcId == {}", id.cluster, id.proc),
                       .projection = "ClusterId ProcId JobStatus User AccountingGroup AutoClusterId",
                       .each_wait = timeout,
                       .in_all = timeout};
  std::vector<cedar::Task<>> tasks;
  for (const auto& [name, address] : schedd_addresses) {
    if (id.may_be_at(name)) tasks.push_back(look_in(connection, name, address, query, search.found));
  }
  loop.run_together(std::move(tasks));
  std::ranges::sort(search.found, {}, &FoundJob::schedd);
  return search;
}

}  // namespace parley::pool
