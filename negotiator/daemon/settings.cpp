#include "negotiator/daemon/settings.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include "negotiator/cedar/security/privileges.hpp"
#include "negotiator/check/check.hpp"
#include "negotiator/daemon/file_negotiator.hpp"
#include "negotiator/daemon/live_negotiator.hpp"
#include "negotiator/daemon/storage/database_home.hpp"
#include "negotiator/pool/live/live_pool.hpp"
#include "negotiator/settings/database_place.hpp"
#include "negotiator/settings/files.hpp"
#include "negotiator/settings/http_address.hpp"
#include "negotiator/settings/log_settings.hpp"
#include "negotiator/settings/spool.hpp"

namespace parley::daemon {
namespace {

Settings with_log_only(const config::Configuration& configuration, const Options& options) {
  Settings result;
  result.configuration = configuration;
  result.log = settings::log_destination(configuration, result.warnings);
  result.log.standard_error |= options.log_to_standard_error || isatty(STDERR_FILENO) != 0;
  return result;
}

/// The database to start on. One that condor_preen would delete is moved first.
std::filesystem::path settle_database(const config::Configuration& configuration) {
  std::filesystem::path found = settings::find_own_database(configuration);
  std::filesystem::path planned = settings::planned_database(configuration);
  if (const auto note = settings::note_on_new_database(configuration, found)) log::warn("{}", *note);
  if (found == planned || !settings::spool_warning(configuration, found)) return found;
  try {
    move_database(found, planned);
  } catch (const std::runtime_error& error) {
    log::error("the database stays in SPOOL, where condor_preen will delete it: {}", error.what());
    return found;
  }
  log::info("moved the database from {}, where condor_preen would delete it, to {}", found.string(),
            planned.string());
  return planned;
}

void read_knobs(const Process& process, const std::filesystem::path& database, Settings& result) {
  const config::Configuration& configuration = result.configuration;
  result.storage = {.database = database,
                    .owner = settings::owner_name(configuration),
                    .journal = configuration.text("ACCOUNTANT_DATABASE_FILE").value_or(""),
                    .mirrors_journal = configuration.boolean("PARLEY_MIRROR_ACCOUNTANT"),
                    .is_live = process.memory != nullptr,
                    .match_log = settings::match_log(configuration, result.warnings)};
  result.read_before_cycle = configuration.boolean("NEGOTIATOR_READ_CONFIG_BEFORE_CYCLE");
  result.page = {.address = configuration.text(settings::kHttpAddressKnob).value_or(""),
                 .configuration = configuration,
                 .site = {.pool = configuration.text("FULL_HOSTNAME").value_or(""),
                          .database = database,
                          .names = web::OwnNames{configuration}}};
  if (process.memory) {
    read_live_settings(configuration, database, process, result);
  } else {
    result.negotiator = make_file_negotiator(configuration, database);
  }
  result.page.site.groups = result.negotiator->groups();
  for (const check::Finding& finding : check::check_configuration(configuration))
    result.warnings.push_back(to_diagnostic(finding));
}

/// The first load ran as root, so a reload must also be able to read files that only root may read.
config::Configuration load_again(const Options& options) {
  const cedar::RootAccess root;
  return load_configuration(options);
}

}  // namespace

Settings first_settings(Process& process) {
  process.inheritance = cedar::take_inheritance();
  process.inheritance.wanted_port = process.options.port;
  process.inheritance.wanted_socket = process.options.socket;
  const auto configuration = load_configuration(process.options);
  if (!settings::names_ad_files(configuration)) {
    cedar::act_as_pool_user(configuration);
    // HTCondor's daemons use this mask too. It lets any local user run `parley groups`.
    umask(S_IWGRP | S_IWOTH);
    process.memory = pool::make_live_memory();
  }
  Settings result = with_log_only(configuration, process.options);
  open_log(result).use();
  read_knobs(process, settle_database(configuration), result);
  return result;
}

Settings reloaded_settings(const Process& process, const Settings& present) {
  const auto configuration = load_again(process.options);
  if (settings::names_ad_files(configuration) == (process.memory != nullptr)) {
    throw InputError{
        {}, "changing between a live pool and PARLEY_SLOTS_FILE with PARLEY_JOBS_FILE takes a restart"};
  }
  Settings result = with_log_only(configuration, process.options);
  // Only the settings may change the database, and not what has happened to its file.
  const bool stays =
      settings::planned_database(configuration) == settings::planned_database(present.configuration);
  read_knobs(process, stays ? present.storage.database : settings::find_own_database(configuration), result);
  return result;
}

log::Opened open_log(const Settings& settings) try {
  return log::Opened{settings.log};
} catch (const std::exception& error) {
  throw InputError{settings.configuration.diagnostic(
      "NEGOTIATOR_LOG", fmt::format("cannot use NEGOTIATOR_LOG: {}", error.what()))};
}

}  // namespace parley::daemon
