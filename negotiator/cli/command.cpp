#include "negotiator/cli/command.hpp"

#include <fmt/core.h>
#include <getopt.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <ctime>

#include "negotiator/cli/help.hpp"
#include "negotiator/process/printable.hpp"

namespace parley::cli {
namespace {

std::size_t value_count(const Option& option) {
  return option.values.empty() ? 0 : 1 + static_cast<std::size_t>(std::ranges::count(option.values, ' '));
}

/// "set" for "--set=A=1".
std::string_view name_in(std::string_view word) {
  word.remove_prefix(word.starts_with("--") ? 2 : 1);
  return word.substr(0, word.find('='));
}

/// One pass of getopt_long_only over a command's words.
class Parser {
 public:
  Parser(const Command& command, std::span<char* const> words)
      : command_{command}, options_{options_with_help(command)}, argv_{nullptr} {
    argv_.insert(argv_.end(), words.begin(), words.end());
    for (const Option& known : options_) names_.emplace_back(known.name);
    for (std::size_t i = 0; i < options_.size(); ++i) {
      // Distinct codes make getopt refuse an abbreviation that fits two options.
      table_.push_back({names_[i].c_str(), options_[i].values.empty() ? no_argument : required_argument,
                        nullptr, kFirstCode + static_cast<int>(i)});
    }
    table_.emplace_back();
  }

  Arguments parse() && {
    optind = 1;
    bool options_ended = false;
    while (optind < argc()) {
      const std::string_view word = argv_[optind];
      if (options_ended || is_operand(word)) {
        arguments_.operands.emplace_back(argv_[optind++]);
      } else if (word == "--") {
        options_ended = true;
        ++optind;
      } else {
        take_option(word);
      }
    }
    return std::move(arguments_);
  }

 private:
  static constexpr int kFirstCode = 256;  // Above every character that getopt returns.

  int argc() const { return static_cast<int>(argv_.size()); }

  bool is_operand(std::string_view word) const {
    if (word.size() < 2 || word[0] != '-') return true;
    if (word == "--") return false;
    const std::string_view name = name_in(word);
    const auto in_name = [](unsigned char c) { return std::isalnum(c) != 0 || c == '-' || c == '_'; };
    if (name.empty() || std::isalpha(static_cast<unsigned char>(name[0])) == 0) return true;
    if (!std::ranges::all_of(name, in_name)) return true;
    // "-Memory" is an expression.
    const bool takes_expressions = command_.operands.find("EXPR") != std::string_view::npos;
    return takes_expressions && word[1] != '-' && word != "-h" && std::ranges::count(names_, name) == 0;
  }

  void take_option(std::string_view word) {
    optopt = 0;
    const int code = getopt_long_only(argc(), argv_.data(), "+:", table_.data(), nullptr);
    const int index = (code < kFirstCode ? optopt : code) - kFirstCode;
    if (index < 0) {
      const std::vector<std::string_view> names{names_.begin(), names_.end()};
      const auto nearest = nearest_word(name_in(word), names);
      throw UsageError{fmt::format("unknown or ambiguous option '{}'{}", word,
                                   nearest ? fmt::format("; did you mean --{}?", *nearest) : "")};
    }
    const Option& known = options_[index];
    if (code == '?') throw UsageError{fmt::format("--{} takes no value", known.name)};
    const std::size_t count = value_count(known);
    if (code == ':' || optind + count > argv_.size() + 1) {
      throw UsageError{fmt::format("--{} needs {}", known.name, known.values)};
    }
    auto& values = arguments_.options[names_[index]];
    for (std::size_t i = 0; i < count; ++i) values.emplace_back(i == 0 ? optarg : argv_[optind++]);
  }

  const Command& command_;
  std::vector<Option> options_;
  std::vector<char*> argv_;
  std::vector<std::string> names_;
  std::vector<option> table_;
  Arguments arguments_;
};

}  // namespace

bool Arguments::has(std::string_view option) const {
  return options.contains(option);
}

std::optional<std::string> Arguments::value(std::string_view option) const {
  const auto found = options.find(option);
  if (found == options.end() || found->second.empty()) return std::nullopt;
  return found->second.back();
}

std::vector<std::string> Arguments::values(std::string_view option) const {
  const auto found = options.find(option);
  return found == options.end() ? std::vector<std::string>{} : found->second;
}

std::string Arguments::required(std::string_view option) const {
  if (auto given = value(option)) return *std::move(given);
  throw UsageError{fmt::format("--{} is required", option)};
}

std::int64_t Arguments::now() const {
  const auto given = value("now");
  if (!given) return std::time(nullptr);
  std::int64_t seconds = 0;
  const char* const last = given->data() + given->size();
  const auto [end, error] = std::from_chars(given->data(), last, seconds);
  if (error != std::errc{} || end != last || seconds < 0) {
    throw UsageError{fmt::format("--now needs a whole number of seconds since 1970, not '{}'", *given)};
  }
  return seconds;
}

Arguments parse_arguments(const Command& command, std::span<char* const> words) {
  Arguments arguments = Parser{command, words}.parse();
  if (command.operands.empty() && !arguments.operands.empty() && !arguments.has("help")) {
    throw UsageError{fmt::format("unexpected argument '{}'", arguments.operands.front())};
  }
  return arguments;
}

void warn(std::string_view message) {
  fmt::print(stderr, "parley: warning: {}\n", printable(message));
}

}  // namespace parley::cli
