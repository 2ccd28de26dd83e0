#include "negotiator/pool/client/collector.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "negotiator/ads/attributes.hpp"
#include "negotiator/cedar/wire/commands.hpp"
#include "negotiator/process/printable.hpp"

namespace parley::pool {
namespace {

std::string_view name_of(const classad::Ad& ad) {
  const classad::Expr* name = ad.find(attr::kName);
  const auto* literal = name != nullptr ? name->as<classad::Literal>() : nullptr;
  return literal != nullptr ? literal->value.text().value_or("") : "";
}

}  // namespace

Collectors::Collectors(const config::Configuration& configuration)
    : timeout_{configuration.integer("QUERY_TIMEOUT")} {
  constexpr std::string_view kKnob = "COLLECTOR_HOST";
  try {
    for (const std::string& host : configuration.list(kKnob))
      addresses_.push_back(cedar::Address::parse(host));
  } catch (const cedar::Error& error) {
    throw InputError{configuration.diagnostic(kKnob, fmt::format("COLLECTOR_HOST: {}", error.what()))};
  }
  if (addresses_.empty())
    throw InputError{
        configuration.diagnostic(kKnob, "COLLECTOR_HOST is not set, so there is no pool to ask")};
}

cedar::Task<> Collectors::ask_any(std::function<cedar::Task<>(cedar::Call)> ask,
                                  std::vector<std::string>& warnings) {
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
  }
  throw cedar::Error{"no collector answered: " + failures};
}

cedar::Task<> run_query(Connection connection, cedar::Call call, Query query, TakeAd take) {
  call.command = query.command;
  cedar::Stream stream = co_await connection.client.start_command(call);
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

}  // namespace parley::pool
