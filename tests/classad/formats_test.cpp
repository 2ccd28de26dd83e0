#include <gmock/gmock.h>

#include <random>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "classad/formats/ad_file.hpp"
#include "classad/formats/ad_writer.hpp"
#include "classad/formats/unreadable.hpp"
#include "classad/print.hpp"
#include "tests/classad/random_expressions.hpp"

namespace parley::classad {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;
using namespace std::string_view_literals;

constexpr AdFormat kFormats[] = {AdFormat::long_lines, AdFormat::new_syntax, AdFormat::json, AdFormat::jsonl,
                                 AdFormat::xml};

struct FormatCase {
  std::string_view why, text, want;
};

/// The ads as "[A=1;B=2;]", each after its line if `with_lines`; or else the complaint.
std::string summary(std::string_view text, const ReadOptions& options = {}, bool with_lines = false) {
  try {
    ExprPool pool;
    const AdFile file = read_ad_text(text, "f", pool, options);
    std::string out;
    for (std::size_t i = 0; i < file.ads.size(); ++i) {
      out += (with_lines ? std::to_string(file.lines[i]) : "") + "[";
      for (const Name& name : names_of(file.ads[i])) {
        out += std::string{name.spelling()} + "=" + to_string(*file.ads[i].find(name)) + ";";
      }
      out += "]";
    }
    return out;
  } catch (const InputError& error) {
    return error.what();
  }
}

std::string written(const Ad& ad, AdFormat format) {
  std::string out;
  AdWriter writer{out, format};
  writer.write(ad);
  writer.write(ad);
  writer.finish();
  return out;
}

TEST(ReadAds, TakesFilesAsTheyReallyCome) {
  constexpr FormatCase cases[] = {
      {"clean", "A = 1\n\nA = x\n\n", "[A=1;][A=x;]"},
      {"saved on Windows",
       "\xEF\xBB\xBF"
       "A = 1\r\n\r\nA = x\r\n",
       "[A=1;][A=x;]"},
      {"joined by cat",
       "A = 1\n\n\xEF\xBB\xBF"
       "A = x\n",
       "[A=1;][A=x;]"},
      {"banners end ads", "-- Schedd: a\nA = 1\n*** Offset = 0\nA = x", "[A=1;][A=x;]"},
      {"comments do not", "A=1\n # note\n\tB\t= x \n", "[A=1;B=x;]"},
      {"the last of a repeated name wins", "a = 1\nB = 2\nA = 3\n", "[a=3;B=2;]"},
      {"a longer name is not the predicted one", "A = 1\n\nAB = 1\n", "[A=1;][AB=1;]"},
      {"nor a longer value", "A = 1\n\nA = 12\n", "[A=1;][A=12;]"},
      {"nothing at all", "", ""},
      {"an empty queue", "All queues are empty\n", ""},
      {"an empty array", "[\n]\n", ""},
      {"bare new ads", "// mine\n[A=1] [A=x]", "[A=1;][A=x;]"},
      {"an array per schedd", "-- Schedd: a : <h:1>\n[{\"A\":1}]\n[]\n-- Schedd: b\n[{\"A\":2.0}]",
       "[A=1;][A=2.0;]"},
      {"a document per schedd",
       "-- Schedd: a : <h:1>\n<?xml version=\"1.0\"?><classads><c><a n=\"A\"><s> </s></a></c></classads>\n"
       "-- Schedd: b : <h:2>\n<?xml version=\"1.0\"?><classads><c><a n=\"A\"><un/></a></c></classads>\n",
       "[A=\" \";][A=undefined;]"},
  };
  for (const auto& [why, text, want] : cases) EXPECT_EQ(summary(text), want) << why;
}

TEST(ReadAds, RefusesDamageWithItsPlace) {
  constexpr FormatCase cases[] = {
      {"a line without =", "A = 1\n\nB 2\n", "f:3:3: expected '='"},
      {"a line without a name", "A = 1\n= 2\n", "f:2:1: expected a line"},
      {"a line without a value", "A = 1\n\nA = \n", "f:3:5: expected a value"},
      {"a value that does not parse", "A = 1\nBb = (1 +\n", "f:2:10: expected a value"},
      {"ads run together", "Name = \"a\"\nX = 1\nName = \"b\"\n", "f:3:1: a second Name"},
      {"zeroed blocks", "A = \"x\0\"\n"sv, "f:1:7: a NUL byte"},
      {"UTF-16",
       "\xFF\xFE"
       "A\0"sv,
       "f:1: the file is UTF-16"},
      {"gzip", "\x1F\x8B", "f:1: the file is compressed"},
      {"bare carriage returns", "# x\rA = 1\r", "f:1: lines end in"},
      {"new, cut in an ad", "{\n[A = 1;\nB = ", "f:3:5: expected a value"},
      {"json, cut between ads", "[\n{\"A\": 1}\n", "f:3:1: expected ',' or ']'"},
      {"json, cut in an ad", "[\n{\"A\": 1", "f:2:1: the ad lacks"},
      {"json, a bad value", "{\"A\": 1,\n\"B\": tru}", "f:2:6: expected a JSON value"},
      {"json, a missing comma", R"({"A": 1 "B": 2})", "f:1:7: bad JSON"},
      {"json, a missing quote", "{\"A\": 1,\n\"B\": \"x,\n\"C\": 2}", "f:2:9: the string lacks"},
      {"json, a bad escape", "{\"A\": 1,\n\"B\": \"\\x\"}", "f:2:6: the string has a bad escape"},
      {"json, half a surrogate pair", R"({"A": "\ud83d!"})", "f:1:7: the string has a bad escape"},
      {"json, the other half", R"({"A": "\ude42"})", "f:1:7: the string has a bad escape"},
      {"json, a short escape", R"({"\u12": 1})", "f:1:2: the string has a bad escape"},
      {"json, Latin-1 outside a string", "{\"A\": \"\xE9\",\n\"B\": \xE9}", "f:2:6: expected a JSON value"},
      {"json, a marked expression that is none", R"-({"A": "\/Expr(1 +)\/"})-", "f:1:7: expected a value"},
      {"xml, cut short", "<classads>\n<c></c>", "f:2:7: bad XML"},
      {"xml, a bad number", "<classads><c>\n<a n=\"A\"><i>1x</i></a></c></classads>", "f:2:10: the element"},
      {"xml of another kind", "<html></html>", "f:1:1: expected <classads>"},
  };
  for (const auto& [why, text, want] : cases)
    EXPECT_THAT(summary(text), StartsWith(std::string{want})) << why;
}

TEST(ReadJson, TakesWhatJqAndPythonMakeOfIt) {
  constexpr FormatCase cases[] = {
      {"no slash is escaped", R"-([{"A":"/Expr(x / 2)/","B":["/Expr(y)/"]}])-", "[A=x / 2;B={ y };]"},
      {"every slash is", R"-({"A":"\/Expr(x \/ 2)\/","B":"\/bin"})-", R"([A=x / 2;B="/bin";])"},
      {"a stream of objects", "{\n \"A\": \"/Expr(x)/\"\n}\n{\n \"A\": 1\n}\n", "[A=x;][A=1;]"},
      {"as HTCondor prints it", R"-({"B":"/Expr(x)/"} {"A":"\/Expr(x)\/"})-", R"-([B="/Expr(x)/";][A=x;])-"},
      {"both kinds in one file", R"-([{"A":"\/Expr(x)\/"}] [{"B":"/Expr(y)/","Requirements":"/Expr(z)/"}])-",
       "[A=x;][B=y;Requirements=z;]"},
      {"a string that only looks like one", R"-({"A":"/Expr(1 +)/","B":"/Expr()/"})-",
       R"-([A="/Expr(1 +)/";B="/Expr()/";])-"},
      {"escapes", R"({"\u0041":"\u00e9\ud83d\ude42\t\"","\u0042":1})",
       R"([A="\303\251\360\237\231\202\t\"";B=1;])"},
      {"Latin-1", "{\"A\":\"caf\xE9\\n\",\"B\":\"/Expr(x + \\\"\xE9\\\")/\"}",
       R"([A="caf\351\n";B=x + "\351";])"},
      {"Latin-1 through surrogateescape", R"({"A":"caf\udce9"})", R"([A="caf\351";])"},
  };
  for (const auto& [why, text, want] : cases) EXPECT_EQ(summary(text), want) << why;
  EXPECT_EQ(summary(R"({"A":1e+20,"B":15000000000000000000,"C":-0,"D":-Infinity,"E":NaN})"),
            summary(R"([A=1e20;B=1.5e19;C=0;D=real("-INF");E=real("NaN")])"));
}

