#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <utility>
#include <variant>

#include "accounting/ledger/account_edits.hpp"
#include "accounting/store/store.hpp"
#include "negotiator/cli/command.hpp"
#include "negotiator/cli/commands/commands.hpp"
#include "negotiator/cli/database_option.hpp"
#include "negotiator/cli/json_output.hpp"
#include "negotiator/cli/table.hpp"
#include "negotiator/process/printable.hpp"

namespace parley::cli {
namespace {

using accounting::Account;
using accounting::AccountEdit;
using accounting::Ledger;
using accounting::Store;
using Accounts = std::vector<std::pair<std::string, Account>>;

/// One of the options that take a name and a number.
template <typename Number>
struct Setter {
  std::string_view option;
  AccountEdit::Kind kind;
  Number min;
  Number max;
  std::string_view wanted;

  void collect(const Arguments& arguments, std::vector<AccountEdit>& edits) const {
    const std::vector<std::string> words = arguments.values(option);
    for (std::size_t i = 0; i + 1 < words.size(); i += 2)
      edits.push_back({.kind = kind, .name = words[i], .value = parse(words[i + 1])});
  }

  [[nodiscard]] Number parse(const std::string& word) const {
    Number number{};
    const char* const last = word.data() + word.size();
    const auto [end, error] = std::from_chars(word.data(), last, number);
    if (error == std::errc{} && end == last && number >= min && number <= max) return number;
    throw UsageError{fmt::format("-{} needs {}, not '{}'", option, wanted, word)};
  }
};

constexpr Setter<double> kSetFactor{"setfactor", AccountEdit::Kind::factor, accounting::kMinFactor,
                                    accounting::kMaxFactor, "a number from 1 to 1e100"};
constexpr Setter<std::int64_t> kSetCeiling{"setceil", AccountEdit::Kind::ceiling, -1, INT64_MAX,
                                           "a whole number from 0 up, or -1 for no ceiling"};
constexpr Setter<std::int64_t> kSetFloor{"setfloor", AccountEdit::Kind::floor, 0, INT64_MAX,
                                         "a whole number from 0 up"};

std::vector<AccountEdit> requested_edits(const Arguments& arguments) {
  std::vector<AccountEdit> edits;
  kSetFactor.collect(arguments, edits);
  kSetCeiling.collect(arguments, edits);
  kSetFloor.collect(arguments, edits);
  return edits;
}

/// Warns of a new account, because a mistyped name would otherwise look like a successful change.
void check_name(const std::string& name, const Ledger& ledger) {
  if (ledger.submitters.contains(name)) return;
  if (const auto refusal = accounting::new_name_refusal(name, fmt::format("'{}'", printable(name))))
    throw UsageError{*refusal};
  warn(fmt::format("{} has no account yet and gets a new one; letter case matters", name));
}

void confirm(const AccountEdit& edit) {
  const std::string name = printable(edit.name);
  if (edit.kind == AccountEdit::Kind::factor)
    return fmt::print("The priority factor of {} is now {}.\n", name, std::get<double>(edit.value));
  const auto limit = std::get<std::int64_t>(edit.value);
  if (edit.kind == AccountEdit::Kind::floor) return fmt::print("The floor of {} is now {}.\n", name, limit);
  if (limit < 0) return fmt::print("{} now has no ceiling.\n", name);
  fmt::print("The ceiling of {} is now {}.\n", name, limit);
}

void store_edits(const std::filesystem::path& path, std::span<const AccountEdit> edits) {
  const bool is_new = !std::filesystem::exists(path);
  // The edits are tried on a copy first, so that a refused one creates no database.
  Ledger known = is_new ? Ledger{} : Store::open_for_reading(path).ledger();
  for (const AccountEdit& edit : edits) {
    check_name(edit.name, known);
    apply_edit(known, edit);
  }
  Store::open(path).update([&](Ledger& ledger) {
    for (const AccountEdit& edit : edits) apply_edit(ledger, edit);
  });
  if (is_new) warn(fmt::format("{} did not exist and was made", path.string()));
}

/// A submitter that no cycle has seen may have no factor yet. It is shown with the one that it would get.
void fill_in_factors(Ledger& ledger, const Arguments& arguments) {
  if (std::ranges::all_of(ledger.submitters, [](const auto& entry) { return entry.second.factor > 0; }))
    return;
  const auto configuration = load_configuration(arguments, /*required=*/false);
  std::vector<Diagnostic> unreported;
  const accounting::GroupTree tree{configuration, unreported};
  const auto rules = accounting::PriorityRules::from(configuration);
  for (auto& [name, account] : ledger.submitters) account = account_of(ledger, name, tree, rules);
}

Accounts best_first(const Ledger& ledger) {
  Accounts accounts{ledger.submitters.begin(), ledger.submitters.end()};
  std::ranges::sort(accounts, {}, [](const auto& entry) {
    return std::pair{entry.second.effective_priority(), std::string_view{entry.first}};
  });
  return accounts;
}

Json time_json(std::int64_t epoch) {
  return epoch != 0 ? Json(epoch) : Json{};
}

Json priorities_json(const Ledger& ledger) {
  Json submitters = Json::array();
  for (const auto& [name, account] : best_first(ledger)) {
    submitters.push_back({{"name", name},
                          {"priority", account.effective_priority()},
                          {"real_priority", account.real_priority},
                          {"factor", account.factor},
                          {"ceiling", account.ceiling ? Json(*account.ceiling) : Json{}},
                          {"floor", account.floor},
                          {"in_use", account.use.weight},
                          {"slots", account.use.slots},
                          {"weight_seconds", account.weight_seconds},
                          {"slot_seconds", account.slot_seconds},
                          {"first_charged", time_json(account.first_charged)},
                          {"last_charged", time_json(account.last_charged)}});
  }
  return {{"time", time_json(ledger.updated)}, {"submitters", std::move(submitters)}};
}

void print_text(const Ledger& ledger) {
  Table table{{{"Submitter", Table::Align::left},
               {"Priority"},
               {"Factor"},
               {"In use"},
               {"Hours"},
               {"Floor"},
               {"Ceiling"}}};
  for (const auto& [name, account] : best_first(ledger)) {
    table.add_row({name, number_text(account.effective_priority()), number_text(account.factor),
                   number_text(account.use.weight), number_text(account.weight_seconds / 3600),
                   account.floor > 0 ? std::to_string(account.floor) : "-",
                   account.ceiling ? std::to_string(*account.ceiling) : "-"});
  }
  if (ledger.updated != 0) fmt::print("Priorities at {}; lower is better\n\n", time_text(ledger.updated));
  fmt::print("{}", table.text());
}

int run_userprio(const Arguments& arguments) {
  const std::vector<AccountEdit> edits = requested_edits(arguments);
  const std::filesystem::path path = database_path(arguments);
  if (!edits.empty()) store_edits(path, edits);
  if (!edits.empty() && !arguments.has("json")) {
    std::ranges::for_each(edits, confirm);
    return 0;
  }
  Ledger ledger = Store::open_for_reading(path).ledger();
  fill_in_factors(ledger, arguments);
  arguments.has("json") ? print_json(priorities_json(ledger)) : print_text(ledger);
  return 0;
}

}  // namespace

Command userprio_command() {
  return {.name = "userprio",
          .operands = "",
          .summary = "Show submitters' priorities, or set a factor, ceiling or floor",
          .options = {kDatabaseOption,
                      kConfigOption,
                      kLocalNameOption,
                      {kSetFactor.option, "NAME X", "Set the priority factor, 1 or more"},
                      {kSetCeiling.option, "NAME N", "Set the most slot weight to hold; -1 for no limit"},
                      {kSetFloor.option, "NAME N", "Set the slot weight that is served first; 0 for none"},
                      {"json", "", "Print JSON"}},
          .run = run_userprio};
}

}  // namespace parley::cli
