#include <gmock/gmock.h>
#include <unistd.h>

#include <cmath>
#include <fstream>

#include "negotiator/daemon/service/account_ads.hpp"
#include "negotiator/daemon/service/account_edits.hpp"
#include "negotiator/daemon/service/ad_query.hpp"
#include "negotiator/daemon/service/negotiator_ad.hpp"
#include "negotiator/daemon/storage/import_once.hpp"

namespace parley::daemon {
namespace {

namespace fs = std::filesystem;
using accounting::Account;
using accounting::Ledger;
using config::Configuration;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::Not;
using Kind = AccountEdit::Kind;
using Lines = std::vector<std::string>;

constexpr std::int64_t kNow = 1'800'000'000;
const std::string kAda = "physics.hep.ada@example.org";
const Account kBusy{.real_priority = 2,
                    .factor = 100,
                    .use = {1, 4},
                    .slot_seconds = 10,
                    .weight_seconds = 40,
                    .first_charged = 5,
                    .last_charged = kNow};

Ledger small_ledger() {
  return {.updated = kNow, .submitters = {{kAda, kBusy}}, .groups = {{"physics.hep", kBusy}}};
}

TEST(AccountEdit, ChangesOnlyWhatItNames) {
  struct Case {
    std::string_view why;
    Kind kind;
    double value;
    void (*want)(Account&);
  };
  const Case cases[] = {
      {"1 is the least factor", Kind::factor, 1, [](Account& a) { a.factor = 1; }},
      {"a ceiling of 0 is a ceiling", Kind::ceiling, 0, [](Account& a) { a.ceiling = 0; }},
      {"-1 is none", Kind::ceiling, -1, [](Account&) {}},
      {"a floor", Kind::floor, 3, [](Account& a) { a.floor = 3; }},
      {"a priority is real, and at least 0.5", Kind::priority, 0, [](Account& a) { a.real_priority = 0.5; }},
      {"usage is the weighted one", Kind::usage, 7, [](Account& a) { a.weight_seconds = 7; }},
      {"the beginning", Kind::first_charged, 8, [](Account& a) { a.first_charged = 8; }},
      {"the end", Kind::last_charged, 9, [](Account& a) { a.last_charged = 9; }},
      {"a reset keeps the priority", Kind::reset, 6,
       [](Account& a) {
         a.slot_seconds = a.weight_seconds = 0;
         a.first_charged = 6;
       }},
  };
  for (const auto& [why, kind, value, want] : cases) {
    Ledger ledger = small_ledger();
    apply_edit(ledger, {kind, kAda, value});
    Account wanted = kBusy;
    want(wanted);
    EXPECT_EQ(ledger.submitters.at(kAda), wanted) << why;
    EXPECT_EQ(ledger.groups, small_ledger().groups) << why;
  }
}

TEST(AccountEdit, ResetsAllAndDeletes) {
  Ledger ledger = small_ledger();
  apply_edit(ledger, {Kind::reset_all, "", 6});
  EXPECT_EQ(ledger.submitters.at(kAda).weight_seconds + ledger.groups.at("physics.hep").weight_seconds, 0);
  apply_edit(ledger, {Kind::remove, kAda});
  EXPECT_TRUE(ledger.submitters.empty());
  EXPECT_EQ(ledger.groups.size(), 1);
}

TEST(AccountEdit, RefusesBadNamesAndValues) {
  const std::pair<std::string_view, AccountEdit> cases[] = {
      {"a factor below 1", {Kind::factor, kAda, 0.5}},
      {"not a number", {Kind::factor, kAda, std::nan("")}},
      {"infinite usage", {Kind::usage, kAda, HUGE_VAL}},
      {"a negative priority", {Kind::priority, kAda, -1}},
      {"a ceiling below -1", {Kind::ceiling, kAda, -2}},
      {"a time that no integer holds", {Kind::last_charged, kAda, 0x1p63}},
      {"a name without a domain", {Kind::factor, "ada", 5}},
      {"a line end in a name", {Kind::factor, "a\nb@example.org", 5}},
      {"a blank, which no journal could hold", {Kind::factor, "a b@example.org", 5}},
      {"an overlong name", {Kind::factor, std::string(2000, 'a') + "@example.org", 5}},
      {"a group's factor would have no effect", {Kind::factor, "physics.hep", 5}},
      {"a reset must not open an account", {Kind::reset, "bo@example.org", 5}},
      {"nobody to delete", {Kind::remove, "bo@example.org"}},
  };
  for (const auto& [why, edit] : cases) {
    Ledger ledger = small_ledger();
    EXPECT_THROW(apply_edit(ledger, edit), InputError) << why;
  }
}

TEST(AsTyped, UndoesTheWiresLoss) {
  for (const double typed : {0.0, 1.0, 9.0, 250.0, 0.1, 1234.5678, 99999999.0, 1e10, 1e100, -3.0}) {
    int exponent = 0;
    const double fraction = std::trunc(std::frexp(typed, &exponent) * INT32_MAX) / INT32_MAX;
    EXPECT_EQ(as_typed(std::ldexp(fraction, exponent)), typed);
  }
}

class AccountAds : public testing::Test {
 protected:
  std::vector<Diagnostic> warnings;
  accounting::GroupTree tree{
      Configuration::parse(
          "GROUP_NAMES = physics, physics.hep\nGROUP_QUOTA_physics = 8\nGROUP_QUOTA_physics.hep = 6"),
      warnings};
  accounting::PriorityRules rules;
  BufferedStore books{small_ledger(), {{.name = "physics.hep", .quota = 5}}, tree, rules};

