#include "negotiator/check/master_view.hpp"

#include <fmt/core.h>

#include "negotiator/settings/command_line.hpp"

namespace parley::check {
namespace {

constexpr std::string_view kBlanks = " \t\r\n";

/// Takes a quoted piece off the front of `text`. Within it, a doubled quote stands for one.
std::optional<std::string> take_quoted(std::string_view& text) {
  const char quote = text.front();
  std::string inside;
  while (true) {
    const auto close = text.find(quote, 1);
    if (close == std::string_view::npos) return std::nullopt;
    inside += text.substr(1, close - 1);
    text.remove_prefix(close + 1);
    if (!text.starts_with(quote)) return inside;
    inside += quote;
  }
}

/// Splits at the blanks outside single quotes.
std::optional<std::vector<std::string>> split_quoted(std::string_view text) {
  std::vector<std::string> words;
  for (bool is_in_word = false; !text.empty();) {
    const bool is_blank = kBlanks.find(text.front()) != std::string_view::npos;
    if (!is_blank && !is_in_word) words.emplace_back();
    is_in_word = !is_blank;
    if (text.starts_with('\'')) {
      const auto piece = take_quoted(text);
      if (!piece) return std::nullopt;
      words.back() += *piece;
    } else {
      if (is_in_word) words.back() += text.front();
      text.remove_prefix(1);
    }
  }
  return words;
}

}  // namespace

std::string text_for(std::string_view daemon, const config::Configuration& knobs, std::string_view name) {
  auto text = knobs.text(fmt::format("{}.{}", daemon, name));
  if (!text) text = knobs.text(name);
  return std::string{ascii::trim(text.value_or(""))};
}

std::optional<std::vector<std::string>> split_daemon_arguments(std::string_view text) {
  // Single quotes have a meaning only if the whole value is in double quotes.
  if (text.starts_with('"')) {
    const auto inside = take_quoted(text);
    return inside && text.empty() ? split_quoted(*inside) : std::nullopt;
  }
  const auto words = ascii::items(text, kBlanks);
  return std::vector<std::string>{words.begin(), words.end()};
}

std::string local_name_from_master(const config::Configuration& knobs) try {
  const auto words = split_daemon_arguments(text_for("MASTER", knobs, "NEGOTIATOR_ARGS"));
  return words ? settings::read_command_line(*words).configuration.local_name : "";
} catch (const InputError&) {
  return {};  // The master reports a fault in its own macros.
}

}  // namespace parley::check
