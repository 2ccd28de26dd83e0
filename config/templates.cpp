#include "config/templates.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "classad/ascii.hpp"
#include "config/reference.hpp"
#include "config/template_table.hpp"

namespace parley::config {
namespace {

/// The form that the release has, or else the oldest. An empty name finds any template of the category.
const Template* find_template(std::string_view category, std::string_view name, const LazyRelease& release) {
  const auto is_named = [&](std::string_view each) { return ascii::iequals(each, name); };
  const Template* found = nullptr;
  for (const Template& each : template_table()) {
    if (!ascii::iequals(each.category, category)) continue;
    if (name.empty()) return &each;
    if (std::ranges::none_of(ascii::items(each.names), is_named)) continue;
    if (found == nullptr || each.since <= release()) found = &each;
  }
  return found;
}

/// Without a role's or a security template's settings, parleyd could be less guarded than the other daemons.
bool may_be_skipped(std::string_view category) {
  return !ascii::iequals(category, "SECURITY") && !ascii::iequals(category, "ROLE");
}

/// `placeholder` is what stands between the angle brackets.
std::string_view fill(std::string_view placeholder, const std::vector<std::string_view>& arguments) {
  const std::size_t index = placeholder[0] - '1';
  if (placeholder.substr(1) == "?") return index < arguments.size() ? "true" : "false";
  if (index < arguments.size()) {
    const std::string_view last =
        placeholder.substr(1).starts_with('+') ? arguments.back() : arguments[index];
    return {arguments[index].begin(), last.end()};
  }
  const auto bar = placeholder.find('|');
  return bar == std::string_view::npos ? "" : placeholder.substr(bar + 1);
}

}  // namespace

bool has_template(std::string_view category, std::string_view name, const LazyRelease& release) {
  const Template* found = find_template(category, name, release);
  return found != nullptr && (found->since == Release{} || found->since <= release());
}

std::optional<std::string> instantiate_template(std::string_view category, std::string_view name,
                                                std::string_view arguments, const LazyRelease& release,
                                                Budget& budget) {
  budget.spend(Budget::kPerFile);
  const Template* found = find_template(category, name, release);
  if (found == nullptr) {
    if (release() >= kUnknownRelease) {
      if (may_be_skipped(category)) return std::nullopt;
      throw Refusal{
          fmt::format("this Parley does not know the template {} : {}, which may bear on security; write its "
                      "settings out",
                      category, name)};
    }
    if (has_template(category, "", release))
      throw Refusal{fmt::format("{} has no template '{}'", category, name)};
    throw Refusal{
        fmt::format("'{}' is not a category of templates: expected ROLE, SECURITY, POLICY, FEATURE, "
                    "EXPERIMENTAL or UPGRADE",
                    category)};
  }
  auto given = split_arguments(arguments);
  std::erase(given, "");
  if (given.size() < found->required_arguments) {
    throw Refusal{fmt::format("{} : {} needs {} argument(s)", category, name, found->required_arguments)};
  }
  std::string lines;
  std::string_view rest = found->settings;
  for (auto open = rest.find('<'); open != std::string_view::npos; open = rest.find('<')) {
    const auto close = rest.find('>', open);
    grow(lines, rest.substr(0, open), budget);
    grow(lines, fill(rest.substr(open + 1, close - open - 1), given), budget);
    rest.remove_prefix(close + 1);
  }
  return lines.append(rest);
}

}  // namespace parley::config
