#include "negotiator/pool/client/collector.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "negotiator/ads/attributes.hpp"
#include "negotiator/cedar/net/resolve.hpp"
#include "negotiator/cedar/wire/commands.hpp"
#include "negotiator/pool/client/collector_addresses.hpp"
#include "negotiator/process/printable.hpp"

namespace parley::pool {
namespace {

constexpr std::chrono::seconds kLookupTime{5};
/// A collector that has restarted knows the whole pool only once every daemon has sent it an update.
constexpr std::chrono::minutes kTimeWithStandIn{15};

std::string_view name_of(const classad::Ad& ad) {
  const classad::Expr* name = ad.find(attr::kName);
  const auto* literal = name != nullptr ? name->as<classad::Literal>() : nullptr;
  return literal != nullptr ? literal->value.text().value_or("") : "";
}

}  // namespace

Collectors::Collectors(const config::Configuration& configuration)
    : addresses_{collector_addresses(configuration)},
      favourite_host_{configuration.text("COLLECTOR_HOST_FOR_NEGOTIATOR").value_or("")},
      own_ips_{configuration.text("IPV4_ADDRESS").value_or(""),
               configuration.text("IPV6_ADDRESS").value_or("")},
      timeout_{configuration.integer("QUERY_TIMEOUT")} {
  if (favourite_host_ != configuration.text("FULL_HOSTNAME")) own_ips_.clear();
}

cedar::Task<std::size_t> Collectors::find_favourite() const {
  const cedar::Deadline deadline = cedar::Clock::now() + kLookupTime;
  std::vector<std::string> wanted = co_await cedar::resolve(favourite_host_, deadline);
  wanted.insert(wanted.end(), own_ips_.begin(), own_ips_.end());
  for (std::size_t at = 0; at < addresses_.size(); ++at) {
    const std::string& host = addresses_[at].host;
    if (ascii::iequals(host, favourite_host_)) co_return at;
    const std::vector<std::string> ips = co_await cedar::resolve(host, deadline);
    if (std::ranges::find_first_of(ips, wanted) != ips.end()) co_return at;
  }
  co_return 0;
}

cedar::Task<> Collectors::ask_any(std::function<cedar::Task<>(cedar::Call)> ask,
                                  std::vector<std::string>& warnings) {
  if (addresses_.size() > 1 && cedar::Clock::now() >= next_choice_) {
    preferred_ = co_await find_favourite();
    next_choice_ = cedar::Clock::now() + kTimeWithStandIn;
  }
  std::string failures;
  for (std::size_t tried = 0; tried < addresses_.size(); ++tried) {
    const cedar::Call call{.address = addresses_[preferred_], .timeout = timeout_};
    try {
      co_await ask(call);
      if (tried > 0)
        warnings.push_back(fmt::format("using the collector at {}: {}", call.address.text(), failures));
      co_return;
    } catch (const cedar::Error& error) {
      failures.append(tried > 0 ? "; " : "").append(error.what());
    }
    preferred_ = (preferred_ + 1) % addresses_.size();
    next_choice_ = cedar::Clock::now() + kTimeWithStandIn;
  }
  throw cedar::Error{"no collector answered: " + failures};
}

cedar::Task<cedar::Stream> send_query(cedar::Client& client, cedar::Call call, Query query) {
  call.command = query.command;
  cedar::Stream stream = co_await client.start_command(call);
  stream.set_read_allowance(kMaxReplyBytes);
  stream.set_deadline(std::chrono::steady_clock::now() + (call.timeout * kTimeoutsPerReply));
  query.lines.insert(query.lines.begin(), wire_line("MyType", classad::Value::string("Query")));
  query.lines.push_back(wire_line("TargetType", classad::Value::string(query.target_type)));
  if (std::ranges::none_of(query.lines,
                           [](const std::string& line) { return line.starts_with("Requirements "); })) {
    query.lines.emplace_back("Requirements = true");
  }
  stream.put_ad(query.lines);
  stream.end_message();
  co_await stream.flush();
  co_return stream;
}

cedar::Task<> read_answer(Connection connection, cedar::Stream stream, Query query, TakeAd take) {
  AdReceiver receiver{connection.lines, connection.arena};
  const std::function<void(std::string_view)> add = [&receiver](std::string_view line) {
    receiver.add(line);
  };
  while (co_await stream.get_int() != 0) {
    co_await stream.get_ad(add);
    AdReceiver::Received received = receiver.finish();
    const bool is_slot = query.command == cedar::command::kQuerySlots;
    if (!received.problem.empty()) {
      connection.warnings.push_back(fmt::format(
          "the {} ad of {} is {}: {}", query.target_type, printable_excerpt(name_of(received.ad.ad)),
          is_slot ? "charged, but not matched" : "left out", received.problem));
    }
    if (is_slot || received.problem.empty()) take(received.ad, std::move(received.secrets));
  }
}

cedar::Task<> run_query(Connection connection, cedar::Call call, Query query, TakeAd take) {
  cedar::Stream stream = co_await send_query(connection.client, std::move(call), query);
  co_await read_answer(connection, std::move(stream), std::move(query), std::move(take));
}

}  // namespace parley::pool