TEST(ReadJson, WarnsOfAStringThatMayBeAnExpression) {
  const auto doubts = [](std::string_view text) {
    ExprPool pool;
    std::string all;
    for (const Diagnostic& doubt : read_ad_text(text, "f", pool).doubts) all += to_string(doubt);
    return all;
  };
  EXPECT_THAT(doubts(R"-({"A":"\/Expr(x)\/"} {"B":"/Expr(x)/"})-"), StartsWith("f:1:21: B looks like"));
  EXPECT_THAT(doubts(R"-({"Requirements":"/Expr(1 +)/"})-"), HasSubstr("read as a string: expected a value"));
  EXPECT_EQ(doubts(R"-({"A":"/Expr(x)/"})-"), "");
}

TEST(ReadAds, NamesEachLimit) {
  std::string lines;
  while (lines.size() <= kMaxAdBytes) lines += "A = " + std::string(1000, '1') + ";\n";
  EXPECT_THAT(summary("B = 1\n\n" + lines), StartsWith("f:3: the ad exceeds the size limit"));
  EXPECT_THAT(summary("[" + lines + "]"), HasSubstr("the ad exceeds the size limit"));
  EXPECT_THAT(summary("A = " + std::string(kMaxExpressionBytes + 1, '1')), HasSubstr("size limit"));
  EXPECT_THAT(summary("{\"A\":" + std::string(9000, '[') + std::string(9000, ']') + "}"),
              HasSubstr("nesting limit"));
}

