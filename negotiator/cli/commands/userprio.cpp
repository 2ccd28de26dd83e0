#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "accounting/store/store.hpp"
#include "negotiator/cli/command.hpp"
#include "negotiator/cli/database_option.hpp"
#include "negotiator/cli/json_output.hpp"
#include "negotiator/cli/table.hpp"
#include "negotiator/process/printable.hpp"

namespace parley::cli {
namespace {

using accounting::Account;
using accounting::Ledger;
using accounting::PriorityOverride;
using accounting::Store;
using Accounts = std::vector<std::pair<std::string, Account>>;

/// One of the options that take a name and a number.
template <typename Number>
struct Setter {
  std::string_view option;
  std::optional<Number> PriorityOverride::* field;
  Number least;
  Number greatest;
  std::string_view wanted;

  void collect(const Arguments& arguments, std::vector<PriorityOverride>& edits) const {
    const std::vector<std::string> words = arguments.values(option);
    for (std::size_t i = 0; i + 1 < words.size(); i += 2) {
      edits.push_back({.submitter = words[i]});
      edits.back().*field = parse(words[i + 1]);
    }
  }

  [[nodiscard]] Number parse(const std::string& word) const {
    Number number{};
    const char* const last = word.data() + word.size();
    const auto [end, error] = std::from_chars(word.data(), last, number);
    if (error == std::errc{} && end == last && number >= least && number <= greatest) return number;
    throw UsageError{fmt::format("-{} needs {}, not '{}'", option, wanted, word)};
  }
};

constexpr Setter<double> kSetFactor{"setfactor", &PriorityOverride::factor, accounting::kMinFactor,
                                    accounting::kMaxFactor, "a number from 1 to 1e100"};
constexpr Setter<std::int64_t> kSetCeiling{"setceil", &PriorityOverride::ceiling, -1, INT64_MAX,
                                           "a whole number from 0 up, or -1 for no ceiling"};
constexpr Setter<std::int64_t> kSetFloor{"setfloor", &PriorityOverride::floor, 0, INT64_MAX,
                                         "a whole number from 0 up"};

std::vector<PriorityOverride> requested_edits(const Arguments& arguments) {
  std::vector<PriorityOverride> edits;
  kSetFactor.collect(arguments, edits);
  kSetCeiling.collect(arguments, edits);
  kSetFloor.collect(arguments, edits);
  return edits;
}

/// A slip in a name would otherwise pass for a change that then has no effect.
void check_name(const std::string& name, const Ledger& ledger) {
  if (ledger.submitters.contains(name)) return;
  const auto at = name.rfind('@');
  if (at == std::string::npos || at == 0 || at + 1 == name.size()) {
    throw UsageError{
        fmt::format("'{}' is not a submitter's full name, such as physics.ada@example.org", name)};
  }
  warn(fmt::format("{} has no account yet and gets a new one; letter case matters", name));
}

void confirm(const PriorityOverride& edit) {
  const std::string name = printable(edit.submitter);
  if (edit.factor) fmt::print("The priority factor of {} is now {}.\n", name, *edit.factor);
  if (edit.ceiling && *edit.ceiling < 0) fmt::print("{} now has no ceiling.\n", name);
  if (edit.ceiling && *edit.ceiling >= 0) fmt::print("The ceiling of {} is now {}.\n", name, *edit.ceiling);
  if (edit.floor) fmt::print("The floor of {} is now {}.\n", name, *edit.floor);
}

void store_edits(const std::filesystem::path& path, std::span<const PriorityOverride> edits) {
  const bool is_new = !std::filesystem::exists(path);
  Ledger known = is_new ? Ledger{} : Store::open_for_reading(path).ledger();
  for (const PriorityOverride& edit : edits) {
    check_name(edit.submitter, known);
    known.submitters.try_emplace(edit.submitter);
  }
  Store::open(path).update([&](Ledger& ledger) { accounting::apply(ledger, edits); });
  if (is_new) warn(fmt::format("{} did not exist and was made", path.string()));
}

/// Gives those whom no cycle has met the factor that the configuration would.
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
  const std::vector<PriorityOverride> edits = requested_edits(arguments);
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
