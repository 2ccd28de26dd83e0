#include "accounting/ledger/leases.hpp"

#include <gmock/gmock.h>

#include "accounting/ledger/account_edits.hpp"
#include "accounting/ledger/priority_overrides.hpp"

namespace parley::accounting {
namespace {

const std::string kLessee = "ada@example.org";
const Account kUnleased{.factor = 1000, .floor = 1};

Ledger with_three_leases() {
  Ledger ledger{.updated = 100, .submitters = {{kLessee, kUnleased}}, .groups = {{"physics", {}}}};
  apply_edit(ledger, LeaseEdit{Leased::factor, kLessee, 100, 200, 2.5});
  apply_edit(ledger, LeaseEdit{Leased::ceiling, kLessee, 100, 300, 8});
  apply_edit(ledger, LeaseEdit{Leased::floor, kLessee, 100, 400, 4});
  return ledger;
}

TEST(Leases, EachEndsAtItsOwnTime) {
  Ledger ledger = with_three_leases();
  const auto at = [&](std::int64_t now) {
    age(ledger, now, {});
    const Account& account = ledger.submitters.at(kLessee);
    return std::tuple{account.factor, account.ceiling.value_or(-1), account.floor};
  };
  EXPECT_EQ(at(199), std::tuple(2.5, 8, 4));
  EXPECT_EQ(at(200), std::tuple(1000, 8, 4));
  EXPECT_EQ(at(300), std::tuple(1000, -1, 4));
  EXPECT_EQ(at(400), std::tuple(1000, -1, 1));
  EXPECT_EQ(ledger.submitters.at(kLessee), kUnleased);
}

TEST(Leases, CancellingPutsTheFormerValueBackEvenAfterAPlainChange) {
  Ledger ledger = with_three_leases();
  apply_edit(ledger, AccountEdit{AccountEdit::Kind::factor, kLessee, 7.0});
  for (const Leased setting : kAllLeased) apply_edit(ledger, LeaseEdit{setting, kLessee, 150});
  EXPECT_EQ(ledger.submitters.at(kLessee), kUnleased);
}

TEST(Leases, OneThatHasExpiredCanBeFollowedBeforeACycleEndsIt) {
  Ledger ledger = with_three_leases();
  apply_edit(ledger, LeaseEdit{Leased::factor, kLessee, 250, 900, 3.0});
  EXPECT_EQ(ledger.submitters.at(kLessee).leases.at(Leased::factor), (Lease{900, 1000}));
}

TEST(Leases, OneThatHasExpiredDoesNotUndoALaterChange) {
  Ledger ledger = with_three_leases();
  apply_edit(ledger, AccountEdit{AccountEdit::Kind::factor, kLessee, 7.0, 250});
  age(ledger, 260, {});
  EXPECT_EQ(ledger.submitters.at(kLessee).factor, 7);
}

TEST(Leases, ANewcomerGoesBackToTheConfiguredFactor) {
  Ledger ledger;
  apply_edit(ledger, LeaseEdit{Leased::factor, kLessee, 100, 200, 2.0});
  age(ledger, 200, {});
  EXPECT_EQ(account_of(ledger, kLessee, {}, {.default_factor = 50}).factor, 50);
}

TEST(Leases, OfAPrioritiesFileEndToo) {
  const std::vector<PriorityOverride> given{{kLessee, {}, 2, {}, {}, {{Leased::factor, {200, 1000}}}}};
  for (const auto& [now, factor] : {std::pair{199, 2}, {200, 1000}}) {
    Ledger ledger{.updated = now};
    accounting::apply(ledger, given);
    EXPECT_EQ(ledger.submitters.at(kLessee).factor, factor);
  }
}

TEST(Leases, ARefusalChangesNothing) {
  const std::pair<std::string_view, LeaseEdit> cases[] = {
      {"has a lease already", {Leased::ceiling, kLessee, 250, 900, 3}},
      {"has no lease", {Leased::factor, kLessee, 250}},
      {"has no lease", {Leased::floor, "bo@d", 100}},
      {"must end in the future", {Leased::floor, "bo@d", 100, 100, 3}},
      {"too long", {Leased::floor, "bo@d", 100, INT64_MAX, 3}},
      {"must be from 0", {Leased::floor, "bo@d", 100, 200, -1}},
      {"must be from -1", {Leased::ceiling, "bo@d", 100, 200, -2}},
      {"must be from 1", {Leased::factor, "bo@d", 100, 200, 0.5}},
      {"full name", {Leased::factor, "bo", 100, 200, 5.0}},
      {"set in the configuration", {Leased::factor, "physics", 100, 200, 5.0}},
  };
  for (const auto& [words, edit] : cases) {
    Ledger ledger = with_three_leases();
    EXPECT_THAT([&] { apply_edit(ledger, edit); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr(std::string{words})));
    EXPECT_EQ(ledger.submitters, with_three_leases().submitters) << words;
  }
}

}  // namespace
}  // namespace parley::accounting
