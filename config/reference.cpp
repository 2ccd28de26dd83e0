#include "config/reference.hpp"

#include <fmt/core.h>

#include "classad/ascii.hpp"
#include "config/functions.hpp"

namespace parley::config {
namespace {

bool is_letter(char c) {
  return ascii::lower(c) != ascii::upper(c);
}

bool fits_name(char c) {
  return is_letter(c) || (c >= '0' && c <= '9') || c == '_' || c == '.' || c == '/';
}

bool fits_fallback(char c) {
  return fits_name(c) || std::string_view{" $,:\\"}.find(c) != kNowhere;
}

bool fits_arguments(char /*c*/) {
  return true;
}

std::size_t skip(std::string_view text, std::size_t at, bool (*fits)(char)) {
  while (at < text.size() && fits(text[at])) ++at;
  return at;
}

/// Skips to the first unmatched ')', or to the first character outside parentheses that `fits` rejects.
std::size_t skip_balanced(std::string_view text, std::size_t at, bool (*fits)(char)) {
  for (std::size_t depth = 0; at < text.size(); ++at) {
    if (text[at] == '(') {
      if (++depth > kMaxReferenceDepth) {
        throw Refusal{
            fmt::format("parentheses in a reference nest past the limit of {}", kMaxReferenceDepth)};
      }
    } else if (text[at] == ')' ? depth-- == 0 : depth == 0 && !fits(text[at])) {
      break;
    }
  }
  return at;
}

std::optional<Reference> reference_at(std::string_view text, std::size_t dollar, Budget& budget) {
  const std::size_t open = skip(text, dollar + 1, [](char c) { return is_letter(c) || c == '_'; });
  if (!text.substr(open).starts_with('(')) return std::nullopt;
  const std::string_view function = text.substr(dollar + 1, open - dollar - 1);
  std::size_t close = open + 1;
  if (function.empty() || function == "ENV") {
    close = skip(text, close, fits_name);
    if (text.substr(close).starts_with(':')) close = skip_balanced(text, close, fits_fallback);
  } else if (is_function(function)) {
    close = skip_balanced(text, close, fits_arguments);
  } else {
    return std::nullopt;
  }
  budget.spend((close - dollar) * Budget::kPerByteScanned);
  if (!text.substr(close).starts_with(')')) return std::nullopt;
  return Reference{dollar, close + 1, function, text.substr(open + 1, close - open - 1)};
}

}  // namespace

std::optional<std::string_view> Reference::fallback() const {
  const auto colon = body.find(':');
  return colon == kNowhere ? std::nullopt : std::optional{body.substr(colon + 1)};
}

std::optional<Reference> next_reference(std::string_view text, std::size_t from, Budget& budget) {
  for (auto dollar = text.find('$', from); dollar != kNowhere; dollar = text.find('$', dollar + 1)) {
    budget.spend(Budget::kPerStep);
    if (text.substr(dollar).starts_with("$$")) {
      ++dollar;  // $$(...) is expanded only when a job is matched.
    } else if (auto reference = reference_at(text, dollar, budget)) {
      budget.spend(Budget::kPerReference);
      return reference;
    }
  }
  return std::nullopt;
}

void grow(std::string& value, std::string_view more, Budget& budget) {
  if (value.size() + more.size() > kMaxValueSize) {
    throw Refusal{fmt::format("the value grows past the limit of {} MiB", kMaxValueSize / kMebibyte)};
  }
  budget.spend(more.size());
  value += more;
}

std::vector<std::string_view> split_arguments(std::string_view text) {
  std::vector<std::string_view> pieces;
  if (ascii::trim(text).empty()) return pieces;
  std::size_t start = 0;
  int depth = 0;
  bool quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"') quoted = !quoted;
    if (quoted) continue;
    if (c == '(' || c == '{' || c == '[') ++depth;
    if (c == ')' || c == '}' || c == ']') --depth;
    if (c == ',' && depth == 0) {
      pieces.push_back(ascii::trim(text.substr(start, at - start)));
      start = at + 1;
    }
  }
  pieces.push_back(ascii::trim(text.substr(start)));
  return pieces;
}

}  // namespace parley::config
