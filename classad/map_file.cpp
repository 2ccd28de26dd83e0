#include "classad/map_file.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "classad/byte_order_mark.hpp"
#include "classad/diagnostic.hpp"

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
      if (line[at] != quote && line[at] != '\\') text += '\\';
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

bool refers_past(std::size_t groups, std::string_view text) {
  for (std::size_t group = groups + 1; group <= 9; ++group) {
    if (text.find(fmt::format("\\{}", group)) != std::string_view::npos) return true;
  }
  return false;
}

}  // namespace

std::vector<std::string_view> MapFile::lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  for (text = without_byte_order_mark(text); !text.empty();) {
    const std::size_t length = std::min(text.find('\n'), text.size() - 1) + 1;
    lines.push_back(ascii::trim(text.substr(0, length)));
    text.remove_prefix(length);
  }
  return lines;
}

std::optional<std::string> MapFile::included_by(std::string_view line) {
  if (take_word(line) != "@include") return std::nullopt;
  if (line.empty()) throw InputError{{}, "expected a path after @include"};
  return take_field(line, false).text;
}

std::optional<MapFile::Rule> MapFile::add_line(std::string_view line, Keys keys) {
  // Checked first, or a leading comment would hide the whole file.
  if (line.find('\r') != std::string_view::npos) {
    throw InputError{
        Diagnostic{.message = "lines end in a bare carriage return", .fix = "save the file with LF or CRLF"}};
  }
  if (line.empty() || line.front() == '#') return std::nullopt;
  if (line.find('\0') != std::string_view::npos) throw InputError{{}, "a NUL byte; is this UTF-16?"};
  Rule rule{.method = take_field(line, false).text};
  Table& table = methods_[rule.method];
  Field key = take_field(line, keys == Keys::literal);
  Result result{lines_++, take_field(line, false).text};
  if (line = ascii::trim(line); !line.starts_with('#')) rule.surplus = line;
  if (key.is_pattern || keys == Keys::patterns) {
    const bool is_ungreedy = key.options.find('U') != std::string::npos;
    Pattern pattern{is_ungreedy ? "(?U)" + key.text : key.text, key.options};
    rule.lacks_group = refers_past(pattern.groups(), result.text);
    table.patterns.emplace_back(std::move(pattern), std::move(result));
  } else {
    rule.lacks_group = refers_past(0, result.text);
    table.exact.try_emplace(std::move(key.text), std::move(result));
  }
  return rule;
}

MapFile::Answer MapFile::look_up(std::string_view method, std::string_view key) const {
  const auto found = methods_.find(method);
  if (found == methods_.end()) return {};
  const Table& table = found->second;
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