  std::vector<Lines> ask(const Lines& query) const {
    std::vector<Attributes> ads;
    for (const AccountAd& ad : account_ads(books, "cm")) ads.push_back(ad.attributes);
    return answer_query(query, ads, kNow);
  }
};

TEST_F(AccountAds, AreNumberedWithGroupsFirst) {
  EXPECT_THAT(priority_report(books, GroupUse::own).lines(),
              IsSupersetOf({"NumSubmittors = 4", R"(Name1 = "<none>")", "ConfigQuota2 = 8.0",
                            "WeightedResourcesUsed2 = 0.0", R"(AccountingGroup3 = "physics")",
                            "EffectiveQuota3 = 5.0", "Priority4 = 200.0", "Ceiling4 = -1"}));
}

TEST_F(AccountAds, RollUpIntoEveryAncestor) {
  EXPECT_THAT(priority_report(books, GroupUse::with_subgroups).lines(),
              IsSupersetOf({"WeightedResourcesUsed1 = 4.0", "WeightedAccumulatedUsage2 = 40.0",
                            "BeginUsageTime2 = 5"}));
}

TEST_F(AccountAds, KeepOddNamesAsText) {
  const std::string quoted = R"(a" || "b\@example.org)";
  books.ledger.submitters = {{quoted, kBusy}, {"two\nlines@example.org", kBusy}};
  const Lines query{"Requirements = !IsAccountingGroup && size(Name) == " + std::to_string(quoted.size())};
  EXPECT_EQ(ask(query).size(), 1);
  EXPECT_EQ(ask({}).size(), tree.size() + 1);
}

TEST_F(AccountAds, AreDormantOnlyIfNothingIsKnown) {
  books.ledger.submitters = {{"a@x", {.factor = 1000, .last_charged = 5}},
                             {"b@x", {.factor = 250}},
                             {"c@x", {.ceiling = 0}},
                             {"d@x", {.last_charged = kNow - 60}}};
  for (const AccountAd& ad : account_ads(books, "cm")) EXPECT_EQ(ad.dormant, ad.name == "a@x") << ad.name;
}

TEST_F(AccountAds, AnswerQueries) {
  EXPECT_THAT(
      ask({R"(MyType = "Query")", R"(Requirements = MyType == "Accounting" && TARGET.ConfigQuota > 0)",
           R"(Projection = "name")", "LimitResults = 1"}),
      ElementsAre(Lines{R"(Name = "physics")"}));
  EXPECT_THROW(ask({"Requirements = (1 +"}), InputError);
}

TEST_F(AccountAds, ListTheSlotsOfOneHolder) {
  const cycle::Report::Claim claims[] = {{"bo@example.org", "slot1@a", 1}, {kAda, "slot2@a", 2}};
  for (const std::string& holder : {kAda, std::string{"physics.hep"}}) {
    EXPECT_THAT(slot_report(claims, holder, tree).lines(),
                ElementsAre(R"(Name1 = "slot2@a")", "StartTime1 = 2"));
  }
}

TEST(NegotiatorName, IsUniqueOnItsHost) {
  struct Case {
    std::string_view why, knob, local_name;
    bool is_personal;
    std::string_view want;
  };
  constexpr Case kCases[] = {
      {"usually the host", "", "", false, "cm.example.org"},
      {"a personal pool names its user", "", "", true, "ada@cm.example.org"},
      {"a second negotiator must not replace the first's ad", "", "GPU", false, "GPU@cm.example.org"},
      {"a bare name gets the host", "big", "GPU", true, "big@cm.example.org"},
      {"a full name stays", "big@pool", "", false, "big@pool"},
      {"the host is not doubled", "cm.example.org", "", false, "cm.example.org"},
  };
  for (const auto& [why, knob, local_name, is_personal, want] : kCases) {
    const auto configuration = Configuration::parse(
        "NETWORK_HOSTNAME = cm.example.org\nUSERNAME = ada\nNEGOTIATOR_NAME = " + std::string{knob});
    EXPECT_EQ(negotiator_name(configuration, local_name, is_personal), want) << why;
  }
}

TEST(CycleHistory, NumbersTheLatestFirst) {
  CycleHistory history;
  for (const int end : {100, 160, 230}) history.add({}, end);
  Attributes ad;
  history.add_to(ad, 2);
  EXPECT_THAT(ad.lines(), IsSupersetOf({"LastNegotiationCycleEnd0 = 230", "LastNegotiationCyclePeriod0 = 70",
                                        "LastNegotiationCycleEnd1 = 160"}));
  EXPECT_THAT(ad.lines(), Not(Contains(HasSubstr("End2"))));
}

class MoveIn : public testing::Test {
 protected:
  ~MoveIn() override { fs::remove_all(folder); }

