#include "negotiator/pool/live/collector_link.hpp"

#include <exception>

#include <fmt/core.h>

#include <boost/asio/experimental/awaitable_operators.hpp>

#include "negotiator/cedar/wire/commands.hpp"

namespace parley::pool {
namespace {

/// Of two tasks that run together and both fail, Asio would throw an exception of its own.
cedar::Task<std::exception_ptr> failure_of(cedar::Task<> task) {
  try {
    co_await std::move(task);
  } catch (...) {
    co_return std::current_exception();
  }
  co_return nullptr;
}

}  // namespace

cedar::Task<> CollectorLink::ask_one(Errand errand) {
  co_await ask({&errand, 1});
}

cedar::Task<> NetworkCollectorLink::ask(std::span<const Errand> errands) {
  using boost::asio::experimental::awaitable_operators::operator&&;
  if (errands.empty()) co_return;
  cedar::Stream stream = co_await send_query(connection_.client, collector_, errands.front().query);
  // A collector without workers takes the next query only once this answer has been read.
  auto both = failure_of(read(std::move(stream), errands.front())) && failure_of(ask(errands.subspan(1)));
  const auto [first, later] = co_await std::move(both);
  if (first || later) std::rethrow_exception(first ? first : later);
}

cedar::Task<> NetworkCollectorLink::read(cedar::Stream stream, const Errand& errand) {
  classad::Arena arena;
  const TakeAd take_and_clear = [&](WireAd ad, Secrets secrets) {
    errand.take(ad, std::move(secrets));
    arena.clear();
  };
  const Connection connection{connection_.client, connection_.lines, arena, connection_.warnings};
  co_await read_answer(connection, std::move(stream), errand.query, take_and_clear);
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
