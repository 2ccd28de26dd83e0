#include "negotiator/daemon/service/commands.hpp"

#include <ctime>
#include <functional>
#include <variant>

#include "accounting/ledger/leases.hpp"
#include "negotiator/cedar/wire/commands.hpp"
#include "negotiator/daemon/service/ad_query.hpp"
#include "negotiator/daemon/service/lease_request.hpp"
#include "negotiator/daemon/service/wire_real.hpp"
#include "negotiator/process/log.hpp"
#include "negotiator/process/printable.hpp"

namespace parley::daemon {
namespace {

namespace command = cedar::command;
using accounting::AccountEdit;
using accounting::Leased;
using cedar::Level;
using cedar::Peer;
using cedar::Stream;
using cedar::Task;
using Kind = AccountEdit::Kind;

enum class Payload : std::uint8_t { none, name, name_and_real, name_and_int };

struct EditCommand {
  int number;
  std::string_view option;  ///< Of condor_userprio.
  Kind kind;
  Payload payload;
};

constexpr EditCommand kSetFactor{command::kSetPriorityFactor, "-setfactor", Kind::factor,
                                 Payload::name_and_real};
/// These have no reply, so only the log can tell of a refusal.
constexpr EditCommand kSilentEdits[] = {
    {command::kSetPriority, "-setprio", Kind::priority, Payload::name_and_real},
    {command::kSetAccumUsage, "-setaccum", Kind::usage, Payload::name_and_real},
    {command::kSetBeginTime, "-setbegin", Kind::first_charged, Payload::name_and_int},
    {command::kSetLastTime, "-setlast", Kind::last_charged, Payload::name_and_int},
    {command::kSetCeiling, "-setceil", Kind::ceiling, Payload::name_and_int},
    {command::kSetFloor, "-setfloor", Kind::floor, Payload::name_and_int},
    {command::kResetUsage, "-resetusage", Kind::reset, Payload::name},
    {command::kDeleteUser, "-delete", Kind::remove, Payload::name},
    {command::kResetAllUsage, "-resetall", Kind::reset_all, Payload::none},
};

void reply(Stream& stream, const OutgoingAd& ad) {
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

std::string value_text(const decltype(AccountEdit::value)& value) {
  return std::visit([](auto number) { return fmt::format(" {}", number); }, value);
}

/// Makes the edit and logs it as `asked`. Returns why it was refused, or the empty string.
Task<std::string> try_edit(auto edit, std::string asked, CommandBackend& backend, const Peer& peer) {
  const std::function<void(accounting::Ledger&)> change = [&edit](accounting::Ledger& ledger) {
    apply_edit(ledger, edit);
  };
  try {
    if (!peer.may(Level::administrator)) throw InputError{{}, "this needs ADMINISTRATOR rights"};
    co_await backend.edit(change);
  } catch (const InputError& error) {
    log::warn("refused {} from {} at {}: {}", asked, peer.user, peer.address, error.what());
    co_return error.diagnostic().message;
  }
  log::info("{} from {} at {}", asked, peer.user, peer.address);
  co_return std::string{};
}

/// Returns why the edit was refused, or the empty string.
Task<std::string> edit_account(EditCommand edit_command, CommandBackend& backend, Stream& stream,
                               const Peer& peer) {
  const std::int64_t now = std::time(nullptr);
  AccountEdit edit{.kind = edit_command.kind, .value = now, .now = now};
  std::string asked{edit_command.option};
  if (edit_command.payload != Payload::none) {
    edit.name = co_await stream.get_string();
    if (edit_command.payload == Payload::name_and_real) edit.value = as_typed(co_await stream.get_real());
    if (edit_command.payload == Payload::name_and_int) edit.value = co_await stream.get_int();
    co_await stream.end_of_message();
    asked += fmt::format(" {:.200}", edit.name);
    if (edit_command.payload != Payload::name) asked += value_text(edit.value);
  }
  co_return co_await try_edit(edit, asked, backend, peer);
}

Task<> edit_silently(EditCommand edit_command, CommandBackend& backend, Stream& stream, const Peer& peer) {
  co_await edit_account(edit_command, backend, stream, peer);
}

Task<> set_factor(CommandBackend& backend, Stream& stream, const Peer& peer) {
  const std::string refusal = co_await edit_account(kSetFactor, backend, stream, peer);
  OutgoingAd result;
  result.set("ErrorCode", refusal.empty() ? 0 : 1);
  if (!refusal.empty()) result.set("ErrorString", refusal);
  reply(stream, result);
}

std::string describe(const accounting::LeaseEdit& edit) {
  const std::string lease = fmt::format("lease on the {} of {:.200}", names_of(edit.setting).word, edit.name);
  if (!edit.until) return "the end of the " + lease;
  return fmt::format("a {}, at{} for {} s,", lease, value_text(edit.value), *edit.until - edit.now);
}

Task<> manage_lease(Leased setting, CommandBackend& backend, Stream& stream, const Peer& peer) {
  const std::vector<std::string> request = co_await read_ad(stream);
  std::string refusal;
  try {
    const accounting::LeaseEdit edit = read_lease_request(setting, request, std::time(nullptr));
    const std::string asked = describe(edit);
    refusal = co_await try_edit(edit, asked, backend, peer);
  } catch (const InputError& error) {
    refusal = error.diagnostic().message;
  }
  OutgoingAd result;
  result.set("Success", refusal.empty());
  if (!refusal.empty()) result.set("ErrorString", printable(refusal));
  reply(stream, result);
}

Task<> report_priorities(GroupUse use, const CommandBackend& backend, Stream& stream, const Peer& /*peer*/) {
  co_await backend.await_edits();
  stream.put_report(priority_report(backend.accounts_view(), use).lines());
  stream.end_message();
}

Task<> report_slots(const CommandBackend& backend, Stream& stream, const Peer& /*peer*/) {
  const std::string holder = co_await stream.get_string();
  co_await stream.end_of_message();
  stream.put_report(backend.slots_of(holder).lines());
  stream.end_message();
}

std::vector<OutgoingAd> ads_for(int number, const CommandBackend& backend) {
  if (number == command::kQueryNegotiators) return {backend.own_ad()};
  std::vector<AccountAd> accounts = backend.accounting_ads();
  std::vector<OutgoingAd> ads;
  ads.reserve(accounts.size());
  for (AccountAd& account : accounts) ads.push_back(std::move(account.attributes));
  return ads;
}

Task<> answer(int number, const CommandBackend& backend, Stream& stream, const Peer& /*peer*/) {
  const std::vector<std::string> query = co_await read_ad(stream);
  if (number == command::kQueryAccounting) co_await backend.await_edits();
  for (const auto& ad : answer_query(query, ads_for(number, backend), std::time(nullptr))) {
    stream.put_int(1);
    stream.put_ad(ad);
  }
  stream.put_int(0);
  stream.end_message();
}

Task<> answer_why(CommandBackend& backend, Stream& stream, const Peer& peer) {
  const std::string about = co_await stream.get_string();
  cycle::Question question;
  question.subject = co_await stream.get_string();
  co_await stream.end_of_message();
  const auto* const known = std::ranges::find(cycle::kQuestionNames, about);
  QuestionDesk::Reply reply{cycle::Reply::not_ready, "it does not know this kind of question"};
  if (known != cycle::kQuestionNames.end()) {
    question.about = static_cast<cycle::Question::About>(known - cycle::kQuestionNames.begin());
    reply = co_await backend.ask(question, peer);
  }
  stream.put_int(static_cast<std::int64_t>(reply.kind));
  stream.put_string(reply.text);
  stream.end_message();
}

Task<> reschedule(CommandBackend& backend, Stream& /*stream*/, const Peer& /*peer*/) {
  backend.request(ControlRequest::cycle);
  co_return;
}

}  // namespace

void serve_commands(cedar::Server& server, CommandBackend& backend) {
  using std::bind_front;
  const auto on = std::ref(backend);
  const std::vector readers{Level::read};
  const std::vector administrators{Level::administrator};

  server.handle(command::kReschedule, {Level::daemon, Level::advertise_schedd, Level::administrator},
                bind_front(reschedule, on));

  server.handle(command::kGetPriority, readers, bind_front(report_priorities, GroupUse::own, on));
  server.handle(command::kGetPriorityRollup, readers,
                bind_front(report_priorities, GroupUse::with_subgroups, on));
  server.handle(command::kAskWhy, readers, bind_front(answer_why, on));
  server.handle(command::kGetResList, readers, bind_front(report_slots, on));
  for (const int number : {command::kQueryAccounting, command::kQueryNegotiators})
    server.handle(number, readers, bind_front(answer, number, on));

  // As in HTCondor, WRITE is enough to send this, so that the reply can say that it needs ADMINISTRATOR.
  server.handle(kSetFactor.number, {Level::write}, bind_front(set_factor, on));
  for (const EditCommand& edit_command : kSilentEdits)
    server.handle(edit_command.number, administrators, bind_front(edit_silently, edit_command, on));
  server.handle(command::kLeasePriorityFactor, administrators, bind_front(manage_lease, Leased::factor, on));
  server.handle(command::kLeaseCeiling, administrators, bind_front(manage_lease, Leased::ceiling, on));
  server.handle(command::kLeaseFloor, administrators, bind_front(manage_lease, Leased::floor, on));
}

}  // namespace parley::daemon
