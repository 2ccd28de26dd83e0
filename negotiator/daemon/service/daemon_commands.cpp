#include "negotiator/daemon/service/daemon_commands.hpp"

#include <csignal>
#include <ctime>
#include <functional>

#include "negotiator/cedar/wire/channel.hpp"
#include "negotiator/cedar/wire/commands.hpp"
#include "negotiator/daemon/service/knob_replies.hpp"
#include "negotiator/daemon/service/log_fetch.hpp"
#include "negotiator/process/log.hpp"

namespace parley::daemon {
namespace {

namespace command = cedar::command;
using cedar::Level;
using cedar::Peer;
using cedar::Stream;
using cedar::Task;

Task<> control(ControlRequest request, CommandBackend& backend, Stream& /*stream*/, const Peer& peer) {
  log::info("asked to {} by {} at {}", request == ControlRequest::stop ? "stop" : "reload", peer.user,
            peer.address);
  backend.request(request);
  co_return;
}

Task<> raise_signal(CommandBackend& backend, Stream& stream, const Peer& peer) {
  const std::int64_t number = co_await stream.get_int();
  co_await stream.end_of_message();
  if (number != SIGHUP && number != SIGTERM && number != SIGQUIT)
    stream.channel().fail(fmt::format("signal {} means nothing to parleyd", number));
  co_await control(number == SIGHUP ? ControlRequest::reload : ControlRequest::stop, backend, stream, peer);
}

/// A negotiator has no jobs to wait for, so it stops in one way only.
Task<> choose_way_to_stop(Stream& /*stream*/, const Peer& /*peer*/) {
  co_return;
}

void put_knob_reply(const KnobReply& reply, Stream& stream) {
  for (const auto& text : reply.strings) text ? stream.put_string(*text) : stream.channel().put_null_string();
  if (reply.ad) stream.put_ad(reply.ad->lines());
}

Task<> report_knob(decltype(&plain_knob_reply) reply_to, const CommandBackend& backend, Stream& stream,
                   const Peer& /*peer*/) {
  const std::string question = co_await stream.get_string();
  co_await stream.end_of_message();
  put_knob_reply(reply_to(backend.configuration(), question), stream);
}

Task<> fetch_log(const CommandBackend& backend, Stream& stream, const Peer& /*peer*/) {
  return send_log(backend.configuration(), stream);
}

/// By this a caller tells whether the daemon has restarted.
Task<> report_instance(std::string instance, Stream& stream, const Peer& /*peer*/) {
  stream.channel().put(instance);
  co_return;
}

/// Of four times, the middle two are for us to fill in: when the request arrived, and when the reply left.
Task<> report_time(Stream& stream, const Peer& /*peer*/) {
  std::array<std::int64_t, 4> times{};
  for (std::int64_t& time : times) time = co_await stream.get_int();
  co_await stream.end_of_message();
  times[1] = times[2] = std::time(nullptr);
  for (const std::int64_t time : times) stream.put_int(time);
}

}  // namespace

void serve_daemon_commands(cedar::Server& server, CommandBackend& backend) {
  using std::bind_front;
  constexpr std::size_t kInstanceBytes = 8;
  const auto on = std::ref(backend);
  const std::vector administrators{Level::administrator};

  for (const int number : {command::kReconfig, command::kReconfigFull})
    server.handle(number, administrators, bind_front(control, ControlRequest::reload, on));
  for (const int number :
       {command::kOffGraceful, command::kOffFast, command::kOffPeaceful, command::kOffForce})
    server.handle(number, administrators, bind_front(control, ControlRequest::stop, on));
  for (const int number : {command::kSetPeacefulShutdown, command::kSetForceShutdown})
    server.handle(number, administrators, choose_way_to_stop);
  server.handle(command::kRaiseSignal, {Level::daemon}, bind_front(raise_signal, on));

  server.handle(command::kConfigVal, {Level::read}, bind_front(report_knob, plain_knob_reply, on));
  server.handle(command::kConfigValInDetail, {Level::read}, bind_front(report_knob, detailed_knob_reply, on));
  server.handle(command::kFetchLog, administrators, bind_front(fetch_log, on));
  server.handle(command::kQueryInstance, {Level::anyone},
                bind_front(report_instance, cedar::to_hex(cedar::random_bytes(kInstanceBytes))));
  server.handle(command::kTimeOffset, {Level::daemon}, report_time);
}

}  // namespace parley::daemon
