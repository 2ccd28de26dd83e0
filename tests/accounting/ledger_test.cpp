#include "accounting/ledger/ledger.hpp"

#include <gmock/gmock.h>

#include "accounting/ledger/priority_overrides.hpp"
#include "tests/accounting/support.hpp"

namespace parley::accounting {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Ledger, GivesANewcomerTheFirstFactorThatApplies) {
  const std::string text = "GROUP_NAMES = a, a.b\nGROUP_PRIO_FACTOR_a = 7\nACCOUNTANT_LOCAL_DOMAIN = here";
  const auto rules = PriorityRules::from(config::Configuration::parse(text));
  const Ledger ledger{.submitters = {{"a.old@here", {.factor = 3}}}};
  struct Case {
    std::string_view why, submitter;
    double factor;
  };
  constexpr Case kCases[] = {
      {"a stored factor is kept", "a.old@here", 3},
      {"a nice user", "nice-user.ada@there", 1e10},
      {"the group comes before the domain", "a.ada@there", 7},
      {"a parent's factor is not inherited", "a.b.ada@here", 1000},
      {"another domain", "ada@there", 1e7},
  };
  for (const auto& [why, submitter, factor] : kCases) {
    EXPECT_EQ(account_of(ledger, submitter, tree_of(text), rules).factor, factor) << why;
  }
}

TEST(Ledger, ChargesAGroupItsOwnUseButRanksItByItsSubtree) {
  Ledger ledger{.updated = 1000};
  observe(ledger, {{"a.ada@d", {1, 4}}, {"a.b.bo@d", {2, 6}}, {"cy@d", {1, 2}}},
          tree_of("GROUP_NAMES = a, a.b"), {});
  age(ledger, 1100, {.halflife = 100});
  EXPECT_EQ(ledger.groups.at("a").weight_seconds, 400);
  EXPECT_EQ(ledger.groups.at("a").real_priority, 5.25);
  EXPECT_EQ(ledger.groups.at("<none>").real_priority, 1.25);
  EXPECT_EQ(ledger.groups.at("a.b").slot_seconds, 200);

  observe(ledger, {}, GroupTree{}, {});
  age(ledger, 9000, {.halflife = 100});
  EXPECT_EQ(ledger.groups.at("a").weight_seconds, 400) << "a group that was removed holds nothing";
  EXPECT_EQ(ledger.groups.at("a").real_priority, kMinPriority);
  EXPECT_EQ(ledger.submitters.at("cy@d").last_charged, 1100);
}

TEST(Ledger, ChargesNothingUpToTheTimeThatIsChargedAlready) {
  Ledger ledger{.updated = 9000, .submitters = {{"ada@d", {.real_priority = 3, .use = {1, 2}}}}};
  const Account before = ledger.submitters.at("ada@d");
  for (const int now : {5000, 8000, 9000}) age(ledger, now, {});
  EXPECT_EQ(ledger.submitters.at("ada@d"), before);
  age(ledger, 9060, {});
  EXPECT_EQ(ledger.submitters.at("ada@d").weight_seconds, 120);
}

TEST(Ledger, BoundsAConfiguredFactor) {
  EXPECT_EQ(account_of({}, "ada@d", {}, {.default_factor = 1e308}).factor, kMaxFactor);
}

std::vector<PriorityOverride> overrides_in(const std::string& text) {
  classad::ExprPool pool;
  return read_overrides(classad::read_ad_text(text + "\n", "prio.ads", pool));
}

