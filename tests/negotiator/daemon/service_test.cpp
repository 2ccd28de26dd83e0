#include <gmock/gmock.h>
#include <unistd.h>

#include <cmath>
#include <fstream>

#include "negotiator/daemon/service/account_ads.hpp"
#include "negotiator/daemon/service/ad_query.hpp"
#include "negotiator/daemon/service/negotiator_ad.hpp"
#include "negotiator/daemon/service/wire_real.hpp"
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
  AccountsView view{small_ledger(), {{.name = "physics.hep", .quota = 5}}, tree, rules};

  std::vector<Lines> ask(const Lines& query) const {
    std::vector<OutgoingAd> ads;
    for (const AccountAd& ad : account_ads(view, "cm")) ads.push_back(ad.attributes);
    return answer_query(query, ads, kNow);
  }
};

TEST_F(AccountAds, AreNumberedWithGroupsFirst) {
  EXPECT_THAT(priority_report(view, GroupUse::own).lines(),
              IsSupersetOf({"NumSubmittors = 4", R"(Name1 = "<none>")", "ConfigQuota2 = 8.0",
                            "WeightedResourcesUsed2 = 0.0", R"(AccountingGroup3 = "physics")",
                            "EffectiveQuota3 = 5.0", "Priority4 = 200.0", "Ceiling4 = -1"}));
}

TEST_F(AccountAds, ComeWithTheUseOfConcurrencyLimits) {
  view.concurrency_use = {{"license.a", 2}, {"x = 1; y", 1}};
  const Lines lines = priority_report(view, GroupUse::own).lines();
  EXPECT_THAT(lines, Contains("ConcurrencyLimit_license_a = 2.0"));
  EXPECT_THAT(lines, Contains(HasSubstr("ConcurrencyLimit_")).Times(1));
}

TEST_F(AccountAds, RollUpIntoEveryAncestor) {
  EXPECT_THAT(priority_report(view, GroupUse::with_subgroups).lines(),
              IsSupersetOf({"WeightedResourcesUsed1 = 4.0", "WeightedAccumulatedUsage2 = 40.0",
                            "BeginUsageTime2 = 5"}));
}

TEST_F(AccountAds, KeepOddNamesAsText) {
  const std::string quoted = R"(a" || "b\@example.org)";
  view.ledger.submitters = {{quoted, kBusy}, {"two\nlines@example.org", kBusy}};
  const Lines query{"Requirements = !IsAccountingGroup && size(Name) == " + std::to_string(quoted.size())};
  EXPECT_EQ(ask(query).size(), 1);
  EXPECT_EQ(ask({}).size(), tree.size() + 1);
}

TEST_F(AccountAds, AreDormantOnlyIfNothingIsKnown) {
  view.ledger.submitters = {{"a@x", {.factor = 1000, .last_charged = 5}},
                            {"b@x", {.factor = 250}},
                            {"c@x", {.ceiling = 0}},
                            {"d@x", {.last_charged = kNow - 60}}};
  for (const AccountAd& ad : account_ads(view, "cm")) EXPECT_EQ(ad.dormant, ad.name == "a@x") << ad.name;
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
  OutgoingAd ad;
  history.add_to(ad, 2);
  EXPECT_THAT(ad.lines(), IsSupersetOf({"LastNegotiationCycleEnd0 = 230", "LastNegotiationCyclePeriod0 = 70",
                                        "LastNegotiationCycleEnd1 = 160"}));
  EXPECT_THAT(ad.lines(), Not(Contains(HasSubstr("End2"))));
}

TEST(CycleHistory, ListsOddNamesAsText) {
  cycle::Report report;
  report.failures = {.submitters_failed = {"a@x", "b@x"}, .schedds_out_of_time = {"two\nlines", "z\"\\"}};
  CycleHistory history;
  history.add(report, 100);
  OutgoingAd ad;
  history.add_to(ad, 1);
  const Lines query{"Requirements = size(LastNegotiationCycleScheddsOutOfTime0) > 10",
                    R"(Projection = "LastNegotiationCycleSubmittersFailed0")"};
  EXPECT_THAT(answer_query(query, {&ad, 1}, kNow),
              ElementsAre(Lines{R"(LastNegotiationCycleSubmittersFailed0 = "a@x, b@x")"}));
}

class ImportOnce : public testing::Test {
 protected:
  ~ImportOnce() override { fs::remove_all(folder); }

  void write_journal(int updated, int factor, std::string_view rest = "") const {
    std::ofstream{journal}
        << "107 1 CreationTimestamp 1\n101 Accountant. * *\n103 Accountant. LastUpdateTime " << updated
        << "\n101 Customer.a@x * *\n103 Customer.a@x PriorityFactor " << factor << "\n"
        << rest;
  }

  fs::path folder = fs::temp_directory_path() / ("parley-import-once-" + std::to_string(getpid()));
  fs::path journal = folder / "Accountantnew.log";
  accounting::Store store = accounting::Store::open(folder / "parley.db");
  std::vector<Diagnostic> warnings;
};

TEST_F(ImportOnce, ImportsOnceAndThenWarnsOfANewerJournal) {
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

TEST_F(ImportOnce, RefusesDamageAndTakesNothing) {
  write_journal(100, 250, "105 \njunk\n106 \n");
  EXPECT_THAT([this] { import_once(journal, store, warnings); },
              testing::ThrowsMessage<InputError>(HasSubstr("Accountantnew.log:7")));
  EXPECT_TRUE(store.ledger().submitters.empty());
}

}  // namespace
}  // namespace parley::daemon
