// Each use of the header here is a promise to other projects: add to this file, but do not adapt it.
#include <gmock/gmock.h>

#include <ctime>
#include <parley/classad.hpp>
#include <thread>

namespace {

using parley::AdFormat;
using parley::ClassAd;
using parley::Expression;
using testing::ElementsAre;
using testing::HasSubstr;
using Type = parley::Value::Type;

parley::Value value_of(std::string_view text, const ClassAd& my = {}) {
  return evaluate(Expression::parse(text), my);
}

ClassAd ad(std::string_view text) {
  return parley::parse_ads(text).at(0);
}

template <typename Work>
parley::Error error_from(const Work& work) {
  try {
    work();
  } catch (const parley::Error& error) {
    return error;
  }
  return {"nothing was thrown", 0, 0};
}

TEST(PublicInterface, ValuesOfEveryTypeOutliveTheirExpressions) {
  struct Case {
    std::string_view expression;
    Type type;
    std::string_view text;
  };
  constexpr Case cases[] = {
      {"Missing", Type::undefined, "undefined"},
      {"1 / 0", Type::error, "error"},
      {"1 < 2", Type::boolean, "true"},
      {"6 * 7", Type::integer, "42"},
      {"1 / 4.0", Type::real, "0.25"},
      {R"(strcat("a", "\n"))", Type::string, R"("a\n")"},
      {"absTime(0, 0)", Type::abstime, R"(absTime("1970-01-01T00:00:00-00:00"))"},
      {"relTime(90)", Type::reltime, R"(relTime("01:30"))"},
      {R"(split("a b"))", Type::list, R"({ "a","b" })"},
      {"[a = 1 + 1]", Type::ad, "[ a = 1 + 1 ]"},
      {"[a = a].a", Type::error, "error"},
  };
  for (const auto& [expression, type, text] : cases) {
    const parley::Value value = value_of(expression);
    EXPECT_EQ(value.type(), type) << expression;
    EXPECT_EQ(value.to_string(), text) << expression;
  }
}

TEST(PublicInterface, AValueIsGivenOnlyAsItsOwnType) {
  EXPECT_EQ(value_of("false").as_boolean(), false);
  EXPECT_EQ(value_of("3").as_integer(), 3);
  EXPECT_EQ(value_of("3").as_number(), 3.0);
  EXPECT_EQ(value_of("0.5").as_number(), 0.5);
  EXPECT_EQ(value_of(R"("a")").as_string(), "a");
  EXPECT_EQ(value_of("1").as_boolean(), std::nullopt);
  EXPECT_EQ(value_of("1.0").as_integer(), std::nullopt);
  EXPECT_EQ(value_of("true").as_number(), std::nullopt);
  EXPECT_EQ(value_of("{1}").as_string(), std::nullopt);
  EXPECT_TRUE(value_of("0.5").holds());
  EXPECT_FALSE(value_of("undefined").holds());
}

TEST(PublicInterface, TimeIsTheClocks) {
  const std::int64_t before = std::time(nullptr);
  EXPECT_GE(value_of("time()").as_integer(), before);
}

TEST(PublicInterface, MyAndTargetAreTheGivenAds) {
  const Expression difference = Expression::parse("MY.Cpus - TARGET.Cpus");
  EXPECT_EQ(evaluate(difference, ad("Cpus = 8\n"), ad("[cpus = 3]")).as_integer(), 5);
  EXPECT_EQ(evaluate(difference, ad("Cpus = 8\n")).type(), Type::undefined);
}

TEST(PublicInterface, AMatchNeedsBothRequirements) {
  const ClassAd slot = ad("[Cpus = 4; Requirements = TARGET.Need <= Cpus]");
  const ClassAd small = ad("[Need = 4; Requirements = true]");
  const ClassAd large = ad("[Need = 5; Requirements = true]");
  EXPECT_TRUE(matches(slot, small));
  EXPECT_FALSE(matches(slot, large));
  EXPECT_FALSE(matches(large, slot));
  EXPECT_FALSE(matches(slot, ad("[Need = 1]")));
}

TEST(PublicInterface, ChangingACopyLeavesTheOriginal) {
  const ClassAd original = ad("A = 1\nB = A + 1\n");
  ClassAd copy = original;
  copy.set("C", Expression::boolean(true));
  copy.set("a", Expression::integer(5));
  copy.set("c", Expression::real(0.5));
  EXPECT_THAT(copy.names(), ElementsAre("A", "B", "C"));
  EXPECT_EQ(value_of("B + C", copy).as_number(), 6.5);
  EXPECT_EQ(copy.find("A")->to_string(), "5");
  EXPECT_EQ(value_of("B", original).as_integer(), 2);
  EXPECT_FALSE(original.find("C"));
}

TEST(PublicInterface, AnAttributeOutlivesItsAdAndItsText) {
  ClassAd built;
  built.set(std::string{"Greeting"}, *ad(std::string{"Text = strcat(\"hello \", Who)\n"}).find("text"));
  built.set("Who", Expression::string(std::string(20, '"')));
  EXPECT_EQ(value_of("Greeting", built).as_string(), "hello " + std::string(20, '"'));
}

TEST(PublicInterface, EveryFormatReadsBackWithoutPasswords) {
  ClassAd slot = ad("Cpus = 2 * 4\nClaimId = \"secret\"\n");
  slot.set("Name", Expression::string("a"));
  const std::pair<AdFormat, std::string_view> cases[] = {{AdFormat::long_lines, "Cpus"},
                                                         {AdFormat::new_syntax, "{\n["},
                                                         {AdFormat::json, "[\n{"},
                                                         {AdFormat::jsonl, "{\""},
                                                         {AdFormat::xml, "<?xml"}};
  for (const auto& [format, start] : cases) {
    const std::string text = format_ads({slot, slot}, format);
    EXPECT_TRUE(text.starts_with(start)) << text;
    EXPECT_EQ(format_ads({parley::parse_ads(text).at(1)}, AdFormat::long_lines),
              "Cpus = 2 * 4\nName = \"a\"\n\n");
  }
}

TEST(PublicInterface, SyntaxErrorsHaveALineAndAColumn) {
  const auto in_expression = error_from([] { return Expression::parse("1 +\n (2"); });
  EXPECT_THAT(in_expression.what(), HasSubstr("expression:2:4: expected ')'"));
  const auto in_unused_attribute = error_from([] { return parley::parse_ads("A = 1\n\nA = 2\nB = (3\n"); });
  EXPECT_EQ(in_unused_attribute.line(), 4);
  EXPECT_EQ(in_unused_attribute.column(), 7);
}

TEST(PublicInterface, WhatCannotBeReadOrHeldIsAnError) {
  const auto refusal = [](const auto& work) { return std::string{error_from(work).what()}; };
  const std::string with_null{"a\0b", 3};
  EXPECT_THAT(refusal([] { return parley::read_ads(PARLEY_TEST_DATA "/absent.ads"); }),
              HasSubstr("absent.ads"));
  EXPECT_THAT(refusal([] { return format_ads({ClassAd{}}, AdFormat::jsonl); }), HasSubstr("cannot hold"));
  EXPECT_THAT(refusal([&] { return Expression::string(with_null); }), HasSubstr("null byte"));
  EXPECT_THAT(refusal([] { return Expression::string(std::string(5 << 20, 'a')); }), HasSubstr("4 MiB"));
  EXPECT_THAT(refusal([&] { ClassAd{}.set(with_null, Expression::integer(1)); }), HasSubstr("null byte"));
  EXPECT_THAT(refusal([] { ClassAd{}.set("", Expression::integer(1)); }), HasSubstr("needs a name"));
}

TEST(PublicInterface, ThreadsShareAnAd) {
  const ClassAd shared = ad("Name = \"slot1\"\nSum = regexp(\"^slot\", Name) ? N + 1 : 0\n");
  const auto work = [&] {
    for (int n = 0; n < 50; ++n) {
      ClassAd own = shared;
      own.set("N", Expression::integer(n));
      EXPECT_EQ(value_of("Sum", own).as_integer(), n + 1);
    }
  };
  const std::jthread other{work};
  work();
}

}  // namespace