/// An ad "bad" with the value, between two good ones, on lines 1, 6 and 11.
struct Around {
  std::string_view open, ad, between, close;
  std::string_view good = "1";

  [[nodiscard]] std::string text(std::string_view value) const {
    const auto with = [&](std::string_view name, std::string_view note) {
      return fmt::format(fmt::runtime(ad), name, note);
    };
    return fmt::format("{0}{1}{2}{3}{2}{1}{4}", open, with("good", good), between, with("bad", value), close);
  }
};

constexpr Around kLong{"", "Name = \"{}\"\nNote = {}\nUser = 7\n", "\n\n", ""};
constexpr Around kNew{"{", "[Name = \"{}\"; /* ] */\n'Note' = {};\nUser = 7 // ;\n]", ",\n\n", "}"};
constexpr Around kJson{"[", "{{\"Name\": \"{}\",\n\"Note\": {},\n\"User\": 7\n}}", ",\n\n", "]"};
constexpr Around kXml{
    "<classads>", "<c><a n=\"Name\"><s>{}</s></a>\n<a n=\"Note\">{}</a>\n<a n=\"User\"><i>7</i></a>\n</c>",
    "\n\n", "</classads>", "<i>1</i>"};

std::string times(std::size_t count, std::string_view text) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

TEST(ReadAds, AValuePastALimitCostsOnlyItsAd) {
  const std::string deep = times(501, "(") + "1" + times(501, ")");
  const std::string high = "a" + times(kMaxHeight, "+a");
  const std::string large(5'000'000, ';');
  const std::string huge = times(4, std::string(5'000'000, ']'));
  const std::pair<Around, std::string> cases[] = {
      {kLong, deep},
      {kLong, high},
      {kLong, '"' + large + '"'},
      {kLong, '"' + huge + '"'},
      {kNew, deep},
      {kNew, high},
      {kNew, R"("\")" + huge + '"'},
      {kJson, R"("\/Expr()" + deep + R"-()\/")-"},
      {kJson, "\"/Expr(" + deep + ")/\""},
      {kJson, times(9000, "[") + times(9000, "]")},
      {kJson, R"([{"A": ")" + large + R"(", "B": [1]}, 2])"},
      {kJson, '"' + huge + '"'},
      {kXml, "<e>" + high + "</e>"},
      {kXml, times(9000, "<l>") + times(9000, "</l>")},
      {kXml, "<s>" + huge + "</s>"},
  };
  for (const auto& [format, value] : cases) {
    const std::string text = format.text(value);
    SCOPED_TRACE(text.substr(0, 150));
    const ReadOptions options{.threads = 2, .excuse_limits = true};
    EXPECT_THAT(summary(text, options, true),
                ::testing::MatchesRegex(R"(1\[Name="good";Note=1;User=7;\])"
                                        R"(6\[Name="bad";Note=error;User=7;ParleyUnreadable=".* limit .*";\])"
                                        R"(11\[Name="good";Note=1;User=7;\])"));
    ExprPool pool;
    const auto warnings = unreadable_ads(read_ad_text(text, "f", pool, options));
    ASSERT_EQ(warnings.size(), 1U);
    EXPECT_THAT(to_string(warnings[0]), StartsWith("f:6: bad: "));
  }
}

