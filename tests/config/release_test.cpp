#include <fmt/core.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "config/configuration.hpp"

namespace parley::config {
namespace {

class InstalledRelease : public testing::Test {
 protected:
  void SetUp() override { std::filesystem::create_directories(folder_); }
  void TearDown() override { std::filesystem::remove_all(folder_); }

  /// Makes a file that names HTCondor's library as its programs do.
  void install(std::string_view program, std::string_view release) const {
    std::filesystem::create_directories((folder_ / program).parent_path());
    std::ofstream{folder_ / program} << "\177ELF" << '\0' << "libcondor_utils_" << release << ".so" << '\0';
  }

  /// In `text`, $(HERE) is the folder that holds the programs.
  [[nodiscard]] Configuration load(std::string_view text) const {
    std::ofstream{folder_ / "main"} << "HERE = " << folder_.native() << '\n' << text;
    return Configuration::load({.file = folder_ / "main"});
  }

  [[nodiscard]] Configuration load_here(std::string_view text) const {
    return load(fmt::format("RELEASE_DIR = $(HERE)\n{}", text));
  }

 private:
  std::filesystem::path folder_ =
      std::filesystem::path{testing::TempDir()} / fmt::format("parley-release-{}", getpid());
};

constexpr std::string_view kBranches = "if version >= 25.0\nA = new\nelif version == 24.0\nA = old\nendif\n";

TEST_F(InstalledRelease, DecidesConditionsAndTheMacro) {
  install("sbin/condor_master", "24_0_7");
  install("bin/condor_version", "25_1_0");
  const Configuration configuration = load_here(kBranches);
  EXPECT_EQ(configuration.text("A"), "old");
  EXPECT_TRUE(configuration.warnings().empty());
  EXPECT_EQ(load_here("").text("CONDOR_VERSION"), "24.0.7");
  EXPECT_EQ(load_here("include command : echo A = $(CONDOR_VERSION)").text("A"), "24.0.7");
}

TEST_F(InstalledRelease, IsThatOfTheToolsIfTheMasterTellsNone) {
  install("bin/condor_version", "24_0_7");
  EXPECT_EQ(load_here(kBranches).text("A"), "old");
  install("sbin/condor_master", "99999999999_0_0");
  EXPECT_EQ(load_here(kBranches).text("A"), "old");
}

TEST_F(InstalledRelease, MayBeLocatedAfterTheCondition) {
  install("sbin/condor_master", "24_0_7");
  EXPECT_EQ(load(fmt::format("{}RELEASE_DIR = $(HERE)", kBranches)).text("A"), "old");
}

TEST_F(InstalledRelease, IsAssumedWithAWarningIfThereIsNone) {
  const Configuration configuration = load_here(kBranches);
  EXPECT_EQ(configuration.text("A"), "new");
  ASSERT_EQ(configuration.warnings().size(), 1);
  EXPECT_THAT(to_string(configuration.warnings()[0]), testing::ContainsRegex("main:3:1: .* 25.7.2"));
  EXPECT_TRUE(load_here("use SECURITY : get_htcondor_idtokens").warnings().empty());
}

TEST_F(InstalledRelease, ChoosesTheFormOfATemplate) {
  constexpr std::string_view kText = "CONDOR_HOST = cm\nuse ROLE : get_htcondor_central_manager";
  install("sbin/condor_master", "23_9_6");
  EXPECT_EQ(load_here(kText).text("ALLOW_WRITE"), "condor@cm");
  install("sbin/condor_master", "23_10_1");
  EXPECT_EQ(load_here(kText).text("ALLOW_WRITE"), "*");
}

TEST_F(InstalledRelease, SaysWhetherAppendingIsKnown) {
  install("sbin/condor_master", "25_10_1");
  EXPECT_EQ(load_here("A += 1").extensions().size(), 1);
  install("sbin/condor_master", "25_11_0");
  EXPECT_TRUE(load_here("A += 1").extensions().empty());
}

TEST_F(InstalledRelease, ExcusesAnUnknownTemplateIfNewerThanParley) {
  install("sbin/condor_master", "25_14_0");
  EXPECT_THROW((void)load_here("use FEATURE : Teleport"), InputError);
  install("sbin/condor_master", "26_0_1");
  const Configuration configuration = load_here("use FEATURE : Teleport, Ganglia\nuse HOBBY : Chess");
  EXPECT_EQ(configuration.text("DAEMON_LIST"), "MASTER,GANGLIAD");
  ASSERT_EQ(configuration.warnings().size(), 2);
  EXPECT_THAT(configuration.warnings()[0].message, testing::HasSubstr("FEATURE : Teleport"));
  EXPECT_THROW((void)load_here("use SECURITY : recommended_v26_0"), InputError);
}

}  // namespace
}  // namespace parley::config
