#include <fmt/core.h>

#include "accounting/store/store.hpp"
#include "negotiator/cli/command.hpp"
#include "negotiator/cli/commands/commands.hpp"
#include "negotiator/cli/database_option.hpp"
#include "negotiator/cli/group_tree_text.hpp"
#include "negotiator/cli/json_output.hpp"
#include "negotiator/cli/resources_text.hpp"
#include "negotiator/cli/table.hpp"
#include "negotiator/cycle/report/group_json.hpp"

namespace parley::cli {
namespace {

Json groups_json(const accounting::StoredCycle& stored) {
  Json report{{"cycle", stored.number}, {"time", stored.now}};
  cycle::add_groups(report, stored.groups);
  cycle::add_partitions(report, stored.partitions);
  return report;
}

void print_text(const accounting::StoredCycle& stored, const accounting::Waiting& waiting) {
  fmt::print("Cycle {} at {}\nSlots: {}  Idle jobs: {}  Matches: {}\n\n{}{}{}{}{}", stored.number,
             time_text(stored.now), stored.slots, stored.idle_jobs, stored.matches,
             group_tree_text(stored.groups), resources_text(stored.groups), caps_text(stored.groups),
             partitions_text(stored.partitions), reservations_text(waiting));
}

int run_groups(const Arguments& arguments) {
  const std::filesystem::path path = database_path(arguments);
  const auto store = accounting::Store::open_for_reading(path);
  const auto stored = store.latest_cycle();
  if (!stored) throw InputError{{path.string()}, "no cycle has been stored yet"};
  arguments.has("json") ? print_json(groups_json(*stored)) : print_text(*stored, store.ledger().waiting);
  return 0;
}

}  // namespace

Command groups_command() {
  return {.name = "groups",
          .operands = "",
          .summary = "Show the groups as of the last stored cycle",
          .options = {kDatabaseOption, kConfigOption, kLocalNameOption, {"json", "", "Print JSON"}},
          .run = run_groups};
}

}  // namespace parley::cli
