// Functions over lists written as one string, such as "a, b c".
#include <bit>
#include <cstring>
#include <functional>

#include "classad/apply.hpp"
#include "classad/functions/arguments.hpp"
#include "classad/functions/item_reader.hpp"

namespace parley::classad {
namespace {

constexpr std::string_view kCommaAndBlank = ", ";
constexpr std::string_view kCommaAndBlanks = ", \t\r\n";

std::optional<ItemReader> items_of(const Arguments& arguments) {
  const Value list = arguments[0];
  const Value separators = arguments.string_or(1, kCommaAndBlank);
  if (!all_are(Type::string, list, separators)) return std::nullopt;
  return ItemReader{list.as_string(), CharacterSet{separators.as_string()}};
}

Value count_items(Arguments& arguments) {
  auto items = items_of(arguments);
  if (!items) return Value::error();
  std::int64_t count = 0;
  while (items->next()) ++count;
  return Value::integer(count);
}

enum class Summary : std::uint8_t { sum, average, least, greatest };

template <Summary kSummary>
Value summarize(Arguments& arguments) {
  constexpr bool kAdds = kSummary == Summary::sum || kSummary == Summary::average;
  constexpr CharacterSet kInInteger{"+-0123456789"};
  auto items = items_of(arguments);
  if (!items) return Value::error();
  double result = 0;
  double count = 0;
  bool integers = true;
  while (const auto item = items->next()) {
    const auto number = arguments.to_real(Value::string(*item));
    if (!number) return Value::error();
    integers = integers && std::ranges::all_of(*item, kInInteger);
    if (kAdds) {
      result += *number;
    } else if (count == 0 || (kSummary == Summary::least ? *number < result : *number > result)) {
      result = *number;
    }
    ++count;
  }
  if (count == 0) return kAdds ? Value::real(0) : Value::undefined();
  if (kSummary == Summary::average) result /= count;
  return integers ? Value::integer(to_integer(result)) : Value::real(result);
}

/// Jumps from one occurrence of the text to the next, which is many times faster than reading every item.
bool holds_exactly(std::string_view wanted, std::string_view list, const CharacterSet& separates) {
  if (wanted.empty() || std::ranges::any_of(wanted, separates)) return false;
  while (list.size() >= wanted.size()) {
    const auto* found =
        static_cast<const char*>(memmem(list.data(), list.size(), wanted.data(), wanted.size()));
    if (found == nullptr) break;
    auto start = static_cast<std::size_t>(found - list.data());
    std::size_t end = start + wanted.size();
    while (start > 0 && !separates(list[start - 1])) --start;
    while (end < list.size() && !separates(list[end])) ++end;
    if (without_blanks(list.substr(start, end - start)) == wanted) return true;
    list.remove_prefix(end);
  }
  return false;
}

bool holds_in_any_case(std::string_view wanted, std::string_view list, const CharacterSet& separates) {
  ItemReader items{list, separates};
  while (const auto item = items.next()) {
    if (ascii::iequals(*item, wanted)) return true;
  }
  return false;
}

template <typename Less>
std::span<const std::string_view> sorted(Evaluation& evaluation, ItemReader items) {
  ScratchVector<std::string_view> all{evaluation};
  std::size_t bytes = 0;
  while (const auto item = items.next()) {
    if (!all.push_back(*item)) return {};
    bytes += item->size() + Evaluation::kBytesPerStep;
  }
  if (!evaluation.charge_bytes(bytes * static_cast<std::size_t>(std::bit_width(all.items().size()))))
    return {};
  std::ranges::sort(all.items(), Less{});
  return all.items();
}

/// Reads two texts and the separators, taking undefined as absent, and passes them to `test`.
template <typename Test>
Value test_lists(const Arguments& arguments, Test test) {
  const Value first = arguments[0];
  const Value second = arguments[1];
  const Value separators = arguments.value_or(2, {});
  for (const Value value : {first, second, separators}) {
    if (!value.is(Type::string) && !value.is(Type::undefined)) return Value::error();
  }
  if (all_are(Type::undefined, first, second)) return Value::undefined();
  constexpr CharacterSet kUsual{kCommaAndBlanks};
  return Value::boolean(test(first.text().value_or(""), second.text().value_or(""),
                             separators.is(Type::string) ? CharacterSet{separators.as_string()} : kUsual));
}

template <auto kHolds>
Value member(Arguments& arguments) {
  return test_lists(arguments, kHolds);
}

template <typename Less>
Value subset(Arguments& arguments) {
  Evaluation& evaluation = arguments.evaluation();
  return test_lists(arguments,
                    [&](std::string_view part, std::string_view whole, const CharacterSet& separates) {
                      if (part.empty()) return true;
                      const auto wanted = sorted<Less>(evaluation, {part, separates});
                      const auto offered = sorted<Less>(evaluation, {whole, separates});
                      return !wanted.empty() && std::ranges::all_of(wanted, [&](std::string_view item) {
                        return std::ranges::binary_search(offered, item, Less{});
                      });
                    });
}

Value intersect(Arguments& arguments) {
  const Value first = arguments[0];
  const Value second = arguments[1];
  Value separators = arguments.string_or(2, kCommaAndBlank);
  if (!all_are(Type::string, first, second, separators)) return unsuited(first, second, separators);
  if (separators.as_string().empty()) separators = Value::string(kCommaAndBlank);
  const auto items = [&](Value list) {
    return sorted<std::less<>>(
        arguments.evaluation(),
        {list.as_string(), CharacterSet{separators.as_string()}, ItemReader::Blanks::keep});
  };
  const auto offered = items(second);
  return Value::boolean(std::ranges::any_of(
      items(first), [&](std::string_view item) { return std::ranges::binary_search(offered, item); }));
}

constexpr Function kStringListFunctions[] = {
    {"stringListSize", 1, 2, count_items},
    {"stringListSum", 1, 2, summarize<Summary::sum>},
    {"stringListAvg", 1, 2, summarize<Summary::average>},
    {"stringListMin", 1, 2, summarize<Summary::least>},
    {"stringListMax", 1, 2, summarize<Summary::greatest>},
    {"stringListMember", 2, 3, member<holds_exactly>},
    {"stringListIMember", 2, 3, member<holds_in_any_case>},
    {"stringListSubsetMatch", 2, 3, subset<std::less<>>},
    {"stringListISubsetMatch", 2, 3, subset<ascii::ILess>},
    {"stringListsIntersect", 2, 3, intersect},
};

}  // namespace

std::span<const Function> string_list_functions() {
  return kStringListFunctions;
}

}  // namespace parley::classad
