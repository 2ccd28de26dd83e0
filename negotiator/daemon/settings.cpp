#include "negotiator/daemon/settings.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include "negotiator/cedar/security/privileges.hpp"
#include "negotiator/check/check.hpp"
#include "negotiator/daemon/file_negotiator.hpp"
#include "negotiator/daemon/live_negotiator.hpp"
#include "negotiator/pool/live/live_pool.hpp"
#include "negotiator/process/log.hpp"
#include "negotiator/settings/log_settings.hpp"

namespace parley::daemon {
namespace {

void open_log(const config::Configuration& configuration, const Options& options, Settings& settings) {
  log::Destination destination = log_destination(configuration, settings.warnings);
  destination.standard_error |= options.log_to_standard_error || isatty(STDERR_FILENO) != 0;
  try {
    log::open(destination);
  } catch (const std::exception& error) {
    throw InputError{configuration.place_of("NEGOTIATOR_LOG").value_or(Place{}),
                     fmt::format("cannot use NEGOTIATOR_LOG: {}", error.what())};
  }
}

void read_knobs(const config::Configuration& configuration, const Process& process, Settings& settings) {
  const std::string database = configuration.text("PARLEY_DATABASE_FILE").value_or("");
  if (database.empty()) throw InputError{{}, "PARLEY_DATABASE_FILE is empty; it must name a file"};
  settings.read_before_cycle = configuration.boolean("NEGOTIATOR_READ_CONFIG_BEFORE_CYCLE");
  settings.page = {.address = configuration.text(web::kAddressKnob).value_or(""),
                   .address_place = configuration.place_of(web::kAddressKnob).value_or(Place{}),
                   .site = {.pool = configuration.text("FULL_HOSTNAME").value_or(""), .database = database}};
  if (process.memory) {
    read_live_settings(configuration, database, process, settings);
  } else {
    settings.negotiator = make_file_negotiator(configuration, database, *process.stores);
  }
  for (const check::Finding& finding : check::check_configuration(configuration))
    settings.warnings.push_back(to_diagnostic(finding));
}

/// Reads with root's rights, as at the start, since some files may be readable only by root.
config::Configuration load_again(const Options& options) {
  const cedar::RootAccess root;
  return config::Configuration::load(options.configuration);
}

}  // namespace

Settings first_settings(Process& process) {
  process.inheritance = cedar::take_inheritance();
  const auto configuration = config::Configuration::load(process.options.configuration);
  if (!names_ad_files(configuration)) {
    cedar::act_as_pool_user(configuration);
    // HTCondor's daemons use this mask too. It lets any local user read the database, for `parley groups`.
    umask(S_IWGRP | S_IWOTH);
    process.memory = pool::make_live_memory();
  }
  Settings settings;
  open_log(configuration, process.options, settings);
  read_knobs(configuration, process, settings);
  return settings;
}

Settings reloaded_settings(const Process& process) {
  const auto configuration = load_again(process.options);
  if (names_ad_files(configuration) == (process.memory != nullptr)) {
    throw InputError{
        {}, "changing between a live pool and PARLEY_SLOTS_FILE with PARLEY_JOBS_FILE takes a restart"};
  }
  Settings settings;
  read_knobs(configuration, process, settings);
  open_log(configuration, process.options, settings);
  return settings;
}

}  // namespace parley::daemon
