#include "config/configuration.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <functional>

#include "classad/ascii.hpp"
#include "config/knobs.hpp"
#include "config/source.hpp"

namespace parley::config {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

struct Case {
  std::string_view why;
  std::string text;
  std::string_view want;
};

/// The result, or else the complaint.
std::string outcome(const std::function<std::string()>& attempt) {
  try {
    return attempt();
  } catch (const InputError& error) {
    return error.what();
  }
}

std::string value_of_a(const std::string& text) {
  return outcome([&] { return Configuration::parse(text).text("A").value_or("(not defined)"); });
}

/// In `line`, {0} counts from 0 and {1} from 1.
std::string repeated(std::string_view line, int times) {
  std::string text;
  for (int i = 0; i < times; ++i) text += fmt::format(fmt::runtime(line), i, i + 1);
  return text;
}

TEST(Language, GivesWhatHTCondorGives) {
  const Case cases[] = {
      {"a default grows by self-reference", "DAEMON_LIST = $(DAEMON_LIST) X\nA = $(DAEMON_LIST)", "MASTER X"},
      {"an emptied default is gone", "NEGOTIATOR_INTERVAL =\nA = [$(NEGOTIATOR_INTERVAL)]", "[]"},
      {"a fallback looks at the unexpanded text", "B = $(U)\nA = [$(B:d)]", "[]"},
      {"a path function takes a literal", "A = $Fn(/a/b.c)", "b"},
      {"a path function binds itself at once", "A = /x/y.z\nA = $Fn(A)", "y"},
      {"folders and extension imply the name", "P = /a/b/c/d.e\nA = $Fddb(P) $Fpx(P)", "b/c /a/b/c/d.e"},
      {"a leading dot starts no extension", "A = [$Fn(.rc)][$Fx(.rc)]", "[.rc][]"},
      {"a format keeps its commas", "A = $INT(3, %d, x)", " 3, x"},
      {"reals have sixteen digits", "A = $REAL(1e20) $REAL(1/3.0)", "1E+20 0.3333333333333333"},
      {"EVAL of bad syntax is empty", "B = 1 +\nA = [$EVAL(B)]", "[]"},
      {"a step skips values", "A = $RANDOM_INTEGER(4,5,10)", "4"},
      {"a short version matches any patch", "if version == 25.7\nA = 1\nendif", "1"},
      {"keywords are names before '='", "use = 1\nerror = 2\nA = $(use)$(error)", "12"},
      {"the subsystem is fixed", "SUBSYSTEM = Q\nA = $(SUBSYSTEM)", "NEGOTIATOR"},
      {"the host's name can be chosen", "NETWORK_HOSTNAME = cm.example.org\nA = $(HOSTNAME) $(TRUST_DOMAIN)",
       "cm cm.example.org"},
      {"so can its address", "NETWORK_INTERFACE = 127.*\nA = $(IP_ADDRESS)", "127.0.0.1"},
      {"blanks separate templates too", "use ROLE : Submit Execute\nA = $(DAEMON_LIST)",
       "MASTER SCHEDD STARTD"},
      {"the desktop policy reaches preemption",
       "use POLICY : UWCS_Desktop\nA = $SUBSTR(PREEMPTION_REQUIREMENTS,0,16)", "((SubmitterGroup"},
      {"a template of a later release", "use FEATURE : LIBRARIAN\nA = $(DAEMON_LIST)", "MASTER LIBRARIAN"},
      {"which this release does not define", "if ! defined use FEATURE:Librarian\nA = 1\nendif", "1"},
      {"an optional argument", "use FEATURE : AssignProjectName(m, /f)\nA = $(CLASSAD_USER_MAPFILE_m)", "/f"},
      {"failover's templates",
       "use EXPERIMENTAL : HADSharedPort(NEGOTIATOR, cm)\nA = $(HAD_CONTROLLEE)$(HAD_LIST)",
       "NEGOTIATOR cm:9618"},
      {"an annex needs a fixed port",
       "NETWORK_HOSTNAME = h\nuse ROLE : Personal\nuse FEATURE : HPC_ANNEX\nA = $(COLLECTOR_HOST)", "h:9618"},
      {"appending", "A += x\nA+=y\nA +,= z\nA +&&= $(B)\nB = w", "x y,z && w"},
      {"appending to a default", "DAEMON_LIST += HAD\nA = $(DAEMON_LIST)", "MASTER HAD"},
      {"no shell sees a command", "include command : echo A = 'x;' *", "'x;' *"},
      {"a quoted command has quoted words", "include command : \"echo 'A = x  y'\"", "x  y"},
      {"an optional command may be missing", "include ifexist command : /no/such/program\nA = 1", "1"},
  };
  for (const auto& [why, text, want] : cases) EXPECT_EQ(value_of_a(text), want) << why;
}

TEST(Language, AFaultIsNamedWithItsPlace) {
  using namespace std::string_literals;
  const Case cases[] = {
      {"a circle", "A = $(B)\nB = $(C)\nC = $(B)",
       "1:5: A: macros refer to each other: B (2:5) -> C (3:5) -> B"},
      {"a circle through a computed name", "P = A\nA = $($(P))", "refer to each other: A (2:5) -> A"},
      {"a circle through a function", "A = $INT(A)", "refer to each other"},
      {"a hyphen", "\n  GROUP_QUOTA_a-b = 1", "2:3: 'GROUP_QUOTA_a-b' is not a name"},
      {"two words, of which HTCondor takes the first", "TWO WORDS = 1", "but not ' '"},
      {"a no-break space", "A\xC2\xA0= 1", "the byte 0xC2"},
      {"an open if", "A = 1\nif true", "2:1: this 'if' has no 'endif'"},
      {"a choice out of range", "A = $CHOICE(2,x,y)", "the list has no item 2"},
      {"a format for two values", "A = $INT(1,%d %d)", "is not a format"},
      {"a template's arguments", "\nuse POLICY : Want_Hold_If(X)", "2:1: POLICY : Want_Hold_If needs 3"},
      {"UTF-16", "\xFF\xFEx\0"s, "UTF-16"},
      {"UTF-16 without a mark", "A\0=\0"s, "1:2: a NUL byte"},
      {"old Macintosh line ends", "A = 1\rB = 2\r", "1:6: a line ends in CR alone"},
  };
  for (const auto& [why, text, want] : cases) EXPECT_THAT(value_of_a(text), HasSubstr(want)) << why;
}

TEST(Language, WhatIsLikelyAMistakeWarns) {
  const Case cases[] = {
      {"a comment inside a continuation", "A = x \\\n# note", "2:1: this comment ends the continued line"},
      {"else if", "if false\nelse if false\nendif", "2:1: as in HTCondor, 'else if'"},
      {"a failed command", "include command : false", "1:1: 'false' failed with status 1"},
      {"a trailing comment", "A = \"x # y\"\nB = x # y", "2:5: the value of B holds a '#'"},
      {"text pasted from a web page", "A = x,\xC2\xA0y", "a no-break space"},
      {"a word processor's dash", "A = 2 \xE2\x80\x93 1", "a typographic dash"},
      {"a colon", "A : 1", "write '='"},
  };
  for (const auto& [why, text, want] : cases) {
    const auto configuration = Configuration::parse(text);
    ASSERT_EQ(configuration.warnings().size(), 1) << why;
    EXPECT_THAT(to_string(configuration.warnings()[0]), HasSubstr(want)) << why;
  }
}

TEST(Diagnostics, HoldTheKnobAndTheFixApartFromTheMessage) {
  const auto configuration = Configuration::parse("\nHFS_ROUND_ROBIN_RATE = 2");
  const InputError error{configuration.diagnostic("GROUP_QUOTA_ROUND_ROBIN_RATE", "too low", "raise it")};
  EXPECT_EQ(error.diagnostic().knob, "HFS_ROUND_ROBIN_RATE") << "the name under which it was set";
  EXPECT_EQ(error.diagnostic().message, "too low");
  EXPECT_EQ(error.diagnostic().fix, "raise it");
  EXPECT_STREQ(error.what(), "2:24: too low; raise it");
  EXPECT_EQ(to_string(configuration.diagnostic("GROUP_NAMES", "not set")), "not set");
}

TEST(Limits, EachIsNamed) {
  const std::string mebibyte = "M = x\n" + repeated("M = $(M)$(M)\n", 20);
  const Case cases[] = {
      {"doubling at once", "A = x\n" + repeated("A = $(A)$(A)\n", 60),
       "24:5: A: the value grows past the limit of 4 MiB"},
      {"doubling late", "A = $(M60)\nM0 = x\n" + repeated("M{1} = $(M{0})$(M{0})\n", 60), "limit of 4 MiB"},
      {"a long chain", "A = $(M0)\n" + repeated("M{0} = $(M{1})\n", 5000),
       "references nest past the limit of 200"},
      {"nested references", "A = " + repeated("$(U:", 100000), "nest past the limit of 200"},
      {"nested conditions", repeated("if true\n", 5000), "'if' nests past the limit of 200"},
      {"many large values", mebibyte + repeated("N{0} = $(M)\nA = $(A)$SUBSTR(N{0},0,1)\n", 1000),
       "limit on the total work"},
      {"a wide format", "A = $INT(1,%2000000000d)", "limit of 5 digits"},
      {"an endless file", "include : /dev/zero", "larger than the limit of 16 MiB"},
      {"an endless command", "include command : yes", "larger than the limit of 16 MiB"},
  };
  for (const auto& [why, text, want] : cases)
    EXPECT_THAT(value_of_a(text).substr(0, 500), HasSubstr(want)) << why;
}

TEST(Limits, LeaveRoomForLargeSites) {
  const auto site = Configuration::parse(
      repeated("GROUP_NAMES = $(GROUP_NAMES), group_{0}\nGROUP_QUOTA_group_{0} = {1}\n", 5000));
  EXPECT_EQ(site.list("GROUP_NAMES").size(), 5000);
  EXPECT_EQ(site.optional_real("GROUP_QUOTA_group_4999"), 5000);
  EXPECT_EQ(value_of_a("A = [$(M60)]\n" + repeated("M{1} = $(M{0})$(M{0})\n", 60)), "[]")
      << "each macro expands once";
}

/// The knob that the text's last line sets, read as its type.
std::string typed(const std::string& text) {
  const Knob& knob =
      *find_knob(ascii::items(std::string_view{text}.substr(text.rfind('\n') + 1), " =").front());
  const std::string name =
      knob.name.find('<') == std::string::npos ? std::string{knob.name} : text.substr(0, text.find(' '));
  return outcome([&]() -> std::string {
    const auto configuration = Configuration::parse(text);
    classad::ExprPool pool;
    if (knob.type == KnobType::boolean) return fmt::format("{}", configuration.boolean(name));
    if (knob.type == KnobType::real) return fmt::format("{}", configuration.real(name));
    if (knob.type == KnobType::expression)
      return configuration.expression(name, pool) == nullptr ? "none" : "some";
    return fmt::format("{}", configuration.integer(name));
  });
}

TEST(Typed, ValuesAreReadAsHTCondorReadsThem) {
  const Case cases[] = {
      {"a number is a truth", "GROUP_AUTOREGROUP = 0.5", "true"},
      {"so is a comparison", "X = 2\nGROUP_AUTOREGROUP = $(X) > 3", "false"},
      {"yes is unambiguous", "GROUP_AUTOREGROUP = Yes", "true"},
      {"a leading zero is not octal", "NEGOTIATOR_INTERVAL = 010", "10"},
      {"a real is truncated", "NEGOTIATOR_INTERVAL = 1.9", "1"},
      {"an expression", "NEGOTIATOR_INTERVAL = max({1, 2 * $(MINUTE)})", "120"},
      {"empty means the default", "NEGOTIATOR_INTERVAL = $(UNSET)", "60"},
      {"integers divide as integers", "GROUP_QUOTA_DYNAMIC_a = 1/4", "0"},
      {"C's spelling of a real", "GROUP_QUOTA_a = 5.", "5"},
      {"a size", "MAX_NEGOTIATOR_LOG = 100 Mb", "104857600"},
      {"a size in bytes", "MAX_NEGOTIATOR_LOG = 5 * 1000000000", "5000000000"},
      {"a size's default follows all logs'", "MAX_DEFAULT_LOG = 1.5K\nMAX_NEGOTIATOR_LOG =", "1536"},
      {"a former name", "HFS_MAX_ALLOCATION_ROUNDS = 7", "7"},
      {"the present name wins", "GROUP_QUOTA_MAX_ALLOCATION_ROUNDS = 2\nHFS_MAX_ALLOCATION_ROUNDS = 7", "2"},
      {"an expression's former name", "GROUP_DYNAMIC_MACH_CONSTRAINT = Cpus > 1", "some"},
      {"an emptied expression is off", "NEGOTIATOR_PRE_JOB_RANK =", "none"},
  };
  for (const auto& [why, text, want] : cases) EXPECT_EQ(typed(text), want) << why;
}

TEST(Typed, ABadValueNamesTheKnobAndItsPlace) {
  const Case cases[] = {
      {"on is no truth", "\nGROUP_AUTOREGROUP = on",
       "2:21: GROUP_AUTOREGROUP is 'on': it must be true or false"},
      {"a trailing comment", "NEGOTIATOR_INTERVAL = 12 # note", "a comment needs a line of its own"},
      {"a quoted number", "NEGOTIATOR_INTERVAL = \"5\"", "must be an integer"},
      {"32 bits", "NEGOTIATOR_INTERVAL = 3000000000", "at most 2147483647"},
      {"a family's range", "GROUP_QUOTA_DYNAMIC_a = 50", "at most 1"},
      {"a decimal comma", "GROUP_QUOTA_DYNAMIC_a = 0,5", "must be a number"},
      {"infinity", "PRIORITY_HALFLIFE = inf", "must be a number"},
      {"the former name is the one blamed", "HFS_MAX_ALLOCATION_ROUNDS = 0",
       "HFS_MAX_ALLOCATION_ROUNDS is '0'"},
      {"a rotation by time", "MAX_NEGOTIATOR_LOG = 1 day", "must be a size"},
      {"bad syntax", "\nGROUP_SORT_EXPR = 1 + * 2", "2:19: GROUP_SORT_EXPR: "},
      {"and where in the value", "GROUP_SORT_EXPR = 1 + * 2", "at '* 2'"},
  };
  for (const auto& [why, text, want] : cases) EXPECT_THAT(typed(text), HasSubstr(want)) << why;
}

TEST(Configuration, NamesDropThisNegotiatorsPrefix) {
  EXPECT_THAT(Configuration::parse("b = 1\nNEGOTIATOR.A = 2\nA = 3\nSCHEDD.C = 4").names(),
              ElementsAre("A", "b", "SCHEDD.C"));
}

TEST(Configuration, WithChangesOnlyTheCopy) {
  const auto before = Configuration::parse("NEGOTIATOR.A = 1\nB = $(A)0");
  EXPECT_EQ(before.with("a=$(A)2").text("B"), "120");
  EXPECT_EQ(before.text("B"), "10");
  EXPECT_THROW((void)before.with("include : file"), InputError);
}

TEST(Configuration, RemembersWhatHTCondorWouldRefuse) {
  const auto found = Configuration::parse("\xEF\xBB\xBFX = no\nGROUP_ACCEPT_SURPLUS_a = $(X)").extensions();
  ASSERT_EQ(found.size(), 2);
  EXPECT_THAT(found[0].message, HasSubstr("byte-order mark"));
  EXPECT_EQ(to_string(found[1]), "2:26: HTCondor refuses 'no' for GROUP_ACCEPT_SURPLUS_a; write false");
}

TEST(Load, AnEndlessIncludeNamesTheLimit) {
  const auto file = std::filesystem::path{testing::TempDir()} / fmt::format("parley-endless-{}", getpid());
  std::ofstream{file} << "\ninclude : " << file.native();
  EXPECT_THAT(outcome([&] { return Configuration::load({.file = file}).text("A").value_or(""); }),
              HasSubstr(file.native() + ":2:1: includes nest past the limit of 20"));
  std::filesystem::remove(file);
}

TEST(Load, SitesGiveTheValuesRecordedFromHTCondor) {
  const auto folder = std::filesystem::path{PARLEY_TEST_DATA} / "configs";
  const std::string recorded = read_file(folder / "values.txt");
  Configuration site;
  int checked = 0;
  for (const std::string_view line : ascii::items(recorded, "\n")) {
    if (line.starts_with('[')) {
      site = Configuration::load({.file = folder / line.substr(1, line.size() - 2)});
    } else if (!line.starts_with('#')) {
      const std::string_view name = line.substr(0, line.find(' '));
      std::string value = site.text(name).value_or("");
      while (value.find('\n') != std::string::npos) value.replace(value.find('\n'), 1, "\\n");
      EXPECT_EQ(fmt::format("{} = {}", name, value), line);
      ++checked;
    }
  }
  EXPECT_GT(checked, 0);
}

}  // namespace
}  // namespace parley::config