TEST(ReadAds, EveryAdThatRepeatsAnUnreadableLineIsCounted) {
  ExprPool pool;
  const auto warnings = unreadable_ads(
      read_ad_text(times(103, "B = " + times(600, "(") + "\n\n"), "f", pool, {.excuse_limits = true}));
  ASSERT_EQ(warnings.size(), 101U);
  EXPECT_EQ(to_string(warnings.back()), "f: 3 more ads cannot be read in full");
}

TEST(ReadAds, DamageIsStillRefusedBesideAValuePastALimit) {
  const std::string large = '"' + std::string(5'000'000, 'x');
  const std::string huge = '"' + times(4, std::string(5'000'000, 'x'));
  const std::pair<std::string, std::string> cases[] = {
      {kLong.text(large + '\0'), "f:7:5000009: a NUL byte"},
      {kLong.text(huge + '\0'), "f:7:20000009: a NUL byte"},
      {kLong.text(huge + "\"\noops"), "f:8:5: expected '='"},
      {kLong.text(huge + "\"\nName = 2"), "f:8:1: a second Name"},
      {kLong.text(times(3'000'000, "1\nA = ") + "1") + "oops\n", "f:3000014:5: expected '='"},
      {kNew.text(huge + "\";\nA = 1 +"), "f:8:8: expected a value"},
      {"[A = " + huge, "f:1:5: the ad lacks its closing"},
      {kJson.text(huge + "\",\n\"A\": tru"), "f:8:6: expected a JSON value"},
  };
  for (const auto& [text, want] : cases)
    EXPECT_THAT(summary(text, {.excuse_limits = true}), StartsWith(want));
  ExprPool pool;
  EXPECT_TRUE(read_ad_text("A = " + huge, "f", pool, {.excuse_limits = true}).unterminated);
}

TEST(ReadLong, ParsesAValueOnlyWhenItIsNeeded) {
  ExprPool pool;
  const AdFile file = read_ad_text("A = 1\nClaimId = \"secret\n\nA = 1\nClaimId = 2", "f", pool);
  EXPECT_TRUE(file.unterminated);
  EXPECT_EQ(&file.ads[0].layout(), &file.ads[1].layout());
  EXPECT_EQ(file.ads[0].find(Name{"a"}), file.ads[1].find(Name{"A"}));
  EXPECT_THAT(
      [&] { return file.ads[0].find(Name{"ClaimId"}); },
      ::testing::ThrowsMessage<InputError>(::testing::AllOf(StartsWith("f:2:"), Not(HasSubstr("secret")))));
}

TEST(ReadLong, EqualsLineByLineParsingInAnyChunksOnAnyThreads) {
  constexpr std::string_view kValues[] = {"1", "12", "1.0", "true", "\"a\"", R"("a\b")", "x + 1", "{ 1 }"};
  std::mt19937 random{3};
  ExprPool pool;
  std::string text;
  std::string want;
  for (std::size_t line = 1; line < 5000; ++line) {
    want += std::to_string(line) + "[";
    for (const std::string name : {"A", "AB", "B", "C", "Last"}) {
      if (name != "Last" && random() % 4 == 0) continue;
      const std::string value{kValues[random() % std::size(kValues)]};
      text += name + (random() % 8 == 0 ? "=" : " = ");
      text += value + "\n";
      want += name + "=" + to_string(pool.parse(value, Syntax::old_strings)) + ";";
      ++line;
    }
    text += random() % 8 == 0 ? "***\n" : "\n";
    want += "]";
  }
  const std::string damaged = text + "oops\n\n" + text + "again\n";
  const std::string bad_values = text + "A = (\n\n" + text + "A = (\n";
  for (const ReadOptions& options :
       {ReadOptions{1, 7}, ReadOptions{2, 100}, ReadOptions{5, 1000}, ReadOptions{3}}) {
    EXPECT_EQ(summary(text, options, true), want);
    EXPECT_EQ(summary(damaged, options), summary(text + "oops\n"));
    EXPECT_EQ(summary(bad_values, options), summary(text + "A = (\n"));
  }
}

