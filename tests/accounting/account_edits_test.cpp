#include "accounting/ledger/account_edits.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "classad/diagnostic.hpp"

namespace parley::accounting {
namespace {

using Kind = AccountEdit::Kind;

const std::string kSubmitter = "physics.hep.ada@example.org";
const Account kBusy{.real_priority = 2,
                    .factor = 100,
                    .use = {1, 4},
                    .slot_seconds = 10,
                    .weight_seconds = 40,
                    .first_charged = 5,
                    .last_charged = 100};

Ledger small_ledger() {
  return {.updated = 100, .submitters = {{kSubmitter, kBusy}}, .groups = {{"physics.hep", kBusy}}};
}

TEST(AccountEdit, ChangesOnlyWhatItNames) {
  struct Case {
    std::string_view why;
    Kind kind;
    decltype(AccountEdit::value) value;
    void (*want)(Account&);
  };
  const Case cases[] = {
      {"1 is the least factor", Kind::factor, 1.0, [](Account& a) { a.factor = 1; }},
      {"a ceiling of 0 is a ceiling", Kind::ceiling, 0, [](Account& a) { a.ceiling = 0; }},
      {"-1 is none", Kind::ceiling, -1, [](Account&) {}},
      {"a floor", Kind::floor, 3, [](Account& a) { a.floor = 3; }},
      {"a priority is real, and at least 0.5", Kind::priority, 0.0,
       [](Account& a) { a.real_priority = 0.5; }},
      {"usage is the weighted one", Kind::usage, 7.0, [](Account& a) { a.weight_seconds = 7; }},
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
    apply_edit(ledger, {kind, kSubmitter, value});
    Account wanted = kBusy;
    want(wanted);
    EXPECT_EQ(ledger.submitters.at(kSubmitter), wanted) << why;
    EXPECT_EQ(ledger.groups, small_ledger().groups) << why;
  }
}

TEST(AccountEdit, ResetsAllAndDeletes) {
  Ledger ledger = small_ledger();
  apply_edit(ledger, {Kind::reset_all, "", 6});
  EXPECT_EQ(ledger.submitters.at(kSubmitter).weight_seconds + ledger.groups.at("physics.hep").weight_seconds,
            0);
  apply_edit(ledger, {Kind::remove, kSubmitter});
  EXPECT_TRUE(ledger.submitters.empty());
  EXPECT_EQ(ledger.groups.size(), 1);
}

TEST(AccountEdit, RefusesBadNamesAndValues) {
  const std::pair<std::string_view, AccountEdit> cases[] = {
      {"a factor below 1", {Kind::factor, kSubmitter, 0.5}},
      {"not a number", {Kind::factor, kSubmitter, std::nan("")}},
      {"infinite usage", {Kind::usage, kSubmitter, HUGE_VAL}},
      {"a negative priority", {Kind::priority, kSubmitter, -1.0}},
      {"a ceiling below -1", {Kind::ceiling, kSubmitter, -2}},
      {"an absurd time", {Kind::last_charged, kSubmitter, INT64_MAX}},
      {"a bad value must not open an account", {Kind::floor, "bo@example.org", -2}},
      {"a control character of Latin-1", {Kind::floor, "a\u0085@example.org", 5}},
      {"a name without a domain", {Kind::factor, "ada", 5.0}},
      {"a line end in a name", {Kind::factor, "a\nb@example.org", 5.0}},
      {"a blank, which no journal could hold", {Kind::factor, "a b@example.org", 5.0}},
      {"an overlong name", {Kind::factor, std::string(2000, 'a') + "@example.org", 5.0}},
      {"a group's factor would have no effect", {Kind::factor, "physics.hep", 5.0}},
      {"a reset must not open an account", {Kind::reset, "bo@example.org", 5}},
      {"nobody to delete", {Kind::remove, "bo@example.org"}},
  };
  for (const auto& [why, edit] : cases) {
    Ledger ledger = small_ledger();
    EXPECT_THROW(apply_edit(ledger, edit), InputError) << why;
    EXPECT_EQ(ledger.submitters, small_ledger().submitters) << why;
  }
}

TEST(AccountEdit, ReachesAnExistingAccountWhateverItsName) {
  const std::string odd = "a b\n" + std::string(2000, 'c');
  Ledger ledger{.submitters = {{odd, kBusy}}};
  apply_edit(ledger, {Kind::factor, odd, 7.0});
  EXPECT_EQ(ledger.submitters.at(odd).factor, 7);
  apply_edit(ledger, {Kind::remove, odd});
  EXPECT_FALSE(ledger.has_accounts());
}

TEST(AccountEdit, OpensAnAccountForAnyFullName) {
  for (const std::string& name : {std::string{"zo\u00eb\u00a0@d"}, std::string(1022, 'a') + "@d"}) {
    Ledger ledger;
    apply_edit(ledger, {Kind::floor, name, 2});
    EXPECT_EQ(ledger.submitters.at(name), Account{.floor = 2});
  }
}

}  // namespace
}  // namespace parley::accounting
