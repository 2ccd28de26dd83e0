#include <map>

#include <fmt/core.h>

#include "negotiator/cli/command.hpp"
#include "negotiator/cli/commands/commands.hpp"
#include "negotiator/cli/cycle_inputs.hpp"
#include "negotiator/cli/group_tree_text.hpp"
#include "negotiator/cli/load_configuration.hpp"
#include "negotiator/cli/resources_text.hpp"
#include "negotiator/cli/table.hpp"
#include "negotiator/cycle/report/metrics.hpp"
#include "negotiator/pool/files/file_pool.hpp"
#include "negotiator/pool/run_cycle.hpp"
#include "negotiator/process/replace_file.hpp"

namespace parley::cli {
namespace {

std::string submitter_table(const cycle::Report& report) {
  struct Tally {
    std::size_t matches = 0;
    std::size_t preempting = 0;
  };
  std::map<std::string_view, Tally> tallies;
  for (const cycle::Report::Match& match : report.matches) {
    Tally& tally = tallies[match.submitter];
    ++tally.matches;
    tally.preempting += match.preempts.empty() ? 0 : 1;
  }
  Table table{{{"Submitter", Table::Align::left}, {"Matches"}, {"By preemption"}}};
  for (const auto& [name, tally] : tallies) {
    table.add_row({std::string{name}, std::to_string(tally.matches), std::to_string(tally.preempting)});
  }
  return table.text();
}

std::string match_table(const cycle::Report& report) {
  Table table{{{"Job", Table::Align::left},
               {"Submitter", Table::Align::left},
               {"Slot", Table::Align::left},
               {"Preempts", Table::Align::left}}};
  for (const cycle::Report::Match& match : report.matches) {
    table.add_row({fmt::format("{}.{}", match.cluster, match.proc), std::string{match.submitter},
                   std::string{match.slot}, std::string{match.preempts}});
  }
  return table.text();
}

void print_text(const cycle::Report& report, bool each_match) {
  fmt::print("Slots: {}  Idle jobs: {}  Matches: {}\n\n{}", report.slots, report.idle_jobs,
             report.matches.size(), group_tree_text(report.groups));
  fmt::print("{}{}", caps_text(report.groups), partitions_text(report.partitions));
  if (!report.matches.empty()) fmt::print("\n{}", each_match ? match_table(report) : submitter_table(report));
  accounting::Waiting reserved;
  for (const cycle::Reservation& each : report.reservations) reserved[each.submitter] = each.job;
  fmt::print("{}", reservations_text(reserved));
}

accounting::Store open_for_cycle(const std::string& path, const Arguments& arguments) {
  accounting::Store store = accounting::Store::open(path, warn);
  if (!arguments.has("now")) store.follow_clock_set_back();
  return store;
}

cycle::Report cycle_on(const pool::FileInputs& inputs, const cycle::CycleSettings& settings,
                       const accounting::HistoryLimits& history, const Arguments& arguments) {
  pool::FilePool source{inputs};
  const auto run = [&](pool::Accounts&& accounts) { return pool::run_cycle(source, accounts, settings); };
  const auto path = arguments.value("db");
  if (!path) return run(pool::ScratchAccounts{});

  accounting::BufferedStore store{open_for_cycle(*path, arguments)};
  if (arguments.has("now")) {
    if (accounting::Ledger ledger = store.store().ledger(); inputs.now < ledger.updated) {
      warn(fmt::format("this cycle is not stored, since {} is charged up to {} already", *path,
                       time_text(ledger.updated)));
      return run(pool::ScratchAccounts{std::move(ledger)});
    }
  }
  cycle::Report report = run(pool::StoredAccounts{store, history});
  if (store.last_error()) throw accounting::StoreError{*store.last_error()};
  return report;
}

int run_cycle(const Arguments& arguments) {
  const pool::FileInputs inputs = file_inputs(arguments);
  const config::Configuration configuration = load_configuration(arguments, true);
  const cycle::CycleSettings settings{configuration};
  for (const Diagnostic& warning : settings.warnings) warn(to_string(warning));

  const cycle::Report report =
      cycle_on(inputs, settings, accounting::HistoryLimits::from(configuration), arguments);
  for (const std::string& warning : report.warnings) warn(warning);
  if (const auto path = arguments.value("metrics")) {
    cycle::CycleCounts counts;
    counts.add(report);
    replace_file(*path, metrics_text(&report, counts));
  }
  if (arguments.has("json")) {
    fmt::print("{}", to_json(report));
  } else {
    print_text(report, arguments.has("matches"));
  }
  return 0;
}

}  // namespace

Command cycle_command() {
  return {.name = "cycle",
          .operands = "",
          .summary = "Run one negotiation cycle on dumps of a pool",
          .options = with_input_options(
              {{"db", "FILE", "Take priorities from this database, and store the cycle in it"},
               {"matches", "", "List each match instead of each submitter's count"},
               {"metrics", "FILE", "Write the metrics that parleyd would serve"},
               {"json", "", "Print JSON"}}),
          .run = run_cycle};
}

}  // namespace parley::cli
