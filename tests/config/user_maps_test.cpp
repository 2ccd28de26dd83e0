#include "config/user_maps.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <optional>

namespace parley::config {
namespace {

using testing::HasSubstr;

constexpr std::string_view kNames = "NEGOTIATOR_CLASSAD_USER_MAP_NAMES = groups\n";

/// What a map file with this text, or no file, gives for ada; or else the complaint.
std::string mapped_by(const std::optional<std::string>& text) {
  const auto file = std::filesystem::path{testing::TempDir()} / fmt::format("parley-{}.map", getpid());
  if (text) std::ofstream{file} << *text;
  const auto configuration = Configuration::parse(
      fmt::format("{}CLASSAD_USER_MAPFILE_groups = {}\nCLASSAD_USER_MAPDATA_groups = * ada inline", kNames,
                  file.native()));
  std::string result;
  try {
    result = load_user_maps(configuration).look_up("groups", "ada").text.value_or("(nothing)");
  } catch (const InputError& error) {
    result = error.what();
  }
  std::filesystem::remove(file);
  return result;
}

TEST(UserMapFile, IsReadOrRefusedWithItsPlace) {
  const struct {
    std::string_view why;
    std::optional<std::string> text;
    std::string_view want;
  } cases[] = {
      {"the file wins over inline lines", "* bo biology\n* ada physics\n", "physics"},
      {"saved on Windows", "\xEF\xBB\xBF* ada physics\r\n", "physics"},
      {"an empty file", "", "(nothing)"},
      {"a bad line", "# note\n\nada physics\n", ".map:3: user map groups: expected three fields"},
      {"bare carriage returns", "* bo biology\r* ada physics\r", "carriage return"},
      {"no file", std::nullopt, "user map groups: cannot read"},
  };
  for (const auto& [why, text, want] : cases) EXPECT_THAT(mapped_by(text), HasSubstr(want)) << why;
}

TEST(UserMapName, WarnsUnlessItIsDefined) {
  const struct {
    std::string_view why, text;
    bool warns;
  } cases[] = {
      {"a misspelt name", "CLASSAD_USER_MAPFILE_group = /a", true},
      {"an empty value", "CLASSAD_USER_MAPFILE_groups =", true},
      {"a file, in other letter case", "CLASSAD_USER_MAPFILE_GROUPS = /a", false},
      {"inline lines", "CLASSAD_USER_MAPDATA_groups = * a b", false},
  };
  for (const auto& [why, text, warns] : cases) {
    const auto configuration = Configuration::parse(fmt::format("{}{}", kNames, text)).with("A = 1");
    ASSERT_EQ(configuration.warnings().size(), warns ? 1 : 0) << why;
    for (const Diagnostic& warning : configuration.warnings())
      EXPECT_THAT(warning.message, HasSubstr("neither CLASSAD_USER_MAPFILE_groups nor")) << why;
  }
}

}  // namespace
}  // namespace parley::config
