#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <exception>
#include <iostream>
#include <new>

#include "negotiator/cli/command.hpp"
#include "negotiator/cli/commands/commands.hpp"
#include "negotiator/cli/help.hpp"
#include "negotiator/process/printable.hpp"

namespace parley::cli {
namespace {

constexpr int kFailure = 1;
constexpr int kBadUsage = 2;

bool is_word_or_option(std::string_view word, std::string_view name) {
  return word == name || word == fmt::format("-{}", name) || word == fmt::format("--{}", name);
}

Command find_command(std::string_view name) {
  std::vector<std::string_view> names;
  for (Command& command : commands()) {
    if (command.name == name) return std::move(command);
    names.push_back(command.name);
  }
  const auto nearest = nearest_word(name, names);
  throw UsageError{fmt::format("unknown command '{}'{}", name,
                               nearest ? fmt::format("; did you mean '{}'?", *nearest) : "")};
}

int report_usage(const UsageError& error, std::string_view invocation) {
  std::cerr << "parley: " << printable(error.what(), "\n\t") << "\nTry '" << invocation << " --help'.\n";
  return kBadUsage;
}

int run_command(const Command& command, std::span<char* const> words) try {
  const Arguments arguments = parse_arguments(command, words);
  if (!arguments.has("help")) return command.run(arguments);
  fmt::print("{}", help(command));
  return 0;
} catch (const UsageError& error) {
  return report_usage(error, fmt::format("parley {}", command.name));
}

int run(std::span<char* const> words) try {
  if (words.empty()) {
    std::cerr << overview(commands());
    return kBadUsage;
  }
  if (is_word_or_option(words[0], "version")) {
    fmt::print("parley {}\n", PARLEY_VERSION);
    return 0;
  }
  if (is_word_or_option(words[0], "help") || is_word_or_option(words[0], "h")) {
    fmt::print("{}", words.size() > 1 ? help(find_command(words[1])) : overview(commands()));
    return 0;
  }
  return run_command(find_command(words[0]), words.subspan(1));
} catch (const UsageError& error) {
  return report_usage(error, "parley");
}

/// Checks that all output was written, so that a full disk is not mistaken for a short result.
bool flush_output() {
  if (std::cout.flush() && std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return true;
  const char* const cause = std::strerror(errno);
  std::cerr << "parley: cannot write to standard output: " << cause << '\n';
  return false;
}

}  // namespace
}  // namespace parley::cli

int main(int argc, char** argv) {
  using namespace parley::cli;
  int status = kFailure;
  try {
    status = run({argv + std::min(argc, 1), argv + argc});
  } catch (const std::bad_alloc&) {
    std::cerr << "parley: out of memory\n";
  } catch (const std::exception& error) {
    // A failed write is left to flush_output(), whose message is clearer.
    if (std::ferror(stdout) == 0) std::cerr << "parley: " << parley::printable(error.what(), "\n\t") << '\n';
  }
  return flush_output() ? status : kFailure;
}
