#include "config/knobs.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <set>

#include "classad/ascii.hpp"
#include "config/configuration.hpp"
#include "config/source.hpp"

namespace parley::config {
namespace {

using testing::HasSubstr;

std::filesystem::path project_file(std::string_view name) {
  return std::filesystem::path{PARLEY_TEST_DATA} / "../.." / name;
}

std::vector<Knob> all_knobs() {
  std::vector<Knob> all;
  for (const KnobSection& section : knob_sections())
    all.insert(all.end(), section.knobs.begin(), section.knobs.end());
  return all;
}

std::string scdoc_text(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (c == '\\' || c == '_' || c == '*') escaped += '\\';
    escaped += c;
  }
  return escaped;
}

std::string manual_entry(const Knob& knob) {
  constexpr std::string_view kTypes[] = {"boolean", "integer", "size", "real", "expression", "list", "text"};
  const std::string name = fmt::format("\n*{}*", scdoc_text(knob.name));
  std::string type{kTypes[static_cast<int>(knob.type)]};
  if (knob.range.max < std::numeric_limits<std::int32_t>::max()) {
    type += fmt::format(", {} to {}", knob.range.min, knob.range.max);
  } else if (knob.range.min != Range{}.min) {
    type += fmt::format(", at least {}", knob.range.min);
  }
  std::string text{knob.description};
  if (!knob.former_name.empty()) text += fmt::format(" Its former name, {}, also works.", knob.former_name);
  if (!knob.default_value.empty()) text += fmt::format(" Default: {}", knob.default_value);
  return fmt::format("{} ({})\n\t{}\n", name, type, scdoc_text(text));
}

/// One entry for each run of knobs that are ignored for the same reason.
std::string ignored_entries(std::span<const Knob> knobs) {
  std::string text;
  for (std::size_t i = 0; i < knobs.size(); ++i) {
    const Knob& knob = knobs[i];
    text += fmt::format("\n*{}*", scdoc_text(knob.name));
    if (!knob.acts_as.empty()) text += fmt::format(" ({})", scdoc_text(knob.acts_as));
    const bool is_last = i + 1 == knobs.size() || knobs[i + 1].why_ignored != knob.why_ignored;
    text += is_last ? fmt::format("\n\t{}\n", scdoc_text(knob.why_ignored)) : ",";
  }
  return text;
}

std::string manual_page() {
  std::string page = R"(parley-knobs(5)

; Generated from config/knob_table_*.cpp by tests/config/knobs_test.cpp.

# NAME

parley-knobs - the settings of parley and parleyd

# DESCRIPTION

Parley reads HTCondor's configuration files as a negotiator does. A boolean or
number may be written as a ClassAd expression, and an empty one means the
default. An expression that is set to nothing is not used at all.

Setting one of the ignored knobs gives a warning, unless it asks for what Parley
does anyway. That value is shown in parentheses. To keep a knob for the other
daemons without a warning, add *NEGOTIATOR.*_name_ *=* with no value.
)";
  for (const KnobSection& section : knob_sections()) {
    page += fmt::format("\n# {}\n", ascii::upper(section.title));
    if (!section.knobs.front().why_ignored.empty()) {
      page += ignored_entries(section.knobs);
      continue;
    }
    for (const Knob& knob : section.knobs) page += manual_entry(knob);
  }
  return page + "\n# SEE ALSO\n\n*parley*(1), *parleyd*(8)\n";
}

TEST(Knobs, TheManualPageIsCurrent) {
  const auto path = project_file("man/parley-knobs.5.scd");
  if (std::getenv("PARLEY_REGENERATE") != nullptr) std::ofstream{path} << manual_page();
  EXPECT_TRUE(read_file(path) == manual_page())
      << "The page is stale. Run: PARLEY_REGENERATE=1 build/tests/bin/config_tests --gtest_filter='Knobs.*'";
}

