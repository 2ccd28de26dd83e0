#include "negotiator/cli/commands/userprio_edits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <ctime>

#include "accounting/ledger/leases.hpp"
#include "accounting/store/store.hpp"
#include "negotiator/cli/date_option.hpp"
#include "negotiator/cli/table.hpp"
#include "negotiator/process/printable.hpp"

namespace parley::cli {
namespace {

using accounting::AccountEdit;
using accounting::Leased;
using accounting::LeaseEdit;
using accounting::Ledger;
using accounting::Store;
using EditValue = decltype(AccountEdit::value);

/// The options for one setting of an account.
template <typename Number>
struct Setter {
  Leased setting;
  Option set;
  Option cancel;
  Number min;
  Number max;
  std::string_view wanted;

  void collect(const Arguments& arguments, std::optional<std::int64_t> until,
               std::vector<Edit>& edits) const {
    const std::int64_t now = std::time(nullptr);
    // Cancelling comes first, so that one command can replace a lease.
    for (const std::string& name : arguments.values(cancel.name))
      edits.emplace_back(LeaseEdit{.setting = setting, .name = name, .now = now});
    const std::vector<std::string> words = arguments.values(set.name);
    for (std::size_t i = 0; i + 1 < words.size(); i += 2) {
      const Number value = parse(words[i + 1]);
      edits.push_back(until ? Edit{LeaseEdit{setting, words[i], now, until, value}}
                            : Edit{AccountEdit{kind_of(setting), words[i], value, now}});
    }
  }

  [[nodiscard]] Number parse(const std::string& word) const {
    Number number{};
    const char* const last = word.data() + word.size();
    const auto [end, error] = std::from_chars(word.data(), last, number);
    if (error == std::errc{} && end == last && number >= min && number <= max) return number;
    throw UsageError{fmt::format("-{} needs {}, not '{}'", set.name, wanted, word)};
  }
};

constexpr Setter<double> kFactor{Leased::factor,
                                 {"setfactor", "NAME X", "Set the priority factor, 1 or more"},
                                 {"cancelfactorlease", "NAME", "End the factor's lease now"},
                                 accounting::kMinFactor,
                                 accounting::kMaxFactor,
                                 "a number from 1 to 1e100"};
constexpr Setter<std::int64_t> kCeiling{
    Leased::ceiling,
    {"setceil", "NAME N", "Set the most slot weight to hold; -1 for no limit"},
    {"cancelceilinglease", "NAME", "End the ceiling's lease now"},
    -1,
    INT64_MAX,
    "a whole number from 0 up, or -1 for no ceiling"};
constexpr Setter<std::int64_t> kFloor{
    Leased::floor,
    {"setfloor", "NAME N", "Set the slot weight that is served first; 0 for none"},
    {"cancelfloorlease", "NAME", "End the floor's lease now"},
    0,
    INT64_MAX,
    "a whole number from 0 up"};

/// Warns of a new account, because a mistyped name would otherwise look like a successful change.
void check_name(const std::string& name, const Ledger& ledger) {
  if (ledger.submitters.contains(name)) return;
  if (const auto refusal = accounting::new_name_refusal(name, fmt::format("'{}'", printable(name))))
    throw UsageError{*refusal};
  warn(fmt::format("{} has no account yet and gets a new one; letter case matters", name));
}

std::string new_state(Leased setting, const std::string& submitter, const EditValue& value) {
  const std::string name = printable(submitter);
  if (setting == Leased::factor)
    return fmt::format("The priority factor of {} is now {}", name, std::get<double>(value));
  const auto limit = std::get<std::int64_t>(value);
  if (limit < 0) return fmt::format("{} now has no ceiling", name);
  return fmt::format("The {} of {} is now {}", names_of(setting).word, name, limit);
}

std::string try_out(const AccountEdit& edit, Ledger& ledger) {
  check_name(edit.name, ledger);
  apply_edit(ledger, edit);
  const Leased setting = *std::ranges::find(accounting::kAllLeased, edit.kind, accounting::kind_of);
  const accounting::Leases& leases = ledger.submitters.at(edit.name).leases;
  if (const auto lease = leases.find(setting); lease != leases.end()) {
    warn(fmt::format("the {} of {} has a lease, so this change is undone at {}; cancel the lease to keep it",
                     names_of(setting).word, edit.name, time_text(lease->second.expires)));
  }
  return new_state(setting, edit.name, edit.value) + ".\n";
}

std::string try_out(const LeaseEdit& edit, Ledger& ledger) {
  if (edit.until) check_name(edit.name, ledger);
  apply_edit(ledger, edit);
  if (edit.until)
    return fmt::format("{}, until {}.\n", new_state(edit.setting, edit.name, edit.value),
                       time_text(*edit.until));
  return fmt::format("The lease on the {} of {} has ended.\n", names_of(edit.setting).word,
                     printable(edit.name));
}

}  // namespace

std::vector<Option> with_edit_options(std::vector<Option> others) {
  others.insert(others.end(), {kFactor.set,
                               kCeiling.set,
                               kFloor.set,
                               {"until", "DATE", "Undo what is set at this time, in UTC: 2026-03-06T17:00"},
                               kFactor.cancel,
                               kCeiling.cancel,
                               kFloor.cancel});
  return others;
}

std::vector<Edit> requested_edits(const Arguments& arguments) {
  const auto until = date_option(arguments, "until");
  if (until && !arguments.has(kFactor.set.name) && !arguments.has(kCeiling.set.name) &&
      !arguments.has(kFloor.set.name))
    throw UsageError{"--until goes with -setfactor, -setceil or -setfloor"};
  std::vector<Edit> edits;
  kFactor.collect(arguments, until, edits);
  kCeiling.collect(arguments, until, edits);
  kFloor.collect(arguments, until, edits);
  return edits;
}

std::string store_edits(const std::filesystem::path& database, std::span<const Edit> edits) {
  const bool is_new = !std::filesystem::exists(database);
  // The edits are tried on a copy first, so that a refused one creates no database.
  Ledger known = is_new ? Ledger{} : Store::open_for_reading(database).ledger();
  std::string confirmations;
  for (const Edit& edit : edits)
    confirmations += std::visit([&](const auto& each) { return try_out(each, known); }, edit);
  Store::open(database, warn).update([&](Ledger& ledger) {
    for (const Edit& edit : edits) std::visit([&](const auto& each) { apply_edit(ledger, each); }, edit);
  });
  if (is_new) warn(fmt::format("{} did not exist and was made", database.string()));
  return confirmations;
}

}  // namespace parley::cli
