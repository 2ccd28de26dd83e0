#include "negotiator/cedar/security/release.hpp"

#include "negotiator/cedar/net/text.hpp"

namespace parley::cedar {

Release Release::parse(std::string_view text) {
  const auto words = ascii::items(text.starts_with('$') ? cut(text, ' ').second : text, " .");
  if (words.size() < 3) return {};
  const auto number = [&](std::size_t at) { return to_number<int>(words[at]).value_or(0); };
  return {number(0), number(1), number(2)};
}

}  // namespace parley::cedar
