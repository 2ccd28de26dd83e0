#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "classad/ascii.hpp"

namespace parley::cedar {

class Channel;

/// An ad of the handshake. It holds only literals, so a stranger's text is never evaluated.
class Attributes {
 public:
  /// From a message that has been gathered.
  [[nodiscard]] static Attributes get(Channel& channel);
  void put(Channel& channel) const;

  void add_line(std::string_view line);
  Attributes& set_text(std::string_view name, std::string_view text);
  Attributes& set_integer(std::string_view name, std::int64_t number);
  Attributes& set_boolean(std::string_view name, bool truth);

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

/// As a string literal in the old syntax.
[[nodiscard]] std::string string_literal(std::string_view text);

}  // namespace parley::cedar
