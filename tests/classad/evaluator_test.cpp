#include "classad/evaluator.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <optional>
#include <random>
#include <string>
#include <vector>

#include "classad/formats/ad_file.hpp"
#include "classad/function.hpp"
#include "classad/pattern.hpp"
#include "classad/print.hpp"
#include "classad/user_maps.hpp"

namespace parley::classad {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsSupersetOf;
using ::testing::ThrowsMessage;

struct Case {
  std::string_view why, expression, want;
};

std::string repeated(std::string_view text, int times) {
  std::string result;
  for (int i = 0; i < times; ++i) result += text;
  return result;
}

/// `[a0 = first; a1 = <step with @ for a0>; ...].a<length>`
std::string ladder(std::string_view first, std::string_view step, int length) {
  std::string text = fmt::format("[a0 = {}", first);
  for (int i = 1; i <= length; ++i) {
    text += fmt::format("; a{} = ", i);
    for (const char c : step) text += c == '@' ? fmt::format("a{}", i - 1) : std::string{c};
  }
  return text + fmt::format("].a{}", length);
}

class Evaluate : public ::testing::Test {
 protected:
  const Expr& parse(std::string_view text) { return pool.parse(text, Syntax::new_strings); }
  const Ad& ad(std::string_view text) { return *parse(text).as<Record>()->ad; }
  std::string value_of(std::string_view text) {
    return to_string(evaluator.evaluate(parse(text), my, target));
  }

  void check(std::initializer_list<Case> cases) {
    for (const auto& [why, expression, want] : cases) EXPECT_EQ(value_of(expression), want) << why;
  }

  std::vector<std::string_view> computed_names() {
    std::vector<std::string_view> spellings;
    for (const Name& name : evaluator.computed_names()) spellings.push_back(name.spelling());
    return spellings;
  }

