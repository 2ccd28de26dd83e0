#include "classad/user_maps.hpp"

#include "classad/byte_order_mark.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

namespace parley::classad {
namespace {

struct Field {
  std::string text{};
  bool is_pattern = false;
  std::string options{};
};

std::string_view take_word(std::string_view& line) {
  const std::string_view word = line.substr(0, line.find_first_of(ascii::kBlanks));
  line.remove_prefix(word.size());
  return word;
}

std::string take_quoted(std::string_view& line) {
  const char quote = line.front();
  std::string text;
  for (std::size_t at = 1; at < line.size(); ++at) {
    if (line[at] == quote) {
      line.remove_prefix(at + 1);
      return text;
    }
    if (line[at] == '\\' && at + 1 < line.size()) {
      ++at;
      if (line[at] != quote) text += '\\';
    }
    text += line[at];
  }
  throw InputError{{}, fmt::format("expected a closing {}", quote)};
}

Field take_field(std::string_view& line, bool may_be_pattern) {
  line = ascii::trim(line);
  if (line.empty()) throw InputError{{}, "expected three fields, as in: * key result"};
  if (line.front() == '"') return {take_quoted(line)};
  if (line.front() == '/' && may_be_pattern) return {take_quoted(line), true, std::string{take_word(line)}};
  return {std::string{take_word(line)}};
}

std::string with_groups(std::string_view text, const Pattern::Match& match) {
  std::string result;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char next = at + 1 < text.size() ? text[at + 1] : '\0';
    if (text[at] == '\\' && next >= '0' && next <= '9' && std::cmp_less(next - '0', match.groups())) {
      result += match.group(static_cast<std::size_t>(text[++at] - '0'));
    } else {
      result += text[at];
    }
  }
  return result;
}

}  // namespace

void UserMaps::add(std::string_view name, std::string_view map_text, const Place& start) {
  map_text = without_byte_order_mark(map_text);
  Methods methods;
  for (std::size_t number = 0; !map_text.empty(); ++number) {
    const std::size_t length = std::min(map_text.find('\n'), map_text.size() - 1) + 1;
    std::string_view line = ascii::trim(map_text.substr(0, length));
    map_text.remove_prefix(length);
    try {
      // Checked first, or a leading comment would hide the whole file.
      if (line.find('\r') != std::string_view::npos) {
        throw InputError{Diagnostic{.message = "lines end in a bare carriage return",
                                    .fix = "save the file with LF or CRLF"}};
      }
      if (line.empty() || line.front() == '#') continue;
      if (line.find('\0') != std::string_view::npos) throw InputError{{}, "a NUL byte; is this UTF-16?"};
      if (line.starts_with("@include")) throw InputError{{}, "@include is not supported"};
      Table& table = methods[take_field(line, false).text];
      Field key = take_field(line, true);
      Result result{number, take_field(line, false).text};
      if (key.is_pattern) {
        table.patterns.emplace_back(Pattern{key.text, key.options}, std::move(result));
      } else {
        table.exact.try_emplace(std::move(key.text), std::move(result));
      }
    } catch (const InputError& error) {
      throw InputError{Diagnostic{.place = {start.file, start.line == 0 ? 0 : start.line + number},
                                  .message = fmt::format("user map {}: {}", name, error.diagnostic().message),
                                  .fix = error.diagnostic().fix}};
    }
  }
  maps_.insert_or_assign(std::string{name}, std::move(methods));
}

UserMaps::Answer UserMaps::look_up(std::string_view name, std::string_view key) const {
  const std::size_t dot = name.find('.');
  const auto map = maps_.find(name.substr(0, dot));
  if (map == maps_.end()) return {};
  const auto table = map->second.find(dot == std::string_view::npos ? "*" : name.substr(dot + 1));
  return table == map->second.end() ? Answer{} : look_up(table->second, key);
}

UserMaps::Answer UserMaps::look_up(const Table& table, std::string_view key) {
  const auto exact = table.exact.find(key);
  Answer answer;
  if (exact != table.exact.end()) answer.text = exact->second.text;
  for (const auto& [pattern, result] : table.patterns) {
    if (answer.text && exact->second.line < result.line) break;
    const Pattern::Match match = pattern.search(key);
    answer.work += match.work + 1;
    if (match.gave_up || answer.work > Pattern::kMaxWork) return {.work = answer.work, .gave_up = true};
    if (match.found()) return {with_groups(result.text, match), answer.work};
  }
  return answer;
}

}  // namespace parley::classad
