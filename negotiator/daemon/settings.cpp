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
#include "negotiator/settings/files.hpp"
#include "negotiator/settings/http_address.hpp"
#include "negotiator/settings/log_settings.hpp"

namespace parley::daemon {
namespace {

void open_log(const config::Configuration& configuration, const Options& options, Settings& result) {
  log::Destination destination = settings::log_destination(configuration, result.warnings);
  destination.standard_error |= options.log_to_standard_error || isatty(STDERR_FILENO) != 0;
  try {
    log::open(destination);
  } catch (const std::exception& error) {
    throw InputError{configuration.diagnostic("NEGOTIATOR_LOG",
                                              fmt::format("cannot use NEGOTIATOR_LOG: {}", error.what()))};
  }
}

void read_knobs(const config::Configuration& configuration, const Process& process, Settings& result) {
  const std::filesystem::path database = settings::read_database_path(configuration);
  result.read_before_cycle = configuration.boolean("NEGOTIATOR_READ_CONFIG_BEFORE_CYCLE");
  result.page = {.address = configuration.text(settings::kHttpAddressKnob).value_or(""),
                 .configuration = configuration,
                 .site = {.pool = configuration.text("FULL_HOSTNAME").value_or(""), .database = database}};
  if (process.memory) {
    read_live_settings(configuration, database, process, result);
  } else {
    result.negotiator = make_file_negotiator(configuration, database, *process.stores);
  }
  for (const check::Finding& finding : check::check_configuration(configuration))
    result.warnings.push_back(to_diagnostic(finding));
}

/// The first load ran as root, so a reload must also be able to read files that only root may read.
config::Configuration load_again(const Options& options) {
  const cedar::RootAccess root;
  return config::Configuration::load(options.configuration);
}

}  // namespace

Settings first_settings(Process& process) {
  process.inheritance = cedar::take_inheritance();
  const auto configuration = config::Configuration::load(process.options.configuration);
  if (!settings::names_ad_files(configuration)) {
    cedar::act_as_pool_user(configuration);
    // HTCondor's daemons use this mask too. It lets any local user run `parley groups`.
    umask(S_IWGRP | S_IWOTH);
    process.memory = pool::make_live_memory();
  }
  Settings result;
  open_log(configuration, process.options, result);
  read_knobs(configuration, process, result);
  return result;
}

Settings reloaded_settings(const Process& process) {
  const auto configuration = load_again(process.options);
  if (settings::names_ad_files(configuration) == (process.memory != nullptr)) {
    throw InputError{
        {}, "changing between a live pool and PARLEY_SLOTS_FILE with PARLEY_JOBS_FILE takes a restart"};
  }
  Settings result;
  read_knobs(configuration, process, result);
  open_log(configuration, process.options, result);
  return result;
}

}  // namespace parley::daemon
