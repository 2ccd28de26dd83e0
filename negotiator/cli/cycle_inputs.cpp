#include "negotiator/cli/cycle_inputs.hpp"

#include "accounting/store/store.hpp"
#include "negotiator/cli/load_configuration.hpp"
#include "negotiator/cli/reading_progress.hpp"
#include "negotiator/pool/query/live_dumps.hpp"
#include "negotiator/settings/database_place.hpp"

namespace parley::cli {
namespace {

/// Only the daemon's database has the reservations; no ad shows them.
accounting::Waiting waiting_in_pool(const config::Configuration& configuration) try {
  if (cycle::CycleSettings{configuration}.policies.reservations.requirements == nullptr) return {};
  return accounting::Store::open_for_reading(settings::find_database(configuration)).ledger().waiting;
} catch (const InputError& error) {
  warn(std::string{"present reservations are not known: "} + error.what());
  return {};
}

pool::GrantingSchedds granting_schedds(const Arguments& arguments) {
  return {arguments.has("grants"), arguments.values("grants-at")};
}

}  // namespace

std::vector<Option> with_input_options(std::vector<Option> more) {
  more.insert(more.begin(),
              {kConfigOption,
               kLocalNameOption,
               {"slots", "FILE", "What condor_status -long prints"},
               {"jobs", "FILE", "What condor_q -allusers -long prints"},
               {"priorities", "FILE", "What condor_userprio -long -modular prints"},
               {"now", "EPOCH", "The time of the cycle (default: now)"},
               {"plain-pslots", "", "Match a partitionable slot once unless it has a consumption policy"},
               {"grants", "", "Decide as parleyd does if all schedds take grants"},
               {"grants-at", "SCHEDD", "The same if this schedd does; repeat it for others"}});
  return more;
}

pool::FileInputs file_inputs(const Arguments& arguments) {
  pool::FileInputs inputs{.slots = arguments.required("slots"),
                          .jobs = arguments.required("jobs"),
                          .priorities = arguments.value("priorities"),
                          .now = arguments.now(),
                          .plain_pslots = arguments.has("plain-pslots"),
                          .grants = granting_schedds(arguments),
                          .progress = ReadingProgress{}};
  if ((inputs.slots == "-" ? 1 : 0) + (inputs.jobs == "-" ? 1 : 0) + (inputs.priorities == "-" ? 1 : 0) > 1) {
    throw UsageError{"only one file can come from standard input"};
  }
  return inputs;
}

OfflinePool::OfflinePool(const Arguments& arguments, const config::Configuration& configuration,
                         unsigned threads) {
  const bool is_live = !arguments.has("slots") && !arguments.has("jobs") && !arguments.has("priorities");
  if (!is_live) {
    pool::Stopwatch unread;
    dumps_.emplace(file_inputs(arguments)).load(threads, unread);
    if (!arguments.has("priorities") && !arguments.has("db"))
      warn("without --priorities or --db, all submitters count as new, with no ceilings or floors");
  } else {
    dumps_.emplace(pool::fetch_dumps(configuration), granting_schedds(arguments), arguments.now(), threads);
  }
  for (const std::string& warning : dumps_->warnings()) warn(warning);
  if (const auto path = arguments.value("db")) {
    accounts_ = pool::ScratchAccounts{accounting::Store::open_for_reading(*path).ledger()};
  } else if (is_live) {
    accounting::Ledger ledger;
    ledger.waiting = waiting_in_pool(configuration);
    accounts_ = pool::ScratchAccounts{std::move(ledger)};
  }
}

pool::Fetched OfflinePool::under(const cycle::CycleSettings& settings) {
  pool::Stopwatch unread;
  return fetch_inputs(*dumps_, accounts_, settings, unread);
}

}  // namespace parley::cli
