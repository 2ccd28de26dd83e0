#include "negotiator/pool/query/job_query.hpp"

#include <fmt/core.h>

#include "negotiator/ads/job_ad.hpp"
#include "negotiator/cedar/wire/commands.hpp"
#include "negotiator/process/printable.hpp"

namespace parley::pool {
namespace {

using classad::Name;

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

}  // namespace parley::pool
