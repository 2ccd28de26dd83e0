#include <gmock/gmock.h>

#include <cstdlib>
#include <random>
#include <string>
#include <thread>
#include <vector>

#include "classad/ad.hpp"
#include "classad/expr_pool.hpp"
#include "classad/grammar.hpp"
#include "classad/literal_text.hpp"
#include "classad/node_table.hpp"
#include "classad/operators.hpp"
#include "classad/print.hpp"
#include "classad/time_text.hpp"
#include "tests/classad/random_expressions.hpp"

namespace parley::classad {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

struct SyntaxCase {
  std::string_view why, text, want;
};

/// The text printed back, or the complaint about it.
std::string reprint(std::string_view text, Syntax from = Syntax::new_strings,
                    Syntax to = Syntax::new_strings) {
  try {
    ExprPool pool;
    return to_string(pool.parse(text, from), to);
  } catch (const InputError& error) {
    return error.what();
  }
}

/// The tree in prefix form: "(+ 1 2)".
std::string shape_of(const Expr& expr) {
  const auto* operation = expr.as<Operation>();
  if (operation == nullptr) return to_string(expr);
  std::string text = "(" + std::string{notation_of(operation->op).symbol};
  for (const Expr* operand : operation->operands) text += " " + shape_of(*operand);
  return text + ")";
}

std::string repeat(std::string_view piece, std::size_t count) {
  std::string text;
  while (count-- > 0) text += piece;
  return text;
}

TEST(Grammar, CannotLoopWithoutProgress) {
  EXPECT_EQ(count_grammar_problems(), 0U);
}

TEST(Grammar, BindsAsHTCondorDoes) {
  constexpr SyntaxCase cases[] = {
      {"equal operators group left", "a - b - c", "(- (- a b) c)"},
      {"each level binds tighter than the last", "a || b && c | d ^ e & f == g < h << i + j * k",
       "(|| a (&& b (| c (^ d (& e (== f (< g (<< h (+ i (* j k))))))))))"},
      {"?: binds tighter than a sum", "1 ?: 2 + 3", "(+ (?: 1 2) 3)"},
      {"and than a prefix", "!a ?: b", "(! (?: a b))"},
      {"but not than a subscript", "a ?: b[1]", "(?: a ([ b 1))"},
      {"with a blank it binds least", "1 ? : 2 + 3", "(? : 1 (+ 2 3))"},
      {"choices group right", "a ? b : c ? d : e", "(? a b (? c d e))"},
      {"a sign that touches a number is part of it", "-5 - - 5", "(- -5 (- 5))"},
      {"unless it follows an operand", "a -5", "(- a 5)"},
      {"comments are blanks", "8 / /* by */ 2 // the rest", "(/ 8 2)"},
  };
  ExprPool pool;
  for (const auto& [why, text, want] : cases)
    EXPECT_EQ(shape_of(pool.parse(text, Syntax::new_strings)), want) << why;
}

TEST(Grammar, SaysWhereAndWhatItExpected) {
  constexpr SyntaxCase cases[] = {
      {"an empty text", "", "1:1: expected a value"},
      {"an open bracket", "(a + b", "1:7: expected ')'"},
      {"lines are counted", "a +\n  * b", "2:3: expected a value"},
      {"= is no comparison", "a = 1", "1:3: expected an operator"},
      {"numbers have no units", "10K", "1:3: malformed number"},
      {"an open string", "\"abc", "1:5: the string lacks"},
      {"an open comment", "7 /* x", "1:3: the comment lacks"},
      {"times are read by the parser", "absTime(\"soon\")", "1:8: absTime needs"},
      {"strings hold no NUL", R"("a\0")", "1:2: a string cannot hold"},
  };
  for (const auto& [why, text, want] : cases)
    EXPECT_THAT(reprint(text), StartsWith(std::string{want})) << why;
}

TEST(Grammar, ReadsOldStrings) {
  constexpr SyntaxCase cases[] = {
      {"a backslash is itself", R"("C:\temp")", R"("C:\\temp")"},
      {"except before a quote", R"("say \"hi\"")", R"("say \"hi\"")"},
      {"unless that ends the text", R"("tail\" )", R"("tail\\")"},
      {"backslashes do not pair up", R"("a\\"b")", R"("a\\\"b")"},
  };
  for (const auto& [why, text, want] : cases) EXPECT_EQ(reprint(text, Syntax::old_strings), want) << why;
}

TEST(Grammar, AcceptsUpToEachLimitAndNamesItBeyond) {
  const auto nested = [](std::size_t depth) { return repeat("(", depth) + "1" + repeat(")", depth); };
  const auto chain = [](std::size_t terms) { return "a" + repeat(" || a", terms - 1); };
  EXPECT_EQ(reprint(nested(kMaxNesting)), nested(kMaxNesting));
  EXPECT_EQ(reprint(chain(kMaxHeight)), chain(kMaxHeight));
  EXPECT_THAT(reprint(nested(kMaxNesting + 1)), HasSubstr("nesting limit"));
  EXPECT_THAT(reprint(chain(kMaxHeight + 1)), HasSubstr("height limit"));
  for (const std::string_view opener : {"(", "{", "[a=", "f(", "a[", "a?"}) {
    EXPECT_THAT(reprint(repeat(opener, 100'000)), HasSubstr("nesting limit")) << opener;
  }
  for (const std::string_view link : {"!", "a ?: ", "a ? b : ", "a."}) {
    EXPECT_THAT(reprint(repeat(link, 100'000) + "a"), HasSubstr("height limit")) << link;
  }
  EXPECT_THAT(reprint(std::string(kMaxExpressionBytes + 1, 'a')), HasSubstr("size limit"));
}

TEST(ExprPool, EqualSubtreesShareAnAddressOnAnyThread) {
  ExprPool pool;
  const Expr* left = nullptr;
  std::jthread other{
      [&] { left = pool.parse("f({1,[a=x]}) && b", Syntax::old_strings).as<Operation>()->operands[0]; }};
  const Expr* whole = &pool.parse("f( { 1, [a = 0; a = x;] } )", Syntax::new_strings);
  other.join();
  EXPECT_EQ(left, whole);
  EXPECT_EQ(whole->height, 4);
  EXPECT_FALSE(whole->constant);
  EXPECT_TRUE(pool.parse("{1 + 2, [a = -3]}", Syntax::new_strings).constant);
}

TEST(ExprPool, KeepsLookalikesApart) {
  ExprPool pool;
  std::vector<const Expr*> seen;
  for (const auto* text :
       {"0", "0.0", "-0.0", "false", "\"a\"", "\"A\"", "a", "A", ".a", "a()", "{}", "[]", "(a)"}) {
    const Expr* tree = &pool.parse(text, Syntax::new_strings);
    EXPECT_THAT(seen, ::testing::Not(::testing::Contains(tree))) << text;
    seen.push_back(tree);
  }
}

TEST(Print, ParsesBackToTheSameTree) {
  ExprPool pool;
  testing::RandomExpressions expressions{1};
  for (int i = 0; i < 3000; ++i) {
    const std::string text = expressions.next();
    const Expr& tree = pool.parse(text, Syntax::new_strings);
    ASSERT_EQ(&pool.parse(to_string(tree), Syntax::new_strings), &tree) << text;
  }
}

TEST(Print, AddsTheParenthesesThatABuiltTreeLacks) {
  NodeTable nodes;
  const Expr* one = &nodes.literal(Value::integer(1));
  const Expr* sum = &nodes.operation(Op::add, std::vector{one, one});
  EXPECT_EQ(to_string(nodes.operation(Op::multiply, std::vector{sum, sum})), "(1 + 1) * (1 + 1)");
  EXPECT_EQ(to_string(nodes.operation(Op::subtract, std::vector{sum, sum})), "1 + 1 - (1 + 1)");
}

TEST(Print, SpellsAsHTCondorDoes) {
  constexpr SyntaxCase cases[] = {
      {"reals", "{1.5, 0.0}", "{ 1.500000000000000E+00,0.0 }"},
      {"prefixes and identity", "!a =?= -b", " !a is  -b"},
      {"short names first", "[Ab=1; C=3; b=4]", "[ b = 4; C = 3; Ab = 1 ]"},
  };
  ExprPool pool;
  for (const auto& [why, text, want] : cases) {
    EXPECT_EQ(to_condor_string(pool.parse(text, Syntax::new_strings)), want) << why;
  }
}

TEST(QuickLiteral, AgreesWithTheGrammar) {
  constexpr std::string_view kPieces[] = {"0",  "1",  "9",  "-", "+", ".",    "e",     "E",
                                          "\"", "\"", "\\", " ", "x", "True", "false", "9223372036854775807"};
  ExprPool pool;
  std::mt19937 random{2};
  int recognised = 0;
  for (int i = 0; i < 50'000; ++i) {
    std::string text;
    for (auto count = random() % 6; count > 0; --count) text += kPieces[random() % std::size(kPieces)];
    const auto value = quick_literal(text);
    if (!value) continue;
    ++recognised;
    for (const Syntax syntax : {Syntax::old_strings, Syntax::new_strings}) {
      ASSERT_EQ(&pool.parse(text, syntax), &pool.literal(*value)) << text;
    }
  }
  EXPECT_GT(recognised, 3000);
}

TEST(TimeText, ReadsAndWritesDurations) {
  constexpr SyntaxCase cases[] = {
      {"one colon means minutes", "2:30", "02:30"},      {"two mean hours", "1:02:03", "01:02:03"},
      {"units may be letters", "1d 2H3s", "1+02:00:03"}, {"a sign covers all parts", "-1:15", "-01:15"},
      {"parts may overflow", "0:90", "01:30"},           {"fractions stay", "1.5", "1.5"},
      {"three colons are too many", "1:2:3:4", "bad"},   {"units have an order", "1s2h", "bad"},
  };
  for (const auto& [why, text, want] : cases) {
    const auto seconds = parse_reltime(text);
    EXPECT_EQ(seconds ? reltime_text(*seconds) : "bad", want) << why;
  }
}

TEST(TimeText, ReadsAndWritesMoments) {
  constexpr SyntaxCase cases[] = {
      {"separators are optional", "20240309T140559Z", "2024-03-09T14:05:59-00:00"},
      {"the zone is kept", "2024-03-09 14:05-0630", "2024-03-09T14:05:00-06:30"},
      {"a year has four digits", "24-03-09", "bad"},
      {"the last moment", "9999-12-31T23:59:59-99:59", "9999-12-31T23:59:59-99:59"},
      {"the first moment", "0000-01-01T00:00:00+01:00", "0000-01-01T00:00:00+01:00"},
      {"a carry into a fifth digit", "9999-12-31T23:59:60Z", "bad"},
      {"a borrow from the year 0", "0000-01-00T23:59:59Z", "bad"},
      {"a zone of 100 hours", "2024-03-09T14:05:59+99:60", "bad"},
  };
  for (const auto& [why, text, want] : cases) {
    const auto moment = parse_abstime(text);
    EXPECT_EQ(moment ? abstime_text(moment->as_integer(), moment->zone_offset()) : "bad", want) << why;
  }
}

TEST(TimeText, ReadsALocalZoneInWholeMinutes) {
  const auto read_in_odd_zone = [] {
    setenv("TZ", "LMT-0:19:32", 1);
    const Value moment = parse_abstime("1800-01-01").value();
    const Value again = parse_abstime(abstime_text(moment.as_integer(), moment.zone_offset())).value();
    std::_Exit(identical(moment, again) ? moment.zone_offset() / 60 : 0);
  };
  EXPECT_EXIT(read_in_odd_zone(), ::testing::ExitedWithCode(19), "");
}

}  // namespace
}  // namespace parley::classad