TEST(Knobs, NoNameHasTwoRows) {
  std::set<std::string_view, ascii::ILess> names;
  for (const Knob& knob : all_knobs()) {
    EXPECT_TRUE(names.insert(knob.name).second) << knob.name;
    EXPECT_TRUE(knob.former_name.empty() || names.insert(knob.former_name).second) << knob.former_name;
  }
}

TEST(Knobs, EachThatHTCondorsNegotiatorActsOnWorksOrIsListedAsIgnored) {
  const std::string list = read_file(project_file("tests/config/negotiator-knobs.txt"));
  std::vector<std::string_view> missing;
  std::size_t count = 0;
  for (const std::string_view line : ascii::items(list, "\n")) {
    if (line.starts_with('#')) continue;
    for (const std::string_view name : ascii::items(line)) {
      if (find_knob(name) == nullptr) missing.push_back(name);
      ++count;
    }
  }
  EXPECT_GT(count, 0);
  EXPECT_THAT(missing, testing::IsEmpty()) << fmt::format("{}", fmt::join(missing, " "));
}

TEST(Knobs, EveryDefaultSuitsItsTypeAndRange) {
  const Configuration defaults;
  classad::ExprPool pool;
  for (const Knob& knob : all_knobs()) {
    SCOPED_TRACE(knob.name);
    EXPECT_NE(knob.description.empty(), knob.why_ignored.empty());
    if (knob.default_value.empty()) continue;
    EXPECT_NO_THROW({
      if (knob.type == KnobType::boolean) (void)defaults.boolean(knob.name);
      if (knob.type == KnobType::integer || knob.type == KnobType::size) (void)defaults.integer(knob.name);
      if (knob.type == KnobType::real) (void)defaults.real(knob.name);
      if (knob.type == KnobType::expression) (void)defaults.expression(knob.name, pool);
    });
  }
}

TEST(Knobs, ANameFindsItsKnob) {
  struct Case {
    std::string_view why, name, want;
  };
  constexpr Case kCases[] = {
      {"case does not count", "group_names", "GROUP_NAMES"},
      {"the longer prefix wins", "GROUP_QUOTA_DYNAMIC_a.b", "GROUP_QUOTA_DYNAMIC_<group>"},
      {"a whole name beats a family", "GROUP_QUOTA_ROUND_ROBIN_RATE", "GROUP_QUOTA_ROUND_ROBIN_RATE"},
      {"a family may be known by its end", "matlab_LIMIT", "<name>_LIMIT"},
      {"a prefix beats a suffix", "GROUP_QUOTA_no_limit", "GROUP_QUOTA_<group>"},
      {"a former name", "HFS_ROUND_ROBIN_RATE", "GROUP_QUOTA_ROUND_ROBIN_RATE"},
      {"a family's member needs a name", "GROUP_QUOTA_", ""},
  };
  for (const auto& [why, name, want] : kCases) {
    const Knob* knob = find_knob(name);
    EXPECT_EQ(knob == nullptr ? "" : knob->name, want) << why;
  }
}

TEST(Knobs, AnIgnoredOneWarnsUnlessItAsksForWhatParleyDoes) {
  for (const Knob& knob : all_knobs()) {
    if (knob.why_ignored.empty()) continue;
    std::string name{knob.name};
    if (const auto open = name.find('<'); open != std::string::npos)
      name.replace(open, name.find('>') + 1 - open, "READ");
    const auto set_to = [&](std::string_view value) {
      return Configuration::parse(fmt::format("\nNEGOTIATOR.{} = {}", name, value));
    };
    const Configuration in_vain = set_to(knob.acts_as == "true" ? "0" : "1");
    ASSERT_EQ(in_vain.warnings().size(), 1) << knob.name;
    EXPECT_EQ(in_vain.warnings()[0].message, fmt::format("{} is ignored. {}", name, knob.why_ignored));
    EXPECT_EQ(in_vain.warnings()[0].place.line, 2);
    EXPECT_EQ(in_vain.with("A = 1").warnings().size(), 1) << "a copy warns once";
    EXPECT_TRUE(set_to(knob.acts_as).warnings().empty()) << knob.name;
  }
}

}  // namespace
}  // namespace parley::config
