#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include <variant>

#include "accounting/ledger/leases.hpp"
#include "accounting/store/store.hpp"
#include "negotiator/cli/command.hpp"
#include "negotiator/cli/commands/commands.hpp"
#include "negotiator/cli/commands/userprio_edits.hpp"
#include "negotiator/cli/database_option.hpp"
#include "negotiator/cli/json_output.hpp"
#include "negotiator/cli/table.hpp"

namespace parley::cli {
namespace {

using accounting::Account;
using accounting::Ledger;
using accounting::Store;
using Accounts = std::vector<std::pair<std::string, Account>>;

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

Json leases_json(const Account& account) {
  Json leases = Json::object();
  for (const auto& [setting, lease] : account.leases) {
    const Json former = std::visit([](auto value) { return Json(value); }, former_value(setting, lease));
    const bool was_set = setting == accounting::Leased::floor || lease.former != unset_value(setting);
    leases[names_of(setting).word] = {{"until", lease.expires}, {"then", was_set ? former : Json{}}};
  }
  return leases;
}

std::string leases_text(const Accounts& accounts) {
  Table table{{{"Lease of", Table::Align::left}, {"On", Table::Align::left}, {"Until"}, {"Then"}}};
  bool has_rows = false;
  for (const auto& [name, account] : accounts) {
    for (const auto& [setting, lease] : account.leases) {
      table.add_row({name, std::string{names_of(setting).word}, time_text(lease.expires),
                     lease.former != unset_value(setting) ? number_text(lease.former) : "-"});
      has_rows = true;
    }
  }
  return has_rows ? "\n" + table.text() : "";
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
                          {"last_charged", time_json(account.last_charged)},
                          {"leases", leases_json(account)}});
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
  const Accounts accounts = best_first(ledger);
  for (const auto& [name, account] : accounts) {
    table.add_row({name, number_text(account.effective_priority()), number_text(account.factor),
                   number_text(account.use.weight), number_text(account.weight_seconds / 3600),
                   account.floor > 0 ? std::to_string(account.floor) : "-",
                   account.ceiling ? std::to_string(*account.ceiling) : "-"});
  }
  if (ledger.updated != 0) fmt::print("Priorities at {}; lower is better\n\n", time_text(ledger.updated));
  fmt::print("{}{}", table.text(), leases_text(accounts));
}

int run_userprio(const Arguments& arguments) {
  const std::vector<Edit> edits = requested_edits(arguments);
  const std::filesystem::path path = database_path(arguments);
  const std::string confirmations = edits.empty() ? "" : store_edits(path, edits);
  if (!edits.empty() && !arguments.has("json")) {
    fmt::print("{}", confirmations);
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
          .options = with_edit_options(
              {kDatabaseOption, kConfigOption, kLocalNameOption, {"json", "", "Print JSON"}}),
          .run = run_userprio};
}

}  // namespace parley::cli
