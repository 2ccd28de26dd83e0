// Functions about a job's owner, arguments and environment.
#include <map>

#include "classad/functions/arguments.hpp"
#include "classad/functions/item_reader.hpp"
#include "classad/user_maps.hpp"

namespace parley::classad {
namespace {

constexpr std::string_view kBetweenWords = " \t\r\n";
constexpr CharacterSet kSeparatesWords{kBetweenWords};

template <double (Usage::*kUse)(std::string_view) const>
Value resources_in_use(Arguments& arguments) {
  const auto name = arguments[0].text();
  const Usage* usage = arguments.evaluation().environment().usage;
  if (!name || usage == nullptr || !arguments.evaluation().charge(16)) return Value::error();
  return Value::real((usage->*kUse)(*name));
}

Value mapped_text(const Arguments& arguments, Value map, Value user) {
  Evaluation& evaluation = arguments.evaluation();
  const UserMaps* maps = evaluation.environment().user_maps;
  if (maps == nullptr || !all_are(Type::string, map, user)) return Value::undefined();
  const UserMaps::Answer answer = maps->look_up(map.as_string(), user.as_string());
  if (answer.gave_up) evaluation.abandon(Limit::backtracking);
  evaluation.charge(16 + answer.work);
  return answer.text ? arguments.keep(*answer.text) : Value::undefined();
}

Value user_map(Arguments& arguments) {
  const Value map = arguments[0];
  const Value user = arguments[1];
  const Value preferred = arguments.value_or(2, {});
  const Value otherwise = arguments.value_or(3, {});
  if (any_is(Type::error, map, user)) return Value::error();
  const Value mapped = mapped_text(arguments, map, user);
  if (!mapped.is(Type::string)) return otherwise;
  if (arguments.size() == 2) return mapped;
  ItemReader items{mapped.as_string(), CharacterSet{", \t\r\n"}};
  const auto first = items.next();
  for (auto item = first; item && preferred.is(Type::string); item = items.next()) {
    if (ascii::iequals(*item, preferred.as_string())) return Value::string(*item);
  }
  return first ? Value::string(*first) : otherwise;
}

// As in HTCondor by default, the password file is not consulted.
Value user_home(Arguments& arguments) {
  const Value user = arguments[0];
  const Value otherwise = arguments.value_or(1, {});
  if (!otherwise.text().value_or("").empty()) return otherwise;
  return user.is(Type::string) ? Value::undefined() : unsuited(user);
}

/// Splits at blanks outside single quotes, inside which `''` is a quote. False if a quote is left open, or
/// if `take` refuses a word.
template <typename Take>
bool read_quoted_words(Evaluation& evaluation, std::string_view text, Take take) {
  if (!evaluation.charge(text.size() / 4)) return false;
  for (std::size_t at = 0; (at = text.find_first_not_of(kBetweenWords, at)) != std::string_view::npos;) {
    TextBuilder word{evaluation};
    bool quoted = false;
    for (; at < text.size() && (quoted || !kSeparatesWords(text[at])); ++at) {
      if (text[at] != '\'') {
        word.add(text[at]);
      } else if (quoted && text.substr(at).starts_with("''")) {
        word.add(text[++at]);
      } else {
        quoted = !quoted;
      }
    }
    if (quoted || !take(word.text())) return false;
  }
  return true;
}

void add_quoted_word(TextBuilder& line, std::string_view word) {
  if (!line.text().empty()) line.add(' ');
  if (word.empty()) line.add("''");
  bool quoted = false;
  for (const char c : word) {
    if (quoted != (c == '\'' || kSeparatesWords(c))) {
      line.add('\'');
      quoted = !quoted;
    }
    if (c == '\'') line.add(c);
    line.add(c);
  }
  if (quoted) line.add('\'');
}

/// Whether the second argument asks for version 2 of the syntax, which has quotes; nothing if it is bad.
std::optional<bool> wants_quotes(const Arguments& arguments) {
  const Value version = arguments.value_or(1, Value::integer(2));
  if (!version.is(Type::integer) || (version.as_integer() != 1 && version.as_integer() != 2))
    return std::nullopt;
  return version.as_integer() == 2;
}

Value arguments_to_list(Arguments& arguments) {
  const auto text = arguments[0].text();
  const auto quotes = wants_quotes(arguments);
  if (!text || !quotes) return Value::error();
  ListBuilder words{arguments.evaluation()};
  if (*quotes) {
    if (!read_quoted_words(arguments.evaluation(), *text, [&](auto word) { return words.add(word); }))
      return Value::error();
  } else {
    ItemReader items{*text, kSeparatesWords};
    for (auto word = items.next(); word && words.add(*word);) word = items.next();
  }
  return words.value(arguments.scope());
}

Value list_to_arguments(Arguments& arguments) {
  const Value list = arguments[0];
  const auto quotes = wants_quotes(arguments);
  if (!list.is(Type::list) || !quotes) return Value::error();
  TextBuilder line{arguments.evaluation()};
  for (const Expr* item : list.as_list().items) {
    const auto word = arguments.item(item).text();
    if (!word || (!*quotes && std::ranges::any_of(*word, kSeparatesWords))) return Value::error();
    if (*quotes) {
      add_quoted_word(line, *word);
    } else {
      if (!line.text().empty()) line.add(' ');
      line.add(*word);
    }
  }
  return line.value();
}

/// Assignments such as `NAME=value`, of which the last to each name counts.
class Variables {
 public:
  explicit Variables(Evaluation& evaluation) : evaluation_{&evaluation} {}

