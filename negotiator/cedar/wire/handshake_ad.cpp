#include "negotiator/cedar/wire/handshake_ad.hpp"

#include <fmt/core.h>

#include "classad/literal_text.hpp"
#include "negotiator/cedar/net/text.hpp"
#include "negotiator/cedar/wire/channel.hpp"

namespace parley::cedar {

HandshakeAd HandshakeAd::get(Channel& channel) {
  constexpr std::int64_t kMax = 256;
  const std::int64_t count = channel.get_int();
  if (count < 0 || count > kMax)
    channel.fail(fmt::format("a handshake exceeds the limit of {} attributes", kMax));
  HandshakeAd ad;
  for (std::int64_t index = 0; index < count; ++index) ad.add_line(channel.take_line().value());
  return ad;
}

void HandshakeAd::put(Channel& channel) const {
  channel.put_int(std::ssize(literals_));
  for (const auto& [name, literal] : literals_) channel.put_string(fmt::format("{} = {}", name, literal));
  channel.put_string("");
  channel.put_string("");
}

void HandshakeAd::add_line(std::string_view line) {
  const auto [name, literal] = cut(line, '=');
  literals_[std::string{ascii::trim(name)}] = ascii::trim(literal);
}

HandshakeAd& HandshakeAd::set_text(std::string_view name, std::string_view text) {
  literals_[std::string{name}] = classad::old_string_literal(text);
  return *this;
}

HandshakeAd& HandshakeAd::set_integer(std::string_view name, std::int64_t number) {
  literals_[std::string{name}] = std::to_string(number);
  return *this;
}

HandshakeAd& HandshakeAd::set_boolean(std::string_view name, bool truth) {
  literals_[std::string{name}] = truth ? "true" : "false";
  return *this;
}

std::string HandshakeAd::text(std::string_view name) const {
  const auto found = literals_.find(name);
  if (found == literals_.end()) return {};
  const std::string& literal = found->second;
  if (literal.size() < 2 || !literal.starts_with('"') || !literal.ends_with('"')) return literal;
  std::string text;
  for (const char c : std::string_view{literal}.substr(1, literal.size() - 2)) {
    if (c == '"' && text.ends_with('\\')) text.pop_back();
    text += c;
  }
  return text;
}

std::optional<std::int64_t> HandshakeAd::integer(std::string_view name) const {
  return to_number(text(name));
}

}  // namespace parley::cedar
