#include "accounting/journal/journal.hpp"

#include <gmock/gmock.h>

#include <cstdlib>
#include <fstream>

#include "classad/evaluator.hpp"
#include "classad/formats/ad_file.hpp"

namespace parley::accounting {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

const fs::path kSamples = fs::path{PARLEY_TEST_DATA} / "samples";
const std::string kAda = "101 Customer.ada@d * *\n103 Customer.ada@d PriorityFactor 5.0\n";
const std::string kChange = "103 Customer.ada@d PriorityFactor 7\n";

class JournalTest : public testing::Test {
 protected:
  JournalTest() {
    std::string name = testing::TempDir() + "parley-journal-XXXXXX";
    folder = mkdtemp(name.data());
  }
  ~JournalTest() override { fs::remove_all(folder); }

  Ledger read(const std::string& text) {
    warnings.clear();
    std::ofstream{folder / "log", std::ios::binary} << text;
    return read_journal(folder / "log", warnings);
  }

  fs::path folder;
  std::vector<Diagnostic> warnings;
};

TEST_F(JournalTest, LeasesGoInAndOut) {
  const Ledger ledger = read(kAda +
                             "103 Customer.ada@d PriorityFactorPreLeaseValue 1000.0\n"
                             "103 Customer.ada@d PriorityFactorLeaseExpiration 500\n"
                             "103 Customer.ada@d CeilingLeaseExpiration 600\n"
                             "103 Customer.ada@d FloorPreLeaseValue 3\n"
                             "103 Customer.ada@d FloorLeaseExpiration 0\n");
  EXPECT_EQ(ledger.submitters.at("ada@d").leases,
            (Leases{{Leased::factor, {500, 1000}}, {Leased::ceiling, {600, -1}}}));
  const std::string text = journal_text(ledger, warnings);
  EXPECT_THAT(text, HasSubstr(" CeilingPreLeaseValue -1\n")) << "HTCondor reads it as an integer";
  EXPECT_EQ(read(text).submitters, ledger.submitters);
}

void expect_as_in_userprio(const Ledger& ledger) {
  classad::ExprPool pool;
  classad::Evaluator evaluator;
  const classad::AdFile file = classad::read_ad_file(kSamples / "userprio-modular.ads", pool);
  ASSERT_EQ(ledger.submitters.size() + ledger.groups.size(), file.ads.size());
  for (const classad::Ad& ad : file.ads) {
    const auto value = [&](std::string_view name) {
      const classad::Expr* found = ad.find(classad::Name{name});
      return found != nullptr ? evaluator.evaluate(*found, ad) : classad::Value{};
    };
    const auto number = [&](std::string_view name) { return value(name).number().value_or(0); };
    const std::string name{value("Name").text().value_or("")};
    SCOPED_TRACE(name);
    const bool is_group = value("IsAccountingGroup").holds();
    const Account& account = is_group ? ledger.groups.at(name) : ledger.submitters.at(name);
    EXPECT_NEAR(account.effective_priority(), number("Priority"), 1e-3);
    EXPECT_EQ(account.use.slots, number("ResourcesUsed"));
    EXPECT_EQ(account.use.weight, number("WeightedResourcesUsed"));
    EXPECT_NEAR(account.slot_seconds, number("AccumulatedUsage"), 1e-6);
    EXPECT_NEAR(account.weight_seconds, number("WeightedAccumulatedUsage"), 1e-6);
    EXPECT_EQ(account.first_charged, number("BeginUsageTime"));
    EXPECT_EQ(account.last_charged, number("LastUsageTime"));
    if (is_group) {
      EXPECT_EQ(account.use.weight + account.subgroup_weight, number("HierWeightedResourcesUsed"));
    } else {
      EXPECT_EQ(account.factor, number("PriorityFactor"));
      EXPECT_EQ(account.ceiling.value_or(-1), number("Ceiling"));
      EXPECT_EQ(account.floor, number("Floor"));
    }
  }
}

TEST_F(JournalTest, SampleAgreesWithUserprio) {
  const Ledger ledger = read_journal(kSamples / "Accountantnew.log", warnings);
  EXPECT_EQ(ledger.updated, 1798212889);
  expect_as_in_userprio(ledger);
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(JournalTest, CompactedSampleIsTheSameLedgerLater) {
  const Ledger compacted = read_journal(kSamples / "Accountantnew-compacted.log", warnings);
  Ledger aged = read_journal(kSamples / "Accountantnew.log", warnings);
  age(aged, compacted.updated, {.halflife = 600});
  ASSERT_EQ(compacted.submitters.size(), aged.submitters.size());
  ASSERT_EQ(compacted.groups.size(), aged.groups.size());
  const auto expect_same = [](const auto& read, const auto& expected) {
    for (auto [name, account] : read) {
      EXPECT_NEAR(account.real_priority, expected.at(name).real_priority, 1e-5) << name;
      account.real_priority = expected.at(name).real_priority;
      EXPECT_EQ(account, expected.at(name)) << name;
    }
  };
  expect_same(compacted.submitters, aged.submitters);
  expect_same(compacted.groups, aged.groups);
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(JournalTest, Replays) {
  struct Case {
    const char* why;
    std::string text;
    double factor;
    std::string warning;
  };
  const std::vector<Case> cases{
      {"a record outside a transaction counts at once", kAda + kChange, 7, ""},
      {"a committed transaction", kAda + "105 \n" + kChange + "106 \n", 7, ""},
      {"a comment on a commit", kAda + "105 \n" + kChange + "106 #why\n", 7, ""},
      {"a deleted attribute", kAda + "104 Customer.ada@d PriorityFactor\n", 0, ""},
      {"a deleted ad starts afresh", kAda + "102 Customer.ada@d\n101 Customer.ada@d * *\n", 0, ""},
      {"attributes have no case", kAda + "103 Customer.ada@d priorityfactor 7\n", 7, ""},
      {"other attributes are any expression", kAda + "103 Customer.ada@d Note \"a b\"\n", 5, ""},
      {"saved on Windows",
       "\xEF\xBB\xBF"s +
           "101 Customer.ada@d * *\r\n\r\n105 \r\n103 Customer.ada@d PriorityFactor 7\r\n106 \r\n",
       7, ""},
      {"no commit", kAda + "105 \n" + kChange, 5, "log:3: the last transaction is unfinished"},
      {"half a commit", kAda + "105 \n" + kChange + "106", 5, "log:3: the last transaction is unfinished"},
      {"junk that never commits", kAda + "105 \njunk\n" + kChange, 5, "log:3: the last transaction"},
      {"half a number", kAda + "103 Customer.ada@d PriorityFactor 7", 5,
       "log:3: the last line is unfinished"},
      {"zeros after a crash", kAda + std::string(4096, '\0'), 5, "log:3: the last line is unfinished"},
      {"not a number", kAda + "103 Customer.ada@d PriorityFactor -nan\n", 5,
       "log:3: the value is not finite"},
      {"an ad that was never made", kAda + "103 Customer.bo@d Floor 1\n", 5, "log:3: no earlier record"},
      {"one group in two spellings", kAda + "101 Customer.a * *\n101 Customer.A * *\n", 5, "only in case"},
  };
  for (const auto& [why, text, factor, warning] : cases) {
    SCOPED_TRACE(why);
    EXPECT_EQ(read(text).submitters.at("ada@d").factor, factor);
    ASSERT_EQ(warnings.empty(), warning.empty());
    EXPECT_THAT(warnings.empty() ? "" : to_string(warnings.front()), HasSubstr(warning));
  }
}

TEST_F(JournalTest, Refuses) {
  struct Case {
    const char* why;
    std::string text;
    const char* message;
  };
  const std::vector<Case> cases{
      {"junk that is committed", kAda + "105 \njunk\n" + kChange + "106 \n", "log:4:1: not a record"},
      {"junk outside a transaction", kAda + "108 x\n" + kChange, "log:3:1: not a record"},
      {"another kind of file", "Name = 1\n", "log:1:1: not a record"},
      {"no key", kAda + "102\n", "log:3:4: expected a key"},
      {"no value", kAda + "103 Resource.x Note\n", "log:3:20: expected a value"},
      {"two records run together", kAda + "103 Customer.ada@d Floor 1105 x\n", "log:3:26: expected a number"},
      {"words after a commit", kAda + "105 \n106 x\n106 \n", "log:4:5: expected the end"},
      {"UTF-16", "\xFF\xFE"s + "1\0"s + "0\0"s, "UTF-16"},
      {"CR alone", "105 \r106 \r", "CR alone"},
      {"no line ends", kAda + std::string(3 << 20, 'x'), "log:3: the line is longer than 1 MiB"},
  };
  for (const Case& row : cases) {
    EXPECT_THAT([&] { read(row.text); }, ThrowsMessage<InputError>(HasSubstr(row.message))) << row.why;
  }
}

TEST_F(JournalTest, ClaimThatBeganAfterTheLastUpdateIsChargedFromItsStart) {
  Ledger ledger = read(kAda +
                       "101 Accountant. * *\n103 Accountant. LastUpdateTime 100\n"
                       "103 Customer.ada@d WeightedAccumulatedUsage 1000\n"
                       "103 Customer.ada@d WeightedResourcesUsed 4\n"
                       "103 Customer.ada@d WeightedUnchargedTime -12\n");
  age(ledger, 110, {});
  EXPECT_EQ(ledger.submitters.at("ada@d").weight_seconds, 1000 + 4 * 7);
}

TEST_F(JournalTest, ExportReadsBackExactly) {
  Ledger ledger = read_journal(kSamples / "Accountantnew.log", warnings);
  ledger.submitters["o\"d\\d@d"] = {.real_priority = 2.0 / 3, .factor = 1e100, .ceiling = 0, .use = {3, 0.1}};
  const Ledger again = read(journal_text(ledger, warnings));
  EXPECT_EQ(again.updated, ledger.updated);
  EXPECT_EQ(again.submitters, ledger.submitters);
  EXPECT_EQ(again.groups, ledger.groups);
}

TEST_F(JournalTest, HugeAmountsStayFinite) {
  const Ledger ledger = read(kAda +
                             "103 Customer.ada@d Priority 1e308\n103 Customer.ada@d AccumulatedUsage 1e308\n"
                             "103 Customer.ada@d UnchargedTime 1e308\n");
  EXPECT_EQ(ledger.submitters.at("ada@d").slot_seconds, 1e100);
  EXPECT_EQ(ledger.submitters.at("ada@d").effective_priority(), 5 * 1e100);
}

TEST_F(JournalTest, ExportIsBoundedOverAllAccounts) {
  Ledger ledger{.submitters = {{"ada@d", {.use = {3, 7}}}}};
  for (const char letter : {'x', 'y', 'z'}) {
    ledger.submitters[std::string(100'000, letter) + "@d"].use = {1'000'000, 1};
  }
  const std::string text = journal_text(ledger, warnings);
  EXPECT_LT(text.size(), 260 << 20);
  EXPECT_NE(text.find("RemoteUser \"ada@d\"\n103 Resource.parley1@<exported> SlotWeight 7.0\n"), text.npos);
}

TEST_F(JournalTest, NamesCannotForgeRecords) {
  const Ledger ledger{.submitters = {{"ada@d", {}}, {"x@d * *\n101 Customer.eve@d", {}}}};
  const std::string text = journal_text(ledger, warnings);
  EXPECT_THAT(warnings, ElementsAre(Field(&Diagnostic::message, HasSubstr("left out"))));
  EXPECT_THAT(read(text).submitters, ElementsAre(testing::Key("ada@d")));
}

}  // namespace
}  // namespace parley::accounting