TEST(Overrides, AreReadAsCondorUserprioPrintsThem) {
  struct Case {
    std::string why, text;
    std::vector<PriorityOverride> overrides;
  };
  const Case cases[] = {
      {"Priority is the effective one",
       "Name = \"a@d\"\nPriority = 3000.0\nPriorityFactor = 2000.0\nCeiling = -1\nFloor = 2",
       {{"a@d", 1.5, 2000, -1, 2}}},
      {"a priority alone means factor 1", "Name = \"a@d\"\nPriority = 8", {{"a@d", 8, 1}}},
      {"a factor alone keeps the real priority", "name = \"a@d\"\npriorityfactor = 8", {{"a@d", {}, 8}}},
      {"real priority is at least a half",
       "Name = \"a@d\"\nPriority = 1\nPriorityFactor = 10",
       {{"a@d", 0.5, 10}}},
      {"and bounded", "Name = \"a@d\"\nPriority = 1e308", {{"a@d", kMaxFactor, 1}}},
      {"a lease that runs, and one that has ended",
       "Name = \"a@d\"\nCeiling = 4\nCeilingPreLeaseValue = 9\nCeilingLeaseExpiration = 77\n"
       "FloorPreLeaseValue = 2\nFloorLeaseExpiration = 0",
       {{"a@d", {}, {}, 4, {}, {{Leased::ceiling, {77, 9}}}}}},
      {"groups are left out",
       "Name = \"a\"\nIsAccountingGroup = true\nPriority = 9.0\nPriorityFactor = 1000.0",
       {}},
      {"also without their flag", "Name = \"a\"\nPriority = 9.0\nPriorityFactor = 0.0", {}},
      {"the one-ad form",
       "Name1 = \"a\"\nName10 = \"b@d\"\nName2 = \"c@d\"\nNumSubmittors = 3\nIsAccountingGroup1 = "
       "true\nCeiling10 = 4\nFloor2 = 1",
       {{"b@d", {}, {}, 4}, {"c@d", {}, {}, {}, 1}}},
      {"the one-ad form of a new pool", "NumSubmittors = 0", {}},
  };
  for (const auto& [why, text, overrides] : cases) EXPECT_EQ(overrides_in(text), overrides) << why;
}

TEST(Overrides, RefuseBadValuesWithTheirPlace) {
  struct Case {
    std::string why, text, message;
  };
  const Case cases[] = {
      {"some other kind of ad", "Cpus = 1", "Name of ad 2 must be a submitter's name"},
      {"a slot", "Name = \"slot1@d\"\nMyType = \"Machine\"", "MyType of ad 2 must be \"Accounting\""},
      {"text for a number", "Name = \"a@d\"\nPriority = \"5\"", "Priority of ad 2 must be a number"},
      {"not finite", "Name = \"a@d\"\nPriority = real(\"INF\")", "Priority of ad 2 must be a number"},
      {"a negative priority", "Name = \"a@d\"\nPriority = -1", "Priority of ad 2 must be at least 0"},
      {"too low a factor", "Name1 = \"a@d\"\nPriorityFactor1 = 0.5",
       "PriorityFactor1 of ad 2 must be from 1"},
      {"a fraction of a slot", "Name = \"a@d\"\nCeiling = 1.5", "Ceiling of ad 2 must be a whole number"},
  };
  for (const Case& bad : cases) {
    EXPECT_THAT([&] { overrides_in("Name = \"b@d\"\n\n" + bad.text); },
                ThrowsMessage<InputError>(HasSubstr("prio.ads:3: " + bad.message)))
        << bad.why;
  }
}

TEST(Overrides, ReplaceOnlyWhatTheyGive) {
  Ledger ledger{.submitters = {{"a@d", {.real_priority = 9, .factor = 5, .ceiling = 4, .floor = 2}}}};
  const PriorityOverride overrides[] = {{.submitter = "a@d", .factor = 7, .ceiling = -1},
                                        {.submitter = "b@d", .ceiling = 0}};
  accounting::apply(ledger, overrides);
  EXPECT_EQ(ledger.submitters.at("a@d"), (Account{.real_priority = 9, .factor = 7, .floor = 2}));
  EXPECT_EQ(ledger.submitters.at("b@d"), Account{.ceiling = 0});
}

}  // namespace
}  // namespace parley::accounting
