#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "classad/ascii.hpp"

namespace parley::cedar {

class Channel;

/// An ad of the handshake. It holds only literals, so an unauthenticated peer's text is never evaluated.
class HandshakeAd {
 public:
  /// The channel must have gathered the whole message.
  [[nodiscard]] static HandshakeAd get(Channel& channel);
  void put(Channel& channel) const;

  void add_line(std::string_view line);
  HandshakeAd& set_text(std::string_view name, std::string_view text);
  HandshakeAd& set_integer(std::string_view name, std::int64_t number);
  HandshakeAd& set_boolean(std::string_view name, bool truth);

  [[nodiscard]] bool has(std::string_view name) const { return literals_.contains(name); }
  /// A string's contents, or another literal as written. Empty if absent.
  [[nodiscard]] std::string text(std::string_view name) const;
  [[nodiscard]] std::optional<std::int64_t> integer(std::string_view name) const;
  [[nodiscard]] bool is(std::string_view name, std::string_view word) const {
    return ascii::iequals(text(name), word);
  }

 private:
  std::map<std::string, std::string, ascii::ILess> literals_;
};

}  // namespace parley::cedar
