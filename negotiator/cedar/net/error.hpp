#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace parley::cedar {

/// A peer is away, slow, refuses us or breaks the protocol. what() names it and the cause, and no secret.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A peer's text, made fit for a line of a log.
[[nodiscard]] inline std::string printable(std::string_view text, std::size_t most = 200) {
  std::string result{text.substr(0, most)};
  for (char& c : result) c = c >= ' ' && c <= '~' ? c : '?';
  return result;
}

}  // namespace parley::cedar