  void write_journal(int updated, int factor, std::string_view rest = "") const {
    std::ofstream{journal}
        << "107 1 CreationTimestamp 1\n101 Accountant. * *\n103 Accountant. LastUpdateTime " << updated
        << "\n101 Customer.a@x * *\n103 Customer.a@x PriorityFactor " << factor << "\n"
        << rest;
  }

  fs::path folder = fs::temp_directory_path() / ("parley-move-in-" + std::to_string(getpid()));
  fs::path journal = folder / "Accountantnew.log";
  accounting::Store store = accounting::Store::open(folder / "parley.db");
  std::vector<Diagnostic> warnings;
};

TEST_F(MoveIn, ImportsOnceAndThenWarnsOfANewerJournal) {
  import_once(journal, store, warnings);  // A new pool has none.
  write_journal(100, 250);
  import_once(journal, store, warnings);
  import_once(journal, store, warnings);
  EXPECT_TRUE(warnings.empty());

  write_journal(200, 7);
  import_once(journal, store, warnings);
  EXPECT_EQ(store.ledger().submitters.at("a@x").factor, 250);
  ASSERT_EQ(warnings.size(), 1);
  EXPECT_THAT(warnings[0].message, HasSubstr("parley db import"));
}

TEST_F(MoveIn, RefusesDamageAndTakesNothing) {
  write_journal(100, 250, "105 \njunk\n106 \n");
  EXPECT_THAT([this] { import_once(journal, store, warnings); },
              testing::ThrowsMessage<InputError>(HasSubstr("Accountantnew.log:7")));
  EXPECT_TRUE(store.ledger().submitters.empty());
}

}  // namespace
}  // namespace parley::daemon
