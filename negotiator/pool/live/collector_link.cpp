#include "negotiator/pool/live/collector_link.hpp"

#include <fmt/core.h>

#include "negotiator/cedar/wire/commands.hpp"

namespace parley::pool {

cedar::Task<> NetworkCollectorLink::ask(Query query, TakeAd take) {
  classad::Arena arena;
  const TakeAd take_and_clear = [&](WireAd ad, Secrets secrets) {
    take(ad, std::move(secrets));
    arena.clear();
  };
  const Connection connection{connection_.client, connection_.lines, arena, connection_.warnings};
  co_await run_query(connection, collector_, std::move(query), take_and_clear);
}

cedar::Task<std::string> NetworkCollectorLink::instance() {
  cedar::Call call = collector_;
  call.command = cedar::command::kQueryInstance;
  cedar::Stream stream = co_await connection_.client.start_command(call);
  stream.set_deadline(now() + call.timeout);
  stream.end_message();
  co_await stream.flush();
  // The reply is 16 bytes, with neither a length nor an end.
  const std::int64_t first_half = co_await stream.get_int();
  const std::int64_t second_half = co_await stream.get_int();
  co_return fmt::format("{} {}", first_half, second_half);
}

}  // namespace parley::pool
