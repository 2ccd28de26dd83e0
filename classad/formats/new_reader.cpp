#include "classad/formats/new_reader.hpp"

#include <algorithm>
#include <vector>

#include "classad/grammar.hpp"

namespace parley::classad {
namespace {

/// The text up to the first of `stops` that is outside all brackets, quotes and comments.
std::string_view text_before(std::string_view stops, std::string_view text) {
  std::size_t depth = 0;
  char quote = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (quote != 0) {
      if (c == '\\') ++i;
      if (c == quote) quote = 0;
    } else if (depth == 0 && stops.find(c) != std::string_view::npos) {
      return text.substr(0, i);
    } else if (c == '"' || c == '\'') {
      quote = c;
    } else if (c == '/') {
      i += std::max<std::size_t>(match_blanks(text.substr(i)), 1) - 1;
    } else if (c == '(' || c == '[' || c == '{') {
      ++depth;
    } else if ((c == ')' || c == ']' || c == '}') && depth > 0) {
      --depth;
    }
  }
  return text;
}

/// The grammar gives up on a whole ad at a limit. This finds the attributes without it, to parse each alone.
const Record& take_by_attribute(Document& document, std::string_view& rest) {
  const auto take = [&](std::string_view stops) -> const Expr& {
    const std::string_view text = text_before(stops, rest);
    rest.remove_prefix(text.size());
    if (rest.empty()) document.fail(text.data(), "the ad lacks its closing ']'");
    return document.pool().parse(text, Syntax::new_strings, document.place_of(text.data()));
  };
  std::vector<std::string_view> names;
  std::vector<const Expr*> definitions;
  while (!rest.starts_with(']')) {
    rest.remove_prefix(1 + match_blanks(rest.substr(1)));
    if (rest.starts_with(';') || rest.starts_with(']')) continue;
    const char* start = rest.data();
    const auto* name = take("=;]").as<Reference>();
    if (name == nullptr || name->base != nullptr || name->absolute || !rest.starts_with('='))
      document.fail(start, "expected an attribute's name and '='");
    rest.remove_prefix(1);
    names.push_back(name->name.spelling());
    definitions.push_back(&document.attribute(names.back(), [&] { return &take(";]"); }));
  }
  rest.remove_prefix(1);
  return document.ad(names, definitions);
}

}  // namespace

const Record& take_new_ad(Document& document, std::string_view& rest) {
  try {
    return document.pool().take_ad(rest, document.place_of(rest.data()));
  } catch (const LimitError&) {
    if (!document.excuses_limits()) throw;
  }
  return take_by_attribute(document, rest);
}

}  // namespace parley::classad
