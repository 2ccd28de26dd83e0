#include "negotiator/daemon/service/commands.hpp"

#include <ctime>
#include <functional>

#include "config/knobs.hpp"
#include "negotiator/cedar/wire/commands.hpp"
#include "negotiator/daemon/service/ad_query.hpp"
#include "negotiator/process/log.hpp"

namespace parley::daemon {
namespace {

using cedar::Level;
using cedar::Peer;
using cedar::Stream;
using cedar::Task;
using Kind = AccountEdit::Kind;

constexpr int kReschedule = 421;
constexpr int kGetPriorities = 451;
constexpr int kGetRolledUpPriorities = 514;
constexpr int kGetSlots = 463;
constexpr int kGetKnob = 457;
constexpr int kReconfigure[] = {60004, 60012};
constexpr int kStop[] = {60005, 60006, 60015};
constexpr int kLeases[] = {532, 533, 534};

enum class Payload : std::uint8_t { none, name, name_and_real, name_and_int };

struct EditCommand {
  int number;
  std::string_view option;  ///< Of condor_userprio.
  Kind kind;
  Payload payload;
};

constexpr EditCommand kSetFactor{459, "-setfactor", Kind::factor, Payload::name_and_real};
/// These have no reply, so only the log can tell of a refusal.
constexpr EditCommand kSilentEdits[] = {
    {449, "-setprio", Kind::priority, Payload::name_and_real},
    {494, "-setaccum", Kind::usage, Payload::name_and_real},
    {495, "-setbegin", Kind::first_charged, Payload::name_and_int},
    {496, "-setlast", Kind::last_charged, Payload::name_and_int},
    {525, "-setceil", Kind::ceiling, Payload::name_and_int},
    {530, "-setfloor", Kind::floor, Payload::name_and_int},
    {458, "-resetusage", Kind::reset, Payload::name},
    {482, "-delete", Kind::remove, Payload::name},
    {460, "-resetall", Kind::reset_all, Payload::none},
};

void reply(Stream& stream, const Attributes& ad) {
  stream.put_ad(ad.lines());
  stream.end_message();
}

Task<std::vector<std::string>> read_ad(Stream& stream) {
  std::vector<std::string> lines;
  const std::function<void(std::string_view)> add = [&lines](std::string_view line) {
    lines.emplace_back(line);
  };
  co_await stream.get_ad(add);
  co_await stream.end_of_message();
  co_return lines;
}

/// Gives why the edit was refused, or nothing.
Task<std::string> edit_account(EditCommand command, CommandBackend& backend, Stream& stream,
                               const Peer& peer) {
  AccountEdit edit{.kind = command.kind, .value = static_cast<double>(std::time(nullptr))};
  std::string asked{command.option};
  if (command.payload != Payload::none) {
    edit.name = co_await stream.get_string();
    if (command.payload == Payload::name_and_real) edit.value = as_typed(co_await stream.get_real());
    if (command.payload == Payload::name_and_int) edit.value = static_cast<double>(co_await stream.get_int());
    co_await stream.end_of_message();
    asked += fmt::format(" {:.200}", edit.name);
    if (command.payload != Payload::name) asked += fmt::format(" {}", edit.value);
  }
  try {
    if (!peer.may(Level::administrator)) throw InputError{{}, "this needs ADMINISTRATOR rights"};
    backend.edit(edit);
  } catch (const InputError& error) {
    log::warn("refused {} from {} at {}: {}", asked, peer.user, peer.address, error.what());
    co_return error.diagnostic().message;
  }
  log::info("{} from {} at {}", asked, peer.user, peer.address);
  co_return std::string{};
}

Task<> edit_silently(EditCommand command, CommandBackend& backend, Stream& stream, const Peer& peer) {
  co_await edit_account(command, backend, stream, peer);
}

Task<> set_factor(CommandBackend& backend, Stream& stream, const Peer& peer) {
  const std::string refusal = co_await edit_account(kSetFactor, backend, stream, peer);
  Attributes result;
  result.set("ErrorCode", refusal.empty() ? 0 : 1);
  if (!refusal.empty()) result.set("ErrorString", refusal);
  reply(stream, result);
}

Task<> decline_lease(Stream& stream, const Peer& /*peer*/) {
  co_await read_ad(stream);
  Attributes result;
  result.set("Success", false);
  result.set("ErrorString", "Parley does not support leases; set the value without a duration");
  reply(stream, result);
}

Task<> report_priorities(GroupUse use, const CommandBackend& backend, Stream& stream, const Peer& /*peer*/) {
  stream.put_report(priority_report(backend.books(), use).lines());
  stream.end_message();
  co_return;
}

Task<> report_slots(const CommandBackend& backend, Stream& stream, const Peer& /*peer*/) {
  const std::string holder = co_await stream.get_string();
  co_await stream.end_of_message();
  stream.put_report(backend.slots_of(holder).lines());
  stream.end_message();
}

Task<> report_knob(const CommandBackend& backend, Stream& stream, const Peer& /*peer*/) {
  const std::string name = co_await stream.get_string();
  co_await stream.end_of_message();
  // A macro may hold a key, so only the knobs of the table are shown.
  const bool is_shown = config::find_knob(name) != nullptr;
  stream.put_string((is_shown ? backend.configuration().text(name) : std::nullopt).value_or("Not defined"));
  stream.end_message();
}

std::vector<Attributes> ads_for(int command, const CommandBackend& backend) {
  if (command == cedar::command::kQueryNegotiators) return {backend.own_ad()};
  std::vector<AccountAd> accounts = backend.accounts();
  std::vector<Attributes> ads;
  ads.reserve(accounts.size());
  for (AccountAd& account : accounts) ads.push_back(std::move(account.attributes));
  return ads;
}

Task<> answer(int command, const CommandBackend& backend, Stream& stream, const Peer& /*peer*/) {
  const std::vector<std::string> query = co_await read_ad(stream);
  for (const auto& ad : answer_query(query, ads_for(command, backend), std::time(nullptr))) {
    stream.put_int(1);
    stream.put_ad(ad);
  }
  stream.put_int(0);
  stream.end_message();
}

Task<> pass_on(Request request, CommandBackend& backend, Stream& /*stream*/, const Peer& peer) {
  if (request != Request::cycle)
    log::info("asked to {} by {} at {}", request == Request::stop ? "stop" : "reload", peer.user,
              peer.address);
  backend.request(request);
  co_return;
}

}  // namespace

void serve_commands(cedar::Server& server, CommandBackend& backend) {
  using std::bind_front;
  const auto on = std::ref(backend);
  const std::vector readers{Level::read};
  const std::vector administrators{Level::administrator};

  server.handle(kReschedule, {Level::daemon, Level::advertise_schedd, Level::administrator},
                bind_front(pass_on, Request::cycle, on));
  for (const int number : kReconfigure)
    server.handle(number, administrators, bind_front(pass_on, Request::reload, on));
  for (const int number : kStop)
    server.handle(number, administrators, bind_front(pass_on, Request::stop, on));

  server.handle(kGetPriorities, readers, bind_front(report_priorities, GroupUse::own, on));
  server.handle(kGetRolledUpPriorities, readers, bind_front(report_priorities, GroupUse::with_subgroups, on));
  server.handle(kGetKnob, readers, bind_front(report_knob, on));
  server.handle(kGetSlots, readers, bind_front(report_slots, on));
  for (const int number : {cedar::command::kQueryAccounting, cedar::command::kQueryNegotiators})
    server.handle(number, readers, bind_front(answer, number, on));

  // Admitted at WRITE, so that the tool can be told why it is refused.
  server.handle(kSetFactor.number, {Level::write}, bind_front(set_factor, on));
  for (const EditCommand& command : kSilentEdits)
    server.handle(command.number, administrators, bind_front(edit_silently, command, on));
  for (const int number : kLeases) server.handle(number, administrators, decline_lease);
}

}  // namespace parley::daemon
