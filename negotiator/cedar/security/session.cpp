#include "negotiator/cedar/security/session.hpp"

#include "negotiator/cedar/net/text.hpp"
#include "negotiator/cedar/wire/crypto.hpp"

namespace parley::cedar {

std::optional<Session> Session::from_text(std::string_view text) {
  const auto hash = text.rfind('#');
  const auto bracket = text.rfind(']');
  if (hash == std::string_view::npos || bracket == std::string_view::npos || bracket < hash ||
      text[hash + 1] != '[' || bracket + 1 == text.size()) {
    return std::nullopt;
  }
  HandshakeAd settings;
  for (const auto line : ascii::items(text.substr(hash + 2, bracket - hash - 2), ";"))
    settings.add_line(line);
  std::string ciphers =
      settings.text(settings.has("CryptoMethodsList") ? "CryptoMethodsList" : "CryptoMethods");
  std::ranges::replace(ciphers, '.', ',');
  if (!list_has(ciphers, "AES")) return std::nullopt;
  return Session{std::string{text.substr(0, hash)}, session_key(text.substr(bracket + 1))};
}

}  // namespace parley::cedar
