#include "config/functions.hpp"

#include <fmt/printf.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <random>
#include <vector>

#include "classad/ascii.hpp"
#include "config/constant.hpp"
#include "config/reference.hpp"

namespace parley::config {
namespace {

struct Call {
  std::string_view name;
  std::string_view body;
  std::vector<std::string_view> arguments;
  const MacroLookup& look_up;
  Budget& budget;

  [[noreturn]] void refuse(std::string_view problem) const {
    throw Refusal{fmt::format("${}({:.200}): {}", name, body, problem)};
  }

  [[nodiscard]] std::string_view argument(std::size_t index) const {
    if (index >= arguments.size()) refuse("an argument is missing");
    return arguments[index];
  }

  /// The value of the macro that the argument names, or else the argument itself.
  [[nodiscard]] std::string operand(std::size_t index) const {
    return look_up(argument(index)).value_or(std::string{argument(index)});
  }

  [[nodiscard]] std::int64_t integer(std::size_t index) const {
    const std::string text = operand(index);
    const auto number = evaluate_constant(text, budget).integer;
    if (!number) refuse(fmt::format("'{:.200}' is not a number", text));
    return *number;
  }

  /// All that follows the first argument, commas included.
  [[nodiscard]] std::string_view format(std::string_view otherwise) const {
    if (arguments.size() < 2) return otherwise;
    return body.substr(body.find(',', arguments[0].size()) + 1);
  }
};

template <typename Value>
std::string formatted(const Call& call, std::string_view format, const Value& value) {
  // Widths are limited, because a huge one would let a short format use much memory.
  for (auto at = format.find('%'); at != kNowhere; at = format.find('%', at + 1)) {
    const std::string_view rest = format.substr(at + 1);
    const std::string_view sizes = rest.substr(0, rest.find_first_not_of("0123456789+-# .$*"));
    if (sizes.find_first_of("$*") != kNowhere) call.refuse("a format takes one value");
    for (const std::string_view digits : ascii::items(sizes, "+-# .")) {
      if (digits.size() > 5) call.refuse("the width is past the limit of 5 digits");
    }
  }
  try {
    return fmt::sprintf(format, value);
  } catch (const fmt::format_error&) {
    call.refuse(fmt::format("'{:.200}' is not a format for this value", format));
  }
}

std::string environment(const Call& call) {
  const Reference parts{.body = call.body};
  const char* value = std::getenv(std::string{parts.name()}.c_str());
  return std::string{value != nullptr ? value : parts.fallback().value_or("UNDEFINED")};
}

std::string as_integer(const Call& call) {
  return formatted(call, call.format("%d"), call.integer(0));
}

std::string as_real(const Call& call) {
  const std::string text = call.operand(0);
  const auto number = evaluate_constant(text, call.budget).real;
  if (!number) call.refuse(fmt::format("'{:.200}' is not a number", text));
  return formatted(call, call.format("%.16G"), *number);
}

std::string string(const Call& call) {
  const std::string text = call.operand(0);
  const Constant constant = evaluate_constant(text, call.budget);
  return formatted(call, call.format("%s"), constant.is_string ? constant.text : text);
}

std::string evaluated(const Call& call) {
  return evaluate_constant(call.look_up(call.body).value_or(std::string{call.body}), call.budget).text;
}

std::string substring(const Call& call) {
  const std::string text = call.look_up(call.argument(0)).value_or("");
  const auto size = static_cast<std::int64_t>(text.size());
  const std::int64_t at = call.integer(1);
  const std::int64_t start = std::clamp<std::int64_t>(at < 0 ? size + at : at, 0, size);
  const std::int64_t length = call.arguments.size() > 2 ? call.integer(2) : size;
  return text.substr(start, std::max<std::int64_t>(length < 0 ? size - start + length : length, 0));
}

/// The arguments from `first` on. A single argument may instead name a macro that holds the list.
std::vector<std::string> choices(const Call& call, std::size_t first) {
  const std::string list = call.operand(first);
  if (call.arguments.size() > first + 1)
    return {call.arguments.begin() + static_cast<std::ptrdiff_t>(first), call.arguments.end()};
  call.budget.spend(list.size() * Budget::kPerByteParsed);
  const auto items = split_arguments(list);
  if (items.empty()) call.refuse("the list is empty");
  return {items.begin(), items.end()};
}

std::string choice(const Call& call) {
  const std::int64_t index = call.integer(0);
  const auto items = choices(call, 1);
  if (index < 0 || index >= std::ssize(items)) call.refuse(fmt::format("the list has no item {}", index));
  return items[index];
}

std::uint64_t random_up_to(std::uint64_t most) {
  thread_local std::mt19937_64 generator{std::random_device{}()};
  return std::uniform_int_distribution<std::uint64_t>{0, most}(generator);
}

std::string random_choice(const Call& call) {
  const auto items = choices(call, 0);
  return items[random_up_to(items.size() - 1)];
}

std::string random_integer(const Call& call) {
  const std::int64_t low = call.integer(0);
  const std::int64_t high = call.integer(1);
  const std::int64_t step = call.arguments.size() > 2 ? call.integer(2) : 1;
  if (low > high || step < 1) call.refuse("the range is empty");
  // The arithmetic is unsigned, because high - low may not fit a signed integer.
  const auto start = static_cast<std::uint64_t>(low);
  const std::uint64_t steps = (static_cast<std::uint64_t>(high) - start) / step;
  return std::to_string(static_cast<std::int64_t>(start + random_up_to(steps) * step));
}

std::string_view unquoted(std::string_view text) {
  const bool quoted = text.size() > 1 && text.front() == text.back() && (text[0] == '"' || text[0] == '\'');
  return quoted ? text.substr(1, text.size() - 2) : text;
}

std::string_view last_folders(std::string_view folder, std::ptrdiff_t count) {
  std::size_t slash = folder.size() - 1;
  for (; count > 0 && !folder.empty(); --count) {
    slash = slash > 0 ? folder.rfind('/', slash - 1) : kNowhere;
    if (slash == kNowhere) return folder;
  }
  return folder.substr(slash + 1);
}

std::string path_parts(const Call& call, std::string_view letters) {
  const auto wants = [&](char letter) { return letters.find(letter) != kNowhere; };
  std::string path{unquoted(call.operand(0))};
  if (wants('u')) std::ranges::replace(path, '\\', '/');

  const std::string_view folder = std::string_view{path}.substr(0, path.rfind('/') + 1);
  const std::string_view file = std::string_view{path}.substr(folder.size());
  const std::string_view stem = file.rfind('.') == 0 ? file : file.substr(0, file.rfind('.'));
  const std::string_view extension = file.substr(stem.size());

  std::string result = letters.find_first_of("pdnx") == kNowhere ? path : "";
  if (wants('d')) {
    result = last_folders(folder, std::ranges::count(letters, 'd'));
  } else if (wants('p')) {
    result = folder;
  }
  const bool has_stem = wants('n') || (wants('x') && (wants('p') || wants('d')));
  if (wants('b') && !has_stem && result.ends_with('/')) result.pop_back();
  if (has_stem) result += stem;
  if (wants('x')) result += extension.substr(wants('b') && !has_stem && !extension.empty() ? 1 : 0);
  if (wants('w')) std::ranges::replace(result, '/', '\\');
  const std::string quote = wants('a') ? "'" : "\"";
  return wants('q') ? quote + result + quote : result;
}

std::string dirname(const Call& call) {
  return path_parts(call, "p");
}

std::string basename(const Call& call) {
  std::string file = path_parts(call, "nx");
  if (call.arguments.size() > 1 && file.ends_with(call.arguments[1]))
    file.resize(file.size() - call.arguments[1].size());
  return file;
}

const auto& functions() {
  static const std::map<std::string_view, std::string (*)(const Call&)> table{
      {"ENV", environment},
      {"INT", as_integer},
      {"REAL", as_real},
      {"STRING", string},
      {"EVAL", evaluated},
      {"SUBSTR", substring},
      {"CHOICE", choice},
      {"RANDOM_CHOICE", random_choice},
      {"RANDOM_INTEGER", random_integer},
      {"DIRNAME", dirname},
      {"BASENAME", basename},
  };
  return table;
}

}  // namespace

bool is_function(std::string_view name) {
  return functions().contains(name) ||
         (name.starts_with('F') && ascii::lower(name).find_first_not_of("fpdnxbqauw", 1) == kNowhere);
}

std::string call_function(std::string_view name, std::string_view body, const MacroLookup& look_up,
                          Budget& budget) {
  budget.spend(Budget::kPerStatement + body.size() * Budget::kPerByteKept);
  const Call call{name, body, split_arguments(body), look_up, budget};
  const auto found = functions().find(name);
  return found != functions().end() ? found->second(call) : path_parts(call, ascii::lower(name.substr(1)));
}

}  // namespace parley::config
