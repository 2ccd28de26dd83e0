#include "classad/name.hpp"

#include <gmock/gmock.h>

#include <map>
#include <string>

#include <fmt/core.h>

#include "classad/evaluator.hpp"
#include "classad/formats/ad_file.hpp"
#include "classad/print.hpp"
#include "tests/classad/colliding_names.hpp"

namespace parley::classad {
namespace {

using test::kOneName;
using test::kOtherName;

TEST(Names, DifferEvenIfTheirHashesDoNot) {
  EXPECT_FALSE(Name{kOneName} == Name{kOtherName});
  EXPECT_TRUE(Name{kOneName} == Name{ascii::upper(kOneName)});
}

TEST(Names, ShareAnOwnIdOnlyIfTheyDifferInCaseAlone) {
  std::map<std::uint64_t, std::string> by_id;
  // The longest that are packed, and every byte at both ends.
  for (const std::string_view middle : {"", "9999999999"}) {
    for (int both = 0; both < 256 * 256; ++both) {
      const auto text = fmt::format("{}{}{}", static_cast<char>(both / 256), middle, static_cast<char>(both));
      for (const std::string_view spelling : {std::string_view{text}, std::string_view{text}.substr(1)}) {
        const Name name{spelling};
        const std::string lower = ascii::lower(spelling);
        ASSERT_EQ(name.id(), Name{lower}.id());
        if (name.has_own_id()) {
          ASSERT_EQ(by_id.try_emplace(name.id(), lower).first->second, lower);
        }
      }
    }
  }
  EXPECT_EQ(by_id.size(), 2U * (37 + (37 * 37)));
}

TEST(Names, ThatCollideAreTwoAttributes) {
  ExprPool pool;
  Evaluator evaluator;
  const auto value_of = [&](const std::string& text, const Ad& my = {}) {
    return to_string(evaluator.evaluate(pool.parse(text, Syntax::new_strings), my));
  };
  EXPECT_EQ(value_of(fmt::format("[{} = 1].{}", kOneName, kOtherName)), "undefined");
  EXPECT_EQ(value_of(fmt::format("[{0} = 1; {1} = 2; both = {0} * 10 + {1}].both", kOneName, kOtherName)),
            "12");

  const AdFile file = read_ad_text(fmt::format("{} = 1\n{} = 2\n", kOneName, kOtherName), "two.ads", pool);
  EXPECT_EQ(value_of(fmt::format(R"(MY["{}"] * 10 + MY["{}"])", kOneName, kOtherName), file.ads[0]), "12");
  EXPECT_EQ(evaluator.computed_names().size(), 2U);
}

}  // namespace
}  // namespace parley::classad
