#include "config/reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "classad/byte_order_mark.hpp"
#include "config/conditions.hpp"
#include "config/expander.hpp"
#include "config/knobs.hpp"
#include "config/source.hpp"
#include "config/templates.hpp"

namespace parley::config {
namespace {

/// `head operation tail`, where the operation is "=", ":", "@=", one that appends or, if the line has none,
/// empty.
struct Statement {
  std::string_view head;
  std::string_view operation{};
  std::string_view tail{};
};

/// Those that begin with a plus append, with what follows the plus as the separator.
constexpr std::string_view kLongOperations[] = {
    "@=", "+=", "+,=", "+;=", "+|=", "+&=", "+*=", "+,,=", "+;;=", "+||=", "+&&=", "+**="};

Statement split_statement(std::string_view line) {
  const auto at = line.find_first_of("=:");
  if (at == kNowhere) return {line};
  std::size_t start = at;
  for (const std::string_view operation : kLongOperations) {
    if (line.substr(0, at + 1).ends_with(operation)) start = at + 1 - operation.size();
  }
  std::string_view tail = line.substr(at + 1);
  // Trailing blanks are kept: a line has them only if they stood before a backslash.
  tail.remove_prefix(std::min(tail.find_first_not_of(ascii::kBlanks), tail.size()));
  return {ascii::trim(line.substr(0, start)), line.substr(start, at + 1 - start), tail};
}

/// The knob with which a malformed statement begins, or an empty string.
std::string leading_knob(std::string_view statement) {
  const std::string_view word = statement.substr(0, statement.find_first_of(ascii::kBlanks));
  return find_knob(word) != nullptr ? std::string{word} : "";
}

void check_name(std::string_view name, const Place& place) {
  if (name.empty()) throw InputError{place, "the name is missing"};
  const auto bad = name.find_first_not_of(kNameCharacters);
  if (bad == kNowhere) return;
  const bool visible = name[bad] >= ' ' && name[bad] <= '~';
  const std::string character = visible
                                    ? fmt::format("'{}'", name[bad])
                                    : fmt::format("the byte 0x{:02X}", static_cast<unsigned char>(name[bad]));
  throw InputError{
      Diagnostic{place,
                 fmt::format("'{:.200}' is not a name: it may hold letters, digits, '_' and '.', but not {}",
                             name, character),
                 leading_knob(name)}};
}

void check_encoding(std::string_view text, const std::string& name) {
  const auto refuse_at = [&](std::size_t at, const char* message, const char* fix) {
    const std::string_view before = text.substr(0, at);
    const auto line = static_cast<std::size_t>(std::ranges::count(before, '\n')) + 1;
    const std::size_t column = at - (before.rfind('\n') + 1) + 1;
    throw InputError{Diagnostic{.place = {name, line, column}, .message = message, .fix = fix}};
  };
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
    refuse_at(0, "the file is in UTF-16", "save it as UTF-8");
  if (const auto at = text.find('\0'); at != kNowhere)
    refuse_at(at, "a NUL byte: the file is binary or in UTF-16", "save it as UTF-8");
  for (auto at = text.find('\r'); at != kNowhere; at = text.find('\r', at)) {
    const auto next = text.find_first_not_of(" \t\r", at);
    if (next != kNowhere && text[next] != '\n')
      refuse_at(at, "a line ends in CR alone", "save the file with LF or CRLF line ends");
    at = next;
  }
}

struct StrayText {
  std::string_view description;
  std::string_view fix{};
  Fault fault = Fault::other;
};

/// Finds the first text outside quotes that is probably in the value by mistake.
std::optional<StrayText> find_stray_text(std::string_view value) {
  bool quoted = false;
  for (std::size_t at = 0; at < value.size(); ++at) {
    const std::string_view rest = value.substr(at);
    if (rest.starts_with('"')) quoted = !quoted;
    if (quoted) continue;
    if (rest.starts_with(" #") || rest.starts_with("\t#"))
      return StrayText{"a '#' and what follows it", "a comment needs a line of its own",
                       Fault::comment_in_value};
    if (rest.starts_with("\xC2\xA0")) return StrayText{"a no-break space, which is not a blank"};
    if (rest.starts_with("\xE2\x80")) return StrayText{"a typographic dash, quote or space"};
  }
  return std::nullopt;
}

std::string multi_line_value(Lines& lines, std::string_view tag) {
  const std::string end = '@' + std::string{tag};
  std::string value;
  while (const auto line = lines.next()) {
    if (line->text == end) return value;
    value += (value.empty() ? "" : "\n") + line->text;
  }
  throw Refusal{fmt::format("this value is never ended by '{:.200}'", end)};
}

}  // namespace

std::string value_of(std::string_view name, const MacroTable& macros, Budget& budget) {
  try {
    return Expander{macros, budget}.value(name);
  } catch (const Refusal& refusal) {
    throw InputError{
        Diagnostic{macros.place_of(name), fmt::format("{}: {}", name, refusal.what()), std::string{name}}};
  }
}

void Reader::read_text(std::string_view text, const std::string& name) {
  check_encoding(text, name);
  if (text.starts_with(classad::kByteOrderMark)) {
    text.remove_prefix(classad::kByteOrderMark.size());
    contents_.extensions.push_back({.place = {name, 1, 1},
                                    .message = "HTCondor refuses a file that begins with a byte-order mark",
                                    .fix = "save it without one"});
  }
  read_lines(text, {name});
}

void Reader::read_source(std::string_view source, const Place& named_at, bool required) {
  const bool is_command = source.ends_with('|');
  std::string text;
  try {
    if (depth_ > kMaxIncludeDepth) {
      throw Refusal{
          fmt::format("includes nest past the limit of {}; does a file include itself?", kMaxIncludeDepth)};
    }
    budget_.spend(is_command ? Budget::kPerCommand : Budget::kPerFile);
    text = is_command ? run(ascii::trim(source.substr(0, source.size() - 1)), named_at) : read_file(source);
    budget_.spend(text.size() * Budget::kPerByteKept);
  } catch (const Missing& missing) {
    if (required) throw InputError{named_at, missing.what()};
  } catch (const Refusal& refusal) {
    throw InputError{named_at, refusal.what()};
  }
  ++depth_;
  read_text(text, std::string{source});
  --depth_;
}

void Reader::assign(std::string_view name, std::string_view value, const Place& place) {
  try {
    contents_.macros.assign(name, value, place, budget_);
  } catch (const Refusal& refusal) {
    throw InputError{Diagnostic{place, fmt::format("{}: {}", name, refusal.what()), std::string{name}}};
  }
}

std::string Reader::value(std::string_view name) {
  return value_of(name, contents_.macros, budget_);
}

std::optional<Release> Reader::find_release() try {
  return installed_release([this](std::string_view name) {
    Budget budget;
    return value_of(name, contents_.macros, budget);
  });
} catch (const InputError&) {
  return std::nullopt;  // Whoever needs such a path refuses it.
}

Release Reader::release() {
  if (!contents_.release) {
    contents_.release = given_release_ ? *given_release_ : find_release().value_or(kAssumedRelease);
    contents_.macros.provide("CONDOR_VERSION", release_text(*contents_.release));
  }
  return *contents_.release;
}

void Reader::append(std::string_view name, std::string_view operation, std::string_view value,
                    const Place& place) {
  if (constexpr Release kSince{25, 11, 0}; release() < kSince && contents_.extensions.size() < kMaxWarnings) {
    contents_.extensions.push_back(
        {place, fmt::format("'{}' does not append in HTCondor before {}", operation, release_text(kSince)),
         std::string{name}, fmt::format("use '=', and begin the value with $({})", name)});
  }
  if (contents_.macros.raw(name).empty()) {
    assign(name, value, place);
    return;
  }
  const std::string_view mark = operation.substr(1, operation.size() - 2);
  const std::string separator =
      mark.size() == 2 ? fmt::format(" {} ", mark) : std::string{mark.empty() ? " " : mark};
  assign(name, fmt::format("$({}){}{}", name, separator, value), place);
}

/// If `origin` has a line number, `text` is a template and `origin` is its `use` statement. All of the
/// template's lines are then reported there.
void Reader::read_lines(std::string_view text, const Place& origin) {
  Lines lines{text};
  Conditions conditions{contents_.macros, budget_, [this](const Place& place) {
                          if (!contents_.first_test_of_release) contents_.first_test_of_release = place;
                          return release();
                        }};
  while (const auto line = lines.next()) {
    const std::string_view whole = line->text;
    const auto place_at = [&](std::size_t offset) {
      return origin.line != 0 ? origin : Place{origin.file, line->number, line->indent + offset + 1};
    };
    const Place place = place_at(0);
    try {
      budget_.spend(Budget::kPerStatement);
      const std::string_view word = whole.substr(0, whole.find_first_of(ascii::kBlanks));
      if (ascii::iequals(word, "else") && ascii::istarts_with(ascii::trim(whole.substr(word.size())), "if")) {
        warn({.place = place,
              .message = "as in HTCondor, 'else if' is a plain 'else' and its condition is not read",
              .fix = "write 'elif'"});
      }
      // The macro may be expanded before the load has ended.
      if (!contents_.release && ascii::upper(whole).find("CONDOR_VERSION") != kNowhere) release();
      if (conditions.follow(word, whole.substr(word.size()), place)) continue;
      const auto [head, operation, tail] = split_statement(whole);
      const std::string value = operation == "@=" ? multi_line_value(lines, tail) : std::string{tail};
      if (!conditions.active() || (operation.empty() && whole.starts_with('['))) continue;
      if (line->stray_comment != 0) {
        warn({.place = {origin.file, line->stray_comment, 1},
              .message =
                  "this comment ends the continued line and, as in HTCondor, leaves its last character in it",
              .fix = "end the comment with a backslash"});
      }
      if (operation.empty()) {
        throw InputError{Diagnostic{place, fmt::format("expected 'NAME = value', not '{:.200}'", whole),
                                    leading_knob(whole)}};
      }
      if (operation == ":") {
        run_directive(head, value, place);
      } else {
        check_name(head, place);
        const std::size_t start = whole.size() - tail.size();
        if (const auto stray = find_stray_text(tail)) {
          warn({place_at(start), fmt::format("the value of {} holds {}", head, stray->description),
                std::string{head}, std::string{stray->fix}, stray->fault});
        }
        if (operation.starts_with('+')) {
          append(head, operation, value, place_at(start));
        } else {
          assign(head, value, place_at(start));
        }
      }
    } catch (const Refusal& refusal) {
      throw InputError{place, refusal.what()};
    }
  }
  conditions.finish();
}

void Reader::run_directive(std::string_view words, std::string_view operand, const Place& place) {
  const auto parts = ascii::items(words, ascii::kBlanks);
  const std::string keyword = parts.empty() ? "" : ascii::lower(parts.front());
  if (keyword == "include" || keyword == "@include") {
    include({parts.begin() + 1, parts.end()}, operand, place);
  } else if (keyword == "use") {
    if (parts.size() != 2) throw Refusal{"expected 'use CATEGORY : Template'"};
    use(parts[1], operand, place);
  } else if (keyword == "error") {
    throw Refusal{expand(operand)};
  } else if (keyword == "warning") {
    warn({place, expand(operand)});
  } else {
    check_name(words, place);
    warn({place, fmt::format("{} is assigned with ':', which is obsolete", words), std::string{words},
          "write '='"});
    assign(words, operand, place);
  }
}

void Reader::include(const std::vector<std::string_view>& options, std::string_view operand,
                     const Place& place) {
  std::string source{ascii::trim(expand(operand))};
  bool required = true;
  for (auto option = options.begin(); option != options.end(); ++option) {
    const std::string word = ascii::lower(*option);
    if (word == "ifexist" || word == "ifexists") {
      required = false;
    } else if (word == "command" || word == "output") {
      if (!source.ends_with('|')) source += " |";
    } else if (word == "into" && option + 2 == options.end()) {
      if (std::string cache = expand(*++option); !is_missing(cache)) source = std::move(cache);
    } else {
      throw Refusal{"expected 'include [ifexist] [command [into FILE]] : ...'"};
    }
  }
  read_source(source, place, required);
}

void Reader::use(std::string_view category, std::string_view templates, const Place& place) {
  const LazyRelease lazy_release = [this] { return release(); };
  for (const std::string_view item : split_arguments(templates)) {
    const auto open = item.find('(');
    if (open != kNowhere && !item.ends_with(')'))
      throw Refusal{"expected ')' after the template's arguments"};
    const auto names = ascii::items(item.substr(0, open));
    for (const std::string_view& name : names) {
      const bool has_arguments = open != kNowhere && &name == &names.back();
      const std::string_view arguments = has_arguments ? item.substr(open + 1, item.size() - open - 2) : "";
      if (const auto lines = instantiate_template(category, name, arguments, lazy_release, budget_)) {
        read_lines(*lines, place);
      } else {
        warn({.place = place,
              .message = fmt::format("the template {} : {} is newer than this Parley, and is skipped",
                                     category, name),
              .fix = fmt::format("see what it sets with condor_config_val use {}:{}, and set by hand what "
                                 "concerns the negotiator",
                                 category, name)});
      }
    }
  }
}

std::string Reader::run(std::string_view command, const Place& place) {
  Output output = command_output(command);
  if (output.status != 0) {
    warn({place, fmt::format("'{}' failed with status {}; as in HTCondor, its output is used", command,
                             output.status)});
  }
  return std::move(output.text);
}

void Reader::warn(Diagnostic warning) {
  budget_.spend((warning.message.size() + warning.fix.size()) * Budget::kPerByteKept);
  auto& warnings = contents_.warnings;
  if (warnings.size() == kMaxWarnings)
    warning = {warning.place, fmt::format("warnings past the limit of {} are not shown", kMaxWarnings)};
  if (warnings.size() <= kMaxWarnings) warnings.push_back(std::move(warning));
}

std::string Reader::expand(std::string_view text) {
  return Expander{contents_.macros, budget_}.expand(text);
}

}  // namespace parley::config
