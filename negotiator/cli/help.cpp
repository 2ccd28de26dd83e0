#include "negotiator/cli/help.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "config/spelling.hpp"

namespace parley::cli {
namespace {

using Row = std::pair<std::string, std::string_view>;

std::string two_columns(const std::vector<Row>& rows) {
  std::size_t width = 0;
  for (const Row& row : rows) width = std::max(width, row.first.size());
  std::string text;
  for (const auto& [term, meaning] : rows) text += fmt::format("  {:{}}  {}\n", term, width, meaning);
  return text;
}

}  // namespace

std::vector<Option> options_with_help(const Command& command) {
  std::vector<Option> options = command.options;
  options.push_back({"help", "", "Show this help"});
  return options;
}

std::string overview(std::span<const Command> commands) {
  std::vector<Row> rows;
  for (const Command& command : commands) rows.emplace_back(command.name, command.summary);
  return fmt::format(
      "Usage: parley COMMAND [OPTION]...\n"
      "       parley --version\n\n"
      "A negotiator for HTCondor pools.\n\n"
      "Commands:\n{}\n"
      "'parley COMMAND --help' lists a command's options.\n",
      two_columns(rows));
}

std::string help(const Command& command) {
  const auto after_blank = [](std::string_view text) { return text.empty() ? "" : fmt::format(" {}", text); };
  std::vector<Row> rows;
  for (const Option& option : options_with_help(command)) {
    rows.emplace_back(fmt::format("--{}{}", option.name, after_blank(option.values)), option.help);
  }
  return fmt::format("Usage: parley {} [OPTION]...{}\n\n{}\n\nOptions, with one dash or two:\n{}",
                     command.name, after_blank(command.operands), command.summary, two_columns(rows));
}

std::optional<std::string_view> nearest_word(std::string_view typed,
                                             std::span<const std::string_view> words) {
  const auto begun =
      std::ranges::find_if(words, [typed](std::string_view word) { return word.starts_with(typed); });
  if (typed.size() > 1 && begun != words.end()) return *begun;
  return config::nearest_word(typed, words, std::min<std::size_t>(2, typed.size() / 2));
}

}  // namespace parley::cli
