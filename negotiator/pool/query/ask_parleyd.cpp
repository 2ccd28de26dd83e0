#include "negotiator/pool/query/ask_parleyd.hpp"

#include <fmt/core.h>

#include "negotiator/ads/ad_reader.hpp"
#include "negotiator/ads/attributes.hpp"
#include "negotiator/cedar/wire/commands.hpp"
#include "negotiator/pool/client/conversation.hpp"
#include "negotiator/pool/query/negotiators.hpp"

namespace parley::pool {
namespace {

constexpr std::size_t kMaxAnswerBytes = std::size_t{64} << 20;
/// The daemon gives a command no longer.
constexpr std::chrono::seconds kAnswerTime{120};

cedar::Task<> put_question(cedar::Client& client, cedar::Call call, const cycle::Question& question,
                           cycle::Reply& kind, std::string& text) {
  cedar::Stream stream = co_await client.start_command(call);
  stream.set_read_allowance(kMaxAnswerBytes);
  stream.set_timeout(kAnswerTime);
  stream.put_string(cycle::kQuestionNames.at(static_cast<std::size_t>(question.about)));
  stream.put_string(question.subject);
  stream.end_message();
  co_await stream.flush();
  kind = static_cast<cycle::Reply>(co_await stream.get_int());
  text = co_await stream.get_string();
}

}  // namespace

std::optional<cycle::Answer> ask_parleyd(const config::Configuration& configuration,
                                         const cycle::Question& question,
                                         std::vector<std::string>& warnings) {
  Conversation pool{configuration, cedar::read_security(configuration, cedar::Role::tool)};
  classad::Evaluator evaluator;
  std::map<std::string, classad::Ad> negotiators;
  for (const classad::Ad& ad : pool.ask_collector({cedar::command::kQueryNegotiators, "Negotiator"}))
    negotiators.emplace(AdReader{ad, evaluator}.text(attr::kName).value_or(""), ad);
  if (negotiators.empty()) return std::nullopt;
  const auto [name, ad] = negotiators_in_order(negotiators, configuration).front();
  const AdReader negotiator{ad, evaluator};
  if (!negotiator.holds(attr::kParleyQuestions)) return std::nullopt;

  auto kind = cycle::Reply::not_ready;
  std::string text;
  try {
    const cedar::Call call{.address = cedar::Address::parse(negotiator.text(attr::kMyAddress).value_or("")),
                           .command = cedar::command::kAskWhy,
                           .timeout = std::chrono::seconds{configuration.integer("QUERY_TIMEOUT")}};
    pool.loop.run(put_question(pool.client, call, question, kind, text));
  } catch (const cedar::Error& error) {
    kind = cycle::Reply::not_ready;
    text = error.what();
  }
  if (kind == cycle::Reply::refusal) throw InputError{{}, text};
  if (kind != cycle::Reply::answer) {
    warnings.push_back(
        fmt::format("negotiator {} gave no answer, so this one is worked out here: {}", name, text));
    return std::nullopt;
  }
  warnings.insert(warnings.end(), pool.warnings.begin(), pool.warnings.end());
  if (negotiators.size() > 1)
    warnings.push_back(
        fmt::format("of several negotiators, {} answered; --local-name chooses another", name));
  cycle::Answer answer = cycle::Answer::parse(text);
  answer["negotiator"] = name;
  return answer;
}

}  // namespace parley::pool
