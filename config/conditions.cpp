#include "config/conditions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <compare>

#include "config/constant.hpp"
#include "config/expander.hpp"
#include "config/templates.hpp"

namespace parley::config {
namespace {

/// What follows the keyword, if the text begins with it.
std::optional<std::string_view> after(std::string_view keyword, std::string_view text) {
  const std::string_view word = text.substr(0, text.find_first_not_of(kNameCharacters));
  return ascii::iequals(word, keyword) ? std::optional{ascii::trim(text.substr(word.size()))} : std::nullopt;
}

/// Compares only as many parts as the text has, so that 25.7.2 equals 25.7.
std::optional<std::strong_ordering> compare_version(const Release& ours, std::string_view text) {
  const auto theirs = ascii::items(text, ".");
  if (theirs.size() < 2 || theirs.size() > ours.size()) return std::nullopt;
  auto order = std::strong_ordering::equal;
  for (std::size_t i = 0; i < theirs.size(); ++i) {
    const auto part = plain_number<int>(theirs[i]);
    if (!part) return std::nullopt;
    if (std::is_eq(order)) order = ours.at(i) <=> *part;
  }
  return order;
}

std::optional<bool> version_holds(std::string_view test, const Release& release) {
  const std::string_view relation = test.substr(0, test.find_first_not_of("<>=!"));
  const auto order = compare_version(release, ascii::trim(test.substr(relation.size())));
  if (!order) return std::nullopt;
  if (relation == "==" || relation == "=") return std::is_eq(*order);
  if (relation == "!=") return std::is_neq(*order);
  if (relation == "<") return std::is_lt(*order);
  if (relation == "<=") return std::is_lteq(*order);
  if (relation == ">") return std::is_gt(*order);
  if (relation == ">=") return std::is_gteq(*order);
  return std::nullopt;
}

std::optional<bool> is_defined(std::string_view subject, const MacroTable& macros, Expander& expander,
                               const LazyRelease& release) {
  if (const auto use = after("use", subject); use && !use->empty()) {
    const auto colon = std::min(use->find(':'), use->size());
    return has_template(ascii::trim(use->substr(0, colon)),
                        ascii::trim(use->substr(std::min(colon + 1, use->size()))), release);
  }
  if (subject.empty()) return false;
  // A boolean or a number is no name. It is the value of a defined macro, as in `defined $(COUNT)`.
  if (truth_word(subject) || plain_number<double>(subject)) return true;
  if (subject.find_first_not_of(kNameCharacters) != std::string_view::npos) return std::nullopt;
  return !macros.raw(subject).empty() || !expander.value(subject).empty();
}

std::optional<bool> test_holds(std::string_view test, const MacroTable& macros, Expander& expander,
                               const LazyRelease& release) {
  if (test.empty() || ascii::iequals(test, "f")) return false;
  if (ascii::iequals(test, "t")) return true;
  if (const auto truth = truth_word(test)) return truth;
  if (const auto number = plain_number<double>(test)) return *number != 0;
  if (const auto subject = after("defined", test)) return is_defined(*subject, macros, expander, release);
  if (const auto comparison = after("version", test)) return version_holds(*comparison, release());
  return std::nullopt;
}

}  // namespace

bool Conditions::follow(std::string_view word, std::string_view condition, const Place& place) {
  const std::string keyword = ascii::lower(word);
  if (keyword == "if") {
    if (blocks_.size() == kMaxReferenceDepth)
      throw Refusal{fmt::format("'if' nests past the limit of {}", kMaxReferenceDepth)};
    blocks_.push_back({.place = place, .settled = !active()});
  } else if (keyword != "elif" && keyword != "else" && keyword != "endif") {
    return false;
  }
  if (blocks_.empty()) throw Refusal{fmt::format("'{}' has no 'if'", keyword)};
  if (keyword == "endif") {
    blocks_.pop_back();
    return true;
  }
  Block& block = blocks_.back();
  if (block.had_else) throw Refusal{fmt::format("'{}' follows 'else'", keyword)};
  block.had_else = keyword == "else";
  block.active = !block.settled && (block.had_else || holds(condition, place));
  block.settled = block.settled || block.active;
  return true;
}

void Conditions::finish() const {
  if (!blocks_.empty()) throw InputError{blocks_.back().place, "this 'if' has no 'endif' in its file"};
}

bool Conditions::holds(std::string_view condition, const Place& place) const {
  if (ascii::trim(condition).empty()) throw Refusal{"the condition is missing"};
  Expander expander{macros_, budget_};
  const std::string expanded = expander.expand(condition);
  const std::string_view test = ascii::trim(expanded);
  const bool negated = test.starts_with('!');
  const LazyRelease release = [&] { return ask_release_(place); };
  if (const auto truth = test_holds(ascii::trim(test.substr(negated ? 1 : 0)), macros_, expander, release))
    return *truth != negated;
  throw Refusal{fmt::format(
      "'{:.200}' is not a condition: expected true, false, a number, 'defined NAME' or 'version >= x.y'; "
      "to test an expression, put it in a macro and write $INT(NAME)",
      test)};
}

}  // namespace parley::config