TEST(ReadLong, InPartsGivesEachAdOnceWithItsLine) {
  std::string text;
  std::vector<std::size_t> want;
  for (std::size_t line = 1; line < 2000; line += 2) {
    text += "Line = " + std::to_string(line) + "\n\n";
    want.push_back(line);
  }
  ExprPool pool;
  std::vector<std::size_t> lines;
  std::size_t parts = 0;
  const auto take = [&](const AdFile& part) {
    ++parts;
    for (std::size_t i = 0; i < part.ads.size(); ++i) {
      EXPECT_EQ(to_string(part.ads[i].at(0)), std::to_string(part.lines[i]));
      lines.push_back(part.lines[i]);
    }
  };
  const ReadOptions options{.threads = 2, .chunk_bytes = 50, .take_part = take};
  take(read_ad_text(text, "f", pool, options));
  EXPECT_EQ(lines, want);
  EXPECT_GT(parts, 10);
  EXPECT_THAT([&] { return read_ad_text(text + "oops\n", "f", pool, options); },
              ::testing::ThrowsMessage<InputError>(StartsWith("f:2001:")));
}

TEST(WriteAds, ReadsBackTheSameInEveryFormatThatHoldsIt) {
  ExprPool pool;
  testing::RandomExpressions expressions{4};
  int refused = 0;
  for (int i = 0; i < 600; ++i) {
    const std::string text = expressions.next(i % 4);
    const Expr& tree = pool.parse(text, Syntax::new_strings);
    Arena arena;
    const Ad ad = AdBuilder{arena}.set("A", tree).set("B", Value::integer(i)).build();
    for (const AdFormat format : kFormats) {
      std::string out;
      try {
        out = written(ad, format);
      } catch (const InputError& error) {
        ASSERT_EQ(format, AdFormat::long_lines) << text;
        ASSERT_THAT(error.what(), HasSubstr("cannot hold"));
        ++refused;
        continue;
      }
      const AdFile file = read_ad_text(out, "f", pool);
      ASSERT_EQ(file.ads.size(), 2U) << out;
      const Expr& back = *file.ads[1].find(Name{"A"});
      ASSERT_EQ(back.kind == Kind::literal ? &pool.literal(back.as<Literal>()->value) : &back, &tree) << out;
    }
  }
  EXPECT_GT(refused, 0);
  EXPECT_LT(refused, 300);
}

TEST(WriteAds, AStringThatLooksLikeAnExpressionSurvivesAToolThatRewritesJson) {
  ExprPool pool;
  const AdFile file = read_ad_text("Requirements = \"/Expr(a)/\"\nA = { \"/Expr(1)/\" }\nB = b\n", "f", pool);
  const std::string want = summary(written(file.ads[0], AdFormat::new_syntax));
  std::string text = written(file.ads[0], AdFormat::json);
  EXPECT_EQ(summary(text), want);
  for (std::size_t at = 0; (at = text.find("\\/")) != std::string::npos;) text.erase(at, 1);
  EXPECT_EQ(summary(text), want);
}

TEST(WriteAds, LeavesOutPrivateAttributes) {
  ExprPool pool;
  const AdFile file = read_ad_text("claimid = \"secret\"\nA = 1\n_CONDOR_PrivX = \"secret\"\n", "f", pool);
  for (const AdFormat format : kFormats) EXPECT_EQ(summary(written(file.ads[0], format)), "[A=1;][A=1;]");
}

}  // namespace
}  // namespace parley::classad