  bool set(std::string_view assignment) {
    const std::size_t sign = assignment.find('=');
    if (sign == 0 || sign == std::string_view::npos || !evaluation_->charge(16)) return false;
    assignments_.insert_or_assign(assignment.substr(0, sign), assignment);
    return true;
  }

  [[nodiscard]] Value quoted() const {
    TextBuilder line{*evaluation_};
    for (const auto& [name, assignment] : assignments_) add_quoted_word(line, assignment);
    return line.value();
  }

 private:
  Evaluation* evaluation_;
  std::map<std::string_view, std::string_view> assignments_;
};

Value environment_to_version_2(Arguments& arguments) {
  const Value text = arguments[0];
  if (!text.is(Type::string)) return unsuited(text);
  Variables variables{arguments.evaluation()};
  // A mark at the very start replaces the semicolon.
  constexpr CharacterSet kIsMark{"!#$%&*+,-/:;<>?@^`|~"};
  const std::string_view list = text.as_string();
  const char separators[] = {!list.empty() && kIsMark(list.front()) ? list.front() : ';', '\n'};
  ItemReader items{list, CharacterSet{{separators, std::size(separators)}}, ItemReader::Blanks::keep};
  while (const auto item = items.next()) {
    const std::size_t start = item->find_first_not_of(kBetweenWords);
    if (start != std::string_view::npos && !variables.set(item->substr(start))) return Value::error();
  }
  return variables.quoted();
}

Value merge_environments(Arguments& arguments) {
  Variables variables{arguments.evaluation()};
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Value text = arguments[i];
    if (text.is(Type::undefined)) continue;
    if (!text.is(Type::string) || !read_quoted_words(arguments.evaluation(), text.as_string(),
                                                     [&](auto word) { return variables.set(word); }))
      return Value::error();
  }
  return variables.quoted();
}

constexpr Function kJobFunctions[] = {
    {"ResourcesInUseByUser", 1, 1, resources_in_use<&Usage::of_submitter>, Reads::usage},
    {"ResourcesInUseByUsersGroup", 1, 1, resources_in_use<&Usage::of_submitters_group>, Reads::usage},
    {"userMap", 2, 4, user_map, Reads::nothing_but_may_return_argument},
    {"userHome", 1, 2, user_home, Reads::nothing_but_may_return_argument},
    {"argsToList", 1, 2, arguments_to_list},
    {"listToArgs", 1, 2, list_to_arguments},
    {"envV1ToV2", 1, 1, environment_to_version_2},
    {"mergeEnvironment", 0, kAnyNumber, merge_environments},
};

}  // namespace

std::span<const Function> job_functions() {
  return kJobFunctions;
}

}  // namespace parley::classad
