// Functions over strings.
#include <cstring>

#include "classad/apply.hpp"
#include "classad/functions/arguments.hpp"

namespace parley::classad {
namespace {

Value to_text(Arguments& arguments) {
  return arguments.text(0);
}

Value concatenate(Arguments& arguments) {
  TextBuilder result{arguments.evaluation()};
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Value part = arguments.text(i);
    if (!part.is(Type::string)) return part;
    result.add(part.as_string());
  }
  return result.value();
}

template <typename Part>
Value joined(const Arguments& arguments, std::string_view separator, std::size_t count, Part part_at) {
  TextBuilder result{arguments.evaluation()};
  bool defined = count == 0;
  for (std::size_t i = 0; i < count; ++i) {
    const Value part = arguments.to_text(part_at(i));
    if (part.is(Type::error)) return part;
    if (part.is(Type::undefined)) continue;
    if (!result.text().empty()) result.add(separator);
    result.add(part.as_string());
    defined = true;
  }
  return defined ? result.value() : Value::undefined();
}

Value join(Arguments& arguments) {
  const auto join_list = [&](std::string_view separator, const List& list) {
    return joined(arguments, separator, list.items.size(),
                  [&](std::size_t i) { return arguments.item(list.items[i]); });
  };
  if (arguments.size() == 0) return Value::string("");
  const Value first = arguments[0];
  if (arguments.size() == 1 && first.is(Type::list)) return join_list("", first.as_list());
  const Value converted = arguments.to_text(first);
  if (converted.is(Type::error) || (arguments.size() == 1 && converted.is(Type::undefined))) return converted;
  const std::string_view separator = converted.text().value_or("");
  const Value second = arguments.value_or(1, {});
  if (arguments.size() == 2 && second.is(Type::list)) return join_list(separator, second.as_list());
  return joined(arguments, separator, arguments.size() - 1,
                [&](std::size_t i) { return i == 0 ? second : arguments[i + 1]; });
}

template <char (*kConvert)(char)>
Value change_case(Arguments& arguments) {
  const Value text = arguments.text(0);
  if (!text.is(Type::string) || !arguments.evaluation().reserve(text.as_string().size())) return text;
  const auto bytes = arguments.evaluation().scratch().array<char>(text.as_string().size());
  std::ranges::transform(text.as_string(), bytes.begin(), kConvert);
  return Value::string({bytes.data(), bytes.size()});
}

Value substring(Arguments& arguments) {
  const Value text = arguments[0];
  const Value offset = arguments[1];
  const Value length = arguments.value_or(2, Value::integer(INT64_MAX));
  if (any_is(Type::undefined, text, offset, length)) return Value::undefined();
  if (!text.is(Type::string) || !all_are(Type::integer, offset, length)) return Value::error();
  // A negative position counts from the end.
  const auto position_in = [](std::string_view whole, std::int64_t at) {
    return static_cast<std::size_t>(
        std::clamp<std::int64_t>(at < 0 ? at + std::ssize(whole) : at, 0, std::ssize(whole)));
  };
  const std::string_view rest = text.as_string().substr(position_in(text.as_string(), offset.as_integer()));
  return Value::string(rest.substr(0, position_in(rest, length.as_integer())));
}

int sign_of(std::strong_ordering order) {
  return std::is_lt(order) ? -1 : static_cast<int>(std::is_gt(order));
}

int byte_order(Evaluation& /*evaluation*/, std::string_view left, std::string_view right) {
  return sign_of(left <=> right);
}

int caseless_order(Evaluation& /*evaluation*/, std::string_view left, std::string_view right) {
  return sign_of(ascii::icompare(left, right));
}

int version_order(Evaluation& evaluation, std::string_view left, std::string_view right) {
  TextBuilder terminated{evaluation};
  if (!terminated.add(left) || !terminated.add('\0') || !terminated.add(right) || !terminated.add('\0'))
    return 0;
  const std::string_view both = terminated.text();
  return strverscmp(&both.front(), &both[left.size() + 1]);
}

template <int (*kOrder)(Evaluation&, std::string_view, std::string_view)>
Value compare(Arguments& arguments) {
  const Value left = arguments.text(0);
  const Value right = arguments.text(1);
  if (any_is(Type::undefined, left, right)) return Value::undefined();
  if (any_is(Type::error, left, right)) return Value::error();
  return Value::integer(kOrder(arguments.evaluation(), left.as_string(), right.as_string()));
}

template <Op kOp>
Value compare_versions(Arguments& arguments) {
  return apply(kOp, compare<version_order>(arguments), Value::integer(0));
}

Value version_in_range(Arguments& arguments) {
  const Value version = arguments.text(0);
  const Value low = arguments.text(1);
  const Value high = arguments.text(2);
  if (any_is(Type::undefined, low, high)) return Value::undefined();
  if (!all_are(Type::string, version, low, high)) return Value::error();
  return Value::boolean(version_order(arguments.evaluation(), low.as_string(), version.as_string()) <= 0 &&
                        version_order(arguments.evaluation(), version.as_string(), high.as_string()) <= 0);
}

Value split(Arguments& arguments) {
  const Value text = arguments[0];
  const Value separators = arguments.string_or(1, ", \t");
  if (!all_are(Type::string, text, separators)) return Value::error();
  const CharacterSet separates{separators.as_string()};
  ListBuilder items{arguments.evaluation()};
  std::optional<char> last_mark;
  for (std::string_view rest = text.as_string(); !rest.empty();) {
    const std::string_view item{rest.begin(), std::ranges::find_if(rest, separates)};
    // An empty item counts only between two equal separators that are not blanks.
    if ((!item.empty() || rest.front() == last_mark) && !items.add(item)) break;
    if (item.size() == rest.size()) break;
    if (!kIsBlank(rest[item.size()])) last_mark = rest[item.size()];
    rest.remove_prefix(item.size() + 1);
  }
  return items.value(arguments.scope());
}

/// Without an `@`, the whole text is either the first part or the second.
template <bool kWholeIsFirst>
Value split_name(Arguments& arguments) {
  const auto text = arguments[0].text();
  if (!text) return Value::error();
  ListBuilder parts{arguments.evaluation()};
  const std::size_t at = text->find('@');
  const bool whole = at == std::string_view::npos;
  parts.add(whole && !kWholeIsFirst ? "" : text->substr(0, at));
  parts.add(whole && kWholeIsFirst ? "" : text->substr(whole ? 0 : at + 1));
  return parts.value(arguments.scope());
}

constexpr Function kStringFunctions[] = {
    {"string", 1, 1, to_text},
    {"strcat", 0, kAnyNumber, concatenate},
    {"join", 0, kAnyNumber, join},
    {"toUpper", 1, 1, change_case<ascii::upper>},
    {"toLower", 1, 1, change_case<ascii::lower>},
    {"substr", 2, 3, substring},
    {"strcmp", 2, 2, compare<byte_order>},
    {"stricmp", 2, 2, compare<caseless_order>},
    {"versioncmp", 2, 2, compare<version_order>},
    {"versionLT", 2, 2, compare_versions<Op::less>},
    {"versionLE", 2, 2, compare_versions<Op::less_equal>},
    {"versionEQ", 2, 2, compare_versions<Op::equal>},
    {"versionGE", 2, 2, compare_versions<Op::greater_equal>},
    {"versionGT", 2, 2, compare_versions<Op::greater>},
    {"version_in_range", 3, 3, version_in_range},
    {"split", 1, 2, split},
    {"splitUserName", 1, 1, split_name<true>},
    {"splitSlotName", 1, 1, split_name<false>},
};

}  // namespace

std::span<const Function> string_functions() {
  return kStringFunctions;
}

}  // namespace parley::classad
