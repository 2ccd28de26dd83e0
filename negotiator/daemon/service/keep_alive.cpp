#include "negotiator/daemon/service/keep_alive.hpp"

#include <unistd.h>

#include <algorithm>
#include <boost/asio/as_tuple.hpp>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/use_awaitable.hpp>

#include "negotiator/cedar/wire/commands.hpp"
#include "negotiator/pool/client/collector.hpp"
#include "negotiator/pool/client/collector_addresses.hpp"
#include "negotiator/process/log.hpp"

namespace parley::daemon {

namespace asio = boost::asio;

KeepAliveTimes KeepAliveTimes::read(const config::Configuration& configuration) {
  using std::chrono::seconds;
  const seconds per_collector{configuration.integer("QUERY_TIMEOUT") * pool::kTimeoutsPerReply};
  const seconds for_schedds{configuration.integer("NEGOTIATOR_MAX_TIME_PER_CYCLE")};
  return {
      .timeout = seconds{configuration.integer("NEGOTIATOR_NOT_RESPONDING_TIMEOUT")},
      .longest_cycle = for_schedds + per_collector * std::ssize(pool::collector_addresses(configuration))};
}

std::chrono::seconds KeepAliveTimes::period() const {
  constexpr std::chrono::seconds kMargin{30};
  return std::max((timeout / 3) - kMargin, std::chrono::seconds{1});
}

KeepAlive::KeepAlive(const asio::any_io_executor& executor, cedar::Address master)
    : master_{std::move(master)}, pause_{executor} {}

void KeepAlive::configure(const KeepAliveTimes& times, std::shared_ptr<const cedar::Security> security) {
  const bool is_news = std::exchange(times_, times).timeout != times.timeout;
  client_ = std::make_shared<cedar::Client>(std::move(security));
  if (is_news) wake();
}

void KeepAlive::cycle_started() {
  // Past this, the sum would overflow.
  constexpr std::chrono::seconds kNever = std::chrono::years{100};
  cycle_deadline_ = Clock::now() + std::min(times_.longest_cycle, kNever);
}

void KeepAlive::cycle_ended() {
  cycle_deadline_.reset();
  if (std::exchange(holds_back_, false)) wake();
}

void KeepAlive::stop() {
  stopped_ = true;
  pause_.cancel();
}

void KeepAlive::wake() {
  is_due_ = true;
  pause_.cancel();
  if (std::exchange(working_, true)) return;
  asio::co_spawn(pause_.get_executor(), [self = shared_from_this()] { return self->work(); }, asio::detached);
}

cedar::Task<> KeepAlive::work() {
  constexpr std::chrono::seconds kRetry{5};
  while (!stopped_) {
    is_due_ = false;
    auto pause = times_.period();
    if (!cycle_is_stuck()) {
      const bool sent = co_await send();
      if (!sent) pause = std::min(pause, kRetry);
    }
    if (is_due_ || stopped_) continue;
    pause_.expires_after(pause);
    co_await pause_.async_wait(asio::as_tuple(asio::use_awaitable));
  }
}

bool KeepAlive::cycle_is_stuck() {
  if (!cycle_deadline_ || Clock::now() < *cycle_deadline_) return false;
  if (!std::exchange(holds_back_, true))
    log::error("the cycle is past all its time limits; unless it ends, condor_master will restart parleyd");
  return true;
}

cedar::Task<bool> KeepAlive::send() {
  try {
    const auto client = client_;  // A reload may replace it during the call.
    const cedar::Call call{
        .address = master_, .command = cedar::command::kChildAlive, .over_master_session = true};
    cedar::Stream stream = co_await client->start_command(call);
    stream.put_int(getpid());
    stream.put_int(times_.timeout.count());
    stream.end_message();
    co_await stream.flush();
    if (!std::exchange(failure_, {}).empty()) log::info("condor_master takes keep-alives again");
    co_return true;
  } catch (const std::exception& error) {
    if (std::exchange(failure_, error.what()) != error.what())
      log::warn("cannot send condor_master a keep-alive: {}", error.what());
    co_return false;
  }
}

}  // namespace parley::daemon
