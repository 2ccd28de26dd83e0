#include <gmock/gmock.h>

#include <cfloat>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <nlohmann/json.hpp>

#include "accounting/store/store.hpp"
#include "negotiator/cli/commands/commands.hpp"
#include "negotiator/cli/group_tree_text.hpp"

namespace parley::cli {
namespace {

namespace fs = std::filesystem;
using accounting::GroupFigures;
using accounting::Store;
using nlohmann::json;
using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(GroupTreeText, ShowsEachGroupUnderItsParentWithin80Columns) {
  const std::vector<GroupFigures> groups{
      {.name = "<none>", .quota = 5, .sort_key = FLT_MAX, .place = 3},
      {.name = "a",
       .parent = "<none>",
       .quota = 15936.6,
       .requested = 9,
       .allocated = 9,
       .sort_key = 1.0 / 3,
       .in_use = 3},
      {.name = "a_name_too_long_for_its_column", .parent = "<none>", .place = 1},
      {.name = "a.x\x1b", .parent = "a", .quota = 7.5, .place = 2}};
  const std::string text = group_tree_text(groups);
  const std::size_t table_end = text.find("\n\n") + 1;
  EXPECT_TRUE(text.substr(table_end).starts_with("\nAllocated is "));
  EXPECT_NE(text.find("starved", table_end), std::string::npos);
  EXPECT_EQ(text.substr(0, table_end),
            "Group      Quota  Demand  Allocated  In use  Sort key  Order\n"
            "<none>         5       0          0       0   3.4e+38      4\n"
            "├ a        15937       9          9       3      0.33      1  starved\n"
            "│ └ x\\x1b    7.5       0          0       0         0      3\n"
            "└ a_name_too_long_for_its_column\n"
            "               0       0          0       0         0      2\n");
}

class Reports : public testing::Test {
 protected:
  Reports() {
    std::string name = testing::TempDir() + "parley-reports-XXXXXX";
    folder = mkdtemp(name.data());
    database = folder / "parley.db";
    std::ofstream{folder / "pool.conf"}
        << "DEFAULT_PRIO_FACTOR = 40\nPARLEY_DATABASE_FILE = " << database.string() << '\n';
  }
  ~Reports() override { fs::remove_all(folder); }

  void run(const Command& command, Arguments arguments) const {
    arguments.options["config"] = {folder / "pool.conf"};
    EXPECT_EQ(command.run(arguments), 0);
  }

  [[nodiscard]] json json_of(const Command& command) const {
    testing::internal::CaptureStdout();
    EXPECT_NO_THROW(run(command, {{{"json", {}}}, {}}));
    return json::parse(testing::internal::GetCapturedStdout());
  }

  fs::path folder;
  fs::path database;
};

TEST_F(Reports, GroupsGivesValidJsonForAnyNameAndKey) {
  Store store = Store::open(database);
  EXPECT_THAT([&] { run(groups_command(), {}); }, ThrowsMessage<InputError>(HasSubstr("no cycle")));
  store.commit({.now = 100,
                .groups = {{.name = "<none>", .sort_key = HUGE_VAL, .place = 1},
                           {.name = "caf\xe9", .parent = "<none>", .requested = 2}}},
               {}, {});
  const json report = json_of(groups_command());
  EXPECT_EQ(report["order"], json::array({"caf\uFFFD", "<none>"}));
  EXPECT_EQ(report["groups"][0]["sort_key"], DBL_MAX);
  EXPECT_EQ(report["groups"][1]["starved"], true);
  EXPECT_EQ(report["groups"][1]["tag"], "starved");
}

TEST_F(Reports, UserprioSetsValuesAndShowsTheBestFirst) {
  run(userprio_command(), {{{"setfactor", {"ada@d", "2000"}}, {"setceil", {"ada@d", "4", "bo@d", "6"}}}, {}});
  run(userprio_command(), {{{"setceil", {"ada@d", "-1"}}, {"setfloor", {"bo@d", "2"}}}, {}});
  const json submitters = json_of(userprio_command())["submitters"];
  ASSERT_EQ(submitters.size(), 2);
  EXPECT_EQ(submitters[0]["name"], "bo@d");
  EXPECT_EQ(submitters[0]["factor"], 40) << "the one that a cycle would give";
  EXPECT_EQ(submitters[0]["ceiling"], 6);
  EXPECT_EQ(submitters[0]["floor"], 2);
  EXPECT_EQ(submitters[1]["priority"], 1000);
  EXPECT_TRUE(submitters[1]["ceiling"].is_null());
}

TEST_F(Reports, UserprioEditsAnExistingAccountWhateverItsName) {
  const std::string odd = "a b\n" + std::string(2000, 'c');
  Store::open(database).update([&](accounting::Ledger& ledger) { ledger.submitters[odd] = {}; });
  run(userprio_command(), {{{"setfactor", {odd, "7"}}, {"setceil", {odd, std::to_string(INT64_MAX)}}}, {}});
  EXPECT_EQ(Store::open_for_reading(database).ledger().submitters.at(odd),
            (accounting::Account{.factor = 7, .ceiling = INT64_MAX}));
}

TEST_F(Reports, UserprioRefusesBadValuesBeforeItWritesAnything) {
  struct Case {
    std::string why, option, name, value;
  };
  const Case cases[] = {
      {"below 1", "setfactor", "ada@d", "0.5"},
      {"no number", "setfactor", "ada@d", "nan"},
      {"not finite", "setfactor", "ada@d", "inf"},
      {"a comma is ambiguous", "setfactor", "ada@d", "1,000"},
      {"a fraction", "setceil", "ada@d", "1.5"},
      {"only -1 lifts a ceiling", "setceil", "ada@d", "-2"},
      {"negative", "setfloor", "ada@d", "-1"},
      {"a name without its domain", "setfloor", "ada", "1"},
      {"a blank in a name", "setfactor", "a b@d", "2"},
      {"a control character in a name", "setceil", "a\tb@d", "2"},
      {"a name over 1 KiB", "setfloor", std::string(1023, 'a') + "@d", "2"},
  };
  for (const auto& [why, option, name, value] : cases) {
    EXPECT_THROW(run(userprio_command(), {{{option, {name, value}}}, {}}), UsageError) << why;
    EXPECT_FALSE(fs::exists(database)) << why;
  }
}

}  // namespace
}  // namespace parley::cli