  ExprPool pool;
  Evaluator evaluator{{.now = 1'700'000'000}};
  Ad my;
  const Ad* target = nullptr;
};

TEST_F(Evaluate, ElvisBindsTightly) {
  check({{"it is (1 ?: 2) + 3", "1 ?: 2 + 3", "4"},
         {"the comparison comes last", R"("Copy" ?: "" != "Copy")", "false"},
         {"with a blank it binds least", "1 ? : 2 + 3", "1"},
         {"an error is not replaced", "error ?: 1", "error"}});
}

TEST_F(Evaluate, LogicIsThreeValuedAndLeftToRight) {
  check({{"false settles a conjunction", "undefined && false", "false"},
         {"an error on the left is final", "error || true", "error"},
         {"an error on the right is not reached", "false && error", "false"},
         {"identity never yields undefined", "Missing =?= 1", "false"}});
}

TEST_F(Evaluate, WhatCppLeavesUndefinedHasAnAnswer) {
  check({{"a shift count is taken modulo 64", "1 << 65", "2"},
         {"a negative count too", "1 << -63", "2"},
         {"a large real saturates", "int(1e30)", "9223372036854775807"},
         {"NaN is no number", R"(int(real("NaN")))", "0"},
         {"the remainder by -1 would trap", "quantize(-9223372036854775808, -1)", "-9223372036854775808"},
         {"offsets do not overflow", R"(substr("ab", -9223372036854775808, 9223372036854775807))", R"("ab")"},
         {"beyond the calendar", "getYear(absTime(9223372036854775807))", "error"},
         {"an empty match moves on", R"(replaceAll("x*", "ab", "-"))", R"("-a-b-")"}});
}

TEST_F(Evaluate, MistakesOfHTCondorAreNotCopied) {
  check({{"it rounds to -7", "pow(-2, 3)", "-8"},
         {"it starts from zero", R"(stringListMax("-3,-1"))", "-1"},
         {"it gives 0", "quantize(-9, 8)", "-8"}});
}

TEST_F(Evaluate, OdditiesOfHTCondorAreKept) {
  my = ad("[A = x + TARGET.y]");
  check(
      {{"a bad pattern is no error here", R"(regexpMember("(", {"a"}))", "false"},
       {"a leading mark is the separator", R"(envV1ToV2("|A=1;2|B=3"))", R"("A=1;2 B=3")"},
       {"a boolean is no factor of a time", "relTime(5) * true", "error"},
       {"nothing but an undefined separator", "join(undefined)", "undefined"},
       {"a list's names are the caller's", "[G = [v = 1]; L = {G}; n = [G = [v = 7]; r = L.v]].n.r", "{ 7 }"},
       {"a boolean is no time", "isError(absTime(true)) && isError(relTime(false))", "true"},
       {"unlike unparse(), it takes any reference", "unresolved(MY.A)", R"("x,y")"}});
}

TEST_F(Evaluate, AttributesHideMyAndTarget) {
  target = &ad("[x = 3]");
  my = ad("[x = 1; my = [x = 2]; target = [x = 4]]");
  check({{"hidden", "MY.x", "2"}, {"hidden", "TARGET.x", "4"}, {"a synonym is not", "other.x", "3"}});
}

TEST_F(Evaluate, EachContextSeesBothAdsOfAMatch) {
  my = ad("[Need = Capability >= 8; Own = 1; Caches = {[Size = 2]}; Size = 77]");
  target = &ad("[Gpus = {A, B}; A = [Capability = 7.5]; B = [Capability = 8.9]; Theirs = 5]");
  check({{"the idiom for GPUs", "countMatches(MY.Need, TARGET.Gpus)", "1"},
         {"a bare name reaches the other ad", "evalInEachContext(Theirs + 0, Caches)", "{ 5 }"},
         {"and from there this one", "evalInEachContext(Own + 0, TARGET.Gpus)", "{ 1,1 }"},
         {"TARGET is that of the list's holder", "evalInEachContext(TARGET.Own + 0, Gpus)", "{ 1,1 }"},
         {"a lone name is the caller's", "evalInEachContext(Size, Caches)", "{ 77 }"},
         {"in parentheses it is the item's", "evalInEachContext((Size), Caches)", "{ 2 }"},
         {"a missing requirement", "countMatches(MY.Missing, TARGET.Gpus)", "0"},
         {"a lone name that nobody has loses the list", "evalInEachContext(Capability, TARGET.Gpus)",
          "undefined"},
         {"but not the rest of the expression", "countMatches(MY.Missing, TARGET.Gpus) + Own", "1"}});
}

TEST_F(Evaluate, EachLimitAbandonsTheEvaluation) {
  const struct {
    std::string_view why;
    std::string expression;
    Limit limit;
  } cases[] = {
      {"a circle", "[a = b; b = a].a", Limit::depth},
      {"a circle through a list", "[a = {a[0]}].a[0]", Limit::depth},
      {"a circle through a function", "[a = {sum(a)}; b = sum(a)].b", Limit::depth},
      {"a circle through a selection", "[a = {a}; b = a.x].b", Limit::depth},
      {"a circle through eval()", R"-([a = "eval(a)"; b = eval(a)].b)-", Limit::depth},
      {"a long chain of references", ladder("1", "@", 500), Limit::depth},
      {"deep trees on top of each other",
       ladder("1", repeated("strcat(", 400) + "@" + repeated(")", 400), 390), Limit::depth},
      {"doubling work", ladder("1", "@ + @", 60), Limit::steps},
      {"doubling a list's text", ladder("{1}", "evalInEachContext((@), {[], []})", 60), Limit::steps},
      {"comparing long strings", ladder('"' + repeated("x", 1'000'000) + '"', "@ == a0 ? a0 : 0", 50),
       Limit::steps},
      {"multiplying a string", ladder('"' + repeated("x", 1'000'000) + '"', "strcat(@, @, @, @, @, @)", 1),
       Limit::memory},
      {"exponential backtracking", R"(regexp("^(a+)+$", ")" + repeated("a", 50) + R"(!"))",
       Limit::backtracking},
      {"scanning again from every position", R"-(regexp("(?=a*+[bc])", ")-" + repeated("a", 100'000) + "\")",
       Limit::backtracking},
  };
  for (const auto& [why, expression, limit] : cases) {
    EXPECT_EQ(value_of("isError(" + expression + ")"), "error") << why;
    EXPECT_EQ(evaluator.limit_hit(), limit) << why;
    EXPECT_EQ(value_of("strcat(1 + 1)"), R"("2")") << why;
    EXPECT_EQ(evaluator.limit_hit(), Limit::none) << why;
  }
}

TEST_F(Evaluate, LargeExpressionsWithinTheLimitsWork) {
  EXPECT_EQ(value_of("1" + repeated(" + 1", 9'990)), "9991");
  EXPECT_EQ(value_of("x" + repeated(" || x", 9'990) + " || true"), "true");
  EXPECT_EQ(value_of("x" + repeated(".x", 9'990)), "undefined");
  EXPECT_EQ(value_of("[a = {MY}; b = 7]" + repeated(".a[0]", 4'990) + ".b"), "7");
  EXPECT_EQ(value_of(repeated("false ? 0 : ", 450) + repeated("!", 41) + "true"), "false");
  EXPECT_EQ(value_of(ladder("0", "@ + 1", 390)), "390");
  std::string hosts = "node0";
  for (int i = 1; i < 2000; ++i) hosts += fmt::format("|node{}", i);
  EXPECT_EQ(value_of(fmt::format(R"(regexp("^({})$", "node1999"))", hosts)), "true");
}

TEST_F(Evaluate, ALimitDoesNotDependOnWhatIsCached) {
  std::string expression = "0";
  for (int i = 0; i < 30; ++i) expression += fmt::format(R"( + eval("{}{}"))", i, repeated(" ", 5000));
  for (int round = 0; round < 3; ++round) {
    EXPECT_EQ(value_of(expression), "error");
    EXPECT_EQ(evaluator.limit_hit(), Limit::steps);
  }
}

TEST_F(Evaluate, AnswersStayRightAsTheCachesTurnOver) {
  for (int i = 0; i < 3000; ++i)
    ASSERT_EQ(value_of(fmt::format(R"(regexp("^{0}$", "{0}") && eval("{0}") == {0})", i)), "true");
}

TEST_F(Evaluate, StepsGrowWithTheLengthOfStrings) {
  value_of(R"(stringListMember("x", ")" + repeated("a,", 80'000) + "\")");
  EXPECT_GE(evaluator.steps(), 10'000);
}

TEST_F(Evaluate, RecoversFromAnAttributeThatDoesNotParse) {
  EXPECT_THROW(
      {
        const AdFile file = read_ad_text("A = 1 + B\nB = 1 +\n", "bad.ads", pool);
        evaluator.evaluate(parse(R"(eval("A"))"), file.ads[0]);
      },
      InputError);
  EXPECT_EQ(value_of("[Later = 1].Later"), "1");
  EXPECT_THAT(computed_names(), ::testing::Not(::testing::Contains("Later")));
}

TEST_F(Evaluate, RemembersComputedNames) {
  my = ad("[Known = Indirect; Plain = 1]");
  value_of(R"(Plain + MY[strcat("Ab", "sent")] + MY["ABSENT"])");
  EXPECT_THAT(computed_names(), ElementsAre("Absent"));
  value_of(R"(eval("Known") + eval("{TARGET.Late}")[0])");
  EXPECT_THAT(computed_names(), IsSupersetOf({"Known", "Indirect", "Late"}));
}

TEST_F(Evaluate, InventedNamesDoNotCrowdOutRealOnes) {
  my = ad("[Real = 1]");
  const Expr& invent = parse("MY[string(random(1000000000))]");
  for (int i = 0; i < 70'000; ++i) evaluator.evaluate(invent, my);
  EXPECT_EQ(value_of(R"(MY["Real"])"), "1");
  EXPECT_EQ(computed_names().size(), 65'537);
  EXPECT_EQ(computed_names().back(), "Real");
}

TEST_F(Evaluate, ChanceFollowsTheSeed) {
  const std::string first = value_of("random()");
  EXPECT_NE(value_of("random()"), first);
  evaluator = Evaluator{{.now = 1'700'000'000}};
  EXPECT_EQ(value_of("random()"), first);
}

TEST_F(Evaluate, UsageComesFromTheEnvironment) {
  const struct : Usage {
    double of_submitter(std::string_view name) const override { return name == "ada" ? 2 : 0; }
    double of_submitters_group(std::string_view name) const override { return name == "ada" ? 7.5 : 0; }
  } usage;
  EXPECT_EQ(value_of(R"(ResourcesInUseByUser("ada"))"), "error");
  evaluator = Evaluator{{.usage = &usage}};
  check({{"a user", R"(ResourcesInUseByUser("ada"))", "2.0"},
         {"a group", R"(ResourcesInUseByUsersGroup("ada"))", "7.5"},
         {"not a name", "ResourcesInUseByUser(undefined)", "error"}});
}

// stringListMember jumps between occurrences; stringListIMember reads item by item.
TEST_F(Evaluate, TheFastMembershipTestAgreesWithThePlainOne) {
  std::mt19937 random{1};
  const auto text = [&](unsigned longest) {
    std::string result(random() % (longest + 1), ' ');
    for (char& c : result) c = "aab ,;"[random() % 6];
    return result;
  };
  int members = 0;
  for (int i = 0; i < 3000; ++i) {
    const std::string arguments = fmt::format(R"(("{}", "{}", "{}"))", text(3), text(12), text(3));
    const std::string plain = value_of("stringListIMember" + arguments);
    ASSERT_EQ(value_of("stringListMember" + arguments), plain) << arguments;
    members += plain == "true" ? 1 : 0;
  }
  EXPECT_GT(members, 20);
}

TEST(Functions, SayWhatTheyRead) {
  const std::pair<std::string_view, Reads> cases[] = {{"STRCAT", Reads::nothing},
                                                      {"ifThenElse", Reads::nothing_but_may_return_argument},
                                                      {"random", Reads::chance},
                                                      {"ResourcesInUseByUsersGroup", Reads::usage},
                                                      {"countMatches", Reads::each_context},
                                                      {"unresolved", Reads::source},
                                                      {"eval", Reads::computed_names}};
  for (const auto& [name, reads] : cases) EXPECT_EQ(find_function(Name{name})->reads, reads) << name;
  EXPECT_EQ(find_function(Name{"noSuchFunction"}), nullptr);
}

TEST(Patterns, MatchOrSayWhyNot) {
  EXPECT_TRUE(Pattern("^A.c", "i").matches("abc"));
  EXPECT_FALSE(Pattern{"^A.c"}.matches("abc"));
  EXPECT_TRUE(Pattern{std::string_view{}}.matches({}));
  EXPECT_THAT([] { return Pattern{"a("}; }, ThrowsMessage<InputError>(HasSubstr("closing parenthesis")));
  EXPECT_THAT([] { return Pattern{"^(a+)+$"}.matches(repeated("a", 50) + "!"); },
              ThrowsMessage<InputError>(HasSubstr("backtracking")));
}

TEST(UserMap, TheFirstLineThatFitsWins) {
  UserMaps maps;
  maps.add("groups",
           "\xEF\xBB\xBF# Who is where\r\n* ada first\r\n\r\n* /^a(.*)/i \"rest \\1\"\r\n* abe hidden\r\n"
           "ssl bo certified\r\n* ada second",
           {});
  const struct {
    std::string_view why, map, key;
    std::optional<std::string> want;
  } cases[] = {{"a word above a pattern", "groups", "ada", "first"},
               {"a pattern above a word", "GROUPS", "abe", "rest be"},
               {"words have case, and this pattern has none", "groups", "ADA", "rest DA"},
               {"another method's line", "groups", "bo", std::nullopt},
               {"that method", "groups.ssl", "bo", "certified"},
               {"no such map", "sites", "ada", std::nullopt}};
  for (const auto& [why, map, key, want] : cases) EXPECT_EQ(maps.look_up(map, key).text, want) << why;
}

TEST(UserMap, ABadLineIsRefusedWithItsPlace) {
  const std::pair<std::string, std::string> cases[] = {{"ada physics", "three fields"},
                                                       {"* \"ada physics", "closing \""},
                                                       {"* /(/ physics", "bad pattern"},
                                                       {"# note\r* ada physics\r", "carriage return"},
                                                       {{"*\0 \0a\0", 6}, "UTF-16"}};
  for (const auto& [line, message] : cases) {
    const std::string text = "* bo biology\n" + line;
    EXPECT_THAT([&] { UserMaps{}.add("groups", text, {"groups.map", 1}); },
                ThrowsMessage<InputError>(::testing::AllOf(HasSubstr("groups.map:2:"), HasSubstr(message))));
  }
}

}  // namespace
}  // namespace parley::classad
