// Functions that search with regular expressions.
#include "classad/functions/arguments.hpp"
#include "classad/functions/item_reader.hpp"
#include "classad/functions/search.hpp"

namespace parley::classad {
namespace {

Value regexp(Arguments& arguments) {
  const Value text = arguments.program(0);
  const Value subject = arguments[1];
  const Value options = arguments.string_or(2, "");
  if (!all_are(Type::string, text, subject, options)) return unsuited(text, subject, options);
  const Pattern* pattern = arguments.evaluation().pattern(text.as_string(), options.as_string());
  if (pattern == nullptr) return Value::error();
  return Value::boolean(search(arguments.evaluation(), *pattern, subject.as_string()).found());
}

Value regexp_member(Arguments& arguments) {
  const Value text = arguments.program(0);
  const Value list = arguments[1];
  const Value options = arguments.string_or(2, "");
  if (!all_are(Type::string, text, options) || !list.is(Type::list)) return unsuited(text, list, options);
  Value otherwise = Value::boolean(false);
  for (const Expr* item : list.as_list().items) {
    const Value subject = arguments.item(item);
    if (subject.is(Type::undefined)) {
      otherwise = subject;
      continue;
    }
    if (!subject.is(Type::string)) return Value::error();
    const Pattern* pattern = arguments.evaluation().pattern(text.as_string(), options.as_string());
    // Here alone, a bad pattern just matches nothing.
    if (pattern != nullptr && search(arguments.evaluation(), *pattern, subject.as_string()).found())
      return Value::boolean(true);
  }
  return otherwise;
}

Value string_list_member(Arguments& arguments) {
  const Value text = arguments.program(0);
  const Value list = arguments[1];
  const Value separators = arguments.string_or(2, ", ");
  const Value options = arguments.string_or(3, "");
  if (!all_are(Type::string, text, list, separators, options)) return Value::error();
  ItemReader items{list.as_string(), CharacterSet{separators.as_string()}};
  auto item = items.next();
  if (!item) return Value::undefined();
  const Pattern* pattern =
      arguments.evaluation().pattern(text.as_string(), ascii::lower(options.as_string()));
  if (pattern == nullptr) return Value::error();
  while (item && !search(arguments.evaluation(), *pattern, *item).found()) item = items.next();
  return Value::boolean(item.has_value());
}

/// False if the replacement asks for a group beyond the last that matched.
bool add_replacement(TextBuilder& result, std::string_view replacement, const Pattern::Match& match) {
  for (std::size_t at = 0; at < replacement.size(); ++at) {
    const char next = at + 1 < replacement.size() ? replacement[at + 1] : '\0';
    if (replacement[at] == '\\' && next >= '0' && next <= '9') {
      const auto group = static_cast<std::size_t>(replacement[++at] - '0');
      if (group >= match.groups() || !result.add(match.group(group))) return false;
    } else if (!result.add(replacement[at])) {
      return false;
    }
  }
  return true;
}

struct Substitution {
  std::string_view replacement;
  bool keeps_rest;
  bool repeats;
};

Value substituted(Evaluation& evaluation, const Pattern& pattern, std::string_view subject,
                  const Substitution& how) {
  TextBuilder result{evaluation};
  std::size_t done = 0;
  for (std::size_t start = 0; start <= subject.size();) {
    const Pattern::Match match = search(evaluation, pattern, subject, start);
    if (!match.found()) break;
    if (how.keeps_rest && match.begin() > done) result.add(subject.substr(done, match.begin() - done));
    if (!evaluation.charge(how.replacement.size() / 4) || !add_replacement(result, how.replacement, match))
      return Value::error();
    done = match.end();
    start = match.end() > match.begin() ? done : done + 1;
    if (!how.repeats) break;
  }
  if (how.keeps_rest) result.add(subject.substr(done));
  return result.value();
}

template <bool kKeepsRest, bool kRepeats>
Value substitute(Arguments& arguments) {
  const Value text = arguments.program(0);
  const Value subject = arguments[1];
  const Value replacement = arguments[2];
  const Value options = arguments.string_or(3, "");
  if (!all_are(Type::string, text, subject, replacement, options))
    return unsuited(text, subject, replacement, options);
  const Pattern* pattern = arguments.evaluation().pattern(text.as_string(), options.as_string());
  if (pattern == nullptr) return Value::error();
  const auto has = [&](char option) { return options.as_string().find(option) != std::string_view::npos; };
  return substituted(arguments.evaluation(), *pattern, subject.as_string(),
                     {replacement.as_string(), kKeepsRest || has('f'), kRepeats || has('g')});
}

constexpr Function kPatternFunctions[] = {
    {"regexp", 2, 3, regexp},
    {"regexpMember", 2, 3, regexp_member},
    {"stringList_regexpMember", 2, 4, string_list_member},
    {"regexps", 3, 4, substitute<false, false>},
    {"replace", 3, 4, substitute<true, false>},
    {"replaceAll", 3, 4, substitute<true, true>},
};

}  // namespace

std::span<const Function> pattern_functions() {
  return kPatternFunctions;
}

}  // namespace parley::classad
