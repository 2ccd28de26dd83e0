#include "negotiator/cli/cycle_inputs.hpp"

#include <algorithm>
#include <array>

#include "accounting/store/store.hpp"
#include "negotiator/cli/load_configuration.hpp"
#include "negotiator/cli/reading_progress.hpp"
#include "negotiator/pool/query/live_dumps.hpp"
#include "negotiator/settings/database_place.hpp"

namespace parley::cli {
namespace {

constexpr std::array kFileOptions{"slots", "jobs", "priorities", "submitters"};

/// Only the daemon's database has the reservations; no ad shows them.
accounting::Waiting waiting_in_pool(const config::Configuration& configuration,
                                    const cycle::CycleSettings& cycle) try {
  if (cycle.policies.reservations.requirements == nullptr) return {};
  return accounting::Store::open_for_reading(settings::find_database(configuration)).ledger().waiting;
} catch (const InputError& error) {
  warn(std::string{"present reservations are not known: "} + error.what());
  return {};
}

}  // namespace

std::vector<Option> with_input_options(std::vector<Option> more) {
  more.insert(more.begin(),
              {kConfigOption,
               kLocalNameOption,
               kSlotsOption,
               {"jobs", "FILE", "What condor_q -allusers -long prints"},
               {"priorities", "FILE", "What condor_userprio -long -modular prints"},
               {"submitters", "FILE", "What condor_status -submitters -long prints"},
               {"now", "EPOCH", "The time of the cycle (default: now)"},
               {"plain-pslots", "", "Match a partitionable slot once unless it has a consumption policy"},
               kGrantsOption,
               kGrantsAtOption});
  return more;
}

pool::GrantingSchedds granting_schedds(const Arguments& arguments) {
  return {arguments.has("grants"), arguments.values("grants-at")};
}

void refuse_two_pipes(std::span<const std::string> files) {
  if (std::ranges::count(files, "-") > 1) throw UsageError{"only one file can come from standard input"};
}

pool::FileInputs file_inputs(const Arguments& arguments) {
  pool::FileInputs inputs{.slots = arguments.required("slots"),
                          .jobs = arguments.required("jobs"),
                          .priorities = arguments.value("priorities"),
                          .submitters = arguments.value("submitters"),
                          .now = arguments.now(),
                          .plain_pslots = arguments.has("plain-pslots"),
                          .grants = granting_schedds(arguments),
                          .progress = ReadingProgress{}};
  std::vector<std::string> files(kFileOptions.size());
  std::ranges::transform(kFileOptions, files.begin(),
                         [&](const char* each) { return arguments.value(each).value_or(""); });
  refuse_two_pipes(files);
  return inputs;
}

bool names_files(const Arguments& arguments) {
  return std::ranges::any_of(kFileOptions, [&](const char* each) { return arguments.has(each); });
}

pool::DumpTexts fetch_live_pool(const Arguments& arguments, const config::Configuration& own,
                                pool::Jobs jobs) {
  const bool is_named = arguments.has("config") || arguments.has("local-name");
  return pool::fetch_dumps(own, is_named ? pool::KnobSource::own_configuration : pool::KnobSource::negotiator,
                           jobs);
}

OfflinePool::OfflinePool(const Arguments& arguments, const config::Configuration& own) {
  const bool is_live = !names_files(arguments);
  const auto texts = is_live ? std::optional{fetch_live_pool(arguments, own)} : std::nullopt;
  configuration_ = texts ? texts->configuration : own;
  settings_ = std::make_unique<cycle::CycleSettings>(configuration_);
  if (texts) {
    dumps_.emplace(*texts, granting_schedds(arguments), arguments.now(), settings_->threads);
  } else {
    pool::Stopwatch unread;
    dumps_.emplace(file_inputs(arguments)).load(settings_->threads, unread);
    if (!arguments.has("priorities") && !arguments.has("db"))
      warn("without --priorities or --db, all submitters count as new, with no ceilings or floors");
  }
  warn_of_news();
  if (const auto path = arguments.value("db")) {
    accounts_ = pool::ScratchAccounts{accounting::Store::open_for_reading(*path).ledger()};
  } else if (is_live) {
    accounting::Ledger ledger;
    ledger.waiting = waiting_in_pool(configuration_, *settings_);
    accounts_ = pool::ScratchAccounts{std::move(ledger)};
  }
}

pool::Fetched OfflinePool::under(const cycle::CycleSettings& settings) {
  pool::Stopwatch unread;
  pool::Fetched fetched = fetch_inputs(*dumps_, accounts_, settings, unread);
  warn_of_news();
  return fetched;
}

void OfflinePool::warn_of_news() {
  for (const std::string& warning : dumps_->warnings()) {
    if (warned_.insert(warning).second) warn(warning);
  }
}

}  // namespace parley::cli
