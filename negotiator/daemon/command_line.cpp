#include "negotiator/daemon/command_line.hpp"

#include <exception>
#include <iostream>

#include "negotiator/cedar/security/inheritance.hpp"
#include "negotiator/cedar/security/privileges.hpp"
#include "negotiator/process/log.hpp"
#include "negotiator/process/printable.hpp"
#include "negotiator/settings/files.hpp"
#include "negotiator/settings/log_settings.hpp"

namespace parley::daemon {

config::Configuration load_configuration(const Options& options) {
  auto configuration = config::Configuration::load(options.configuration);
  const auto set = [&configuration](const std::string& knob, const std::string& value) {
    configuration = configuration.with_values({{knob, value}}, "command line");
  };
  if (!options.name.empty()) set("NEGOTIATOR_NAME", options.name);
  if (!options.log_folder.empty()) set("LOG", options.log_folder);
  if (const auto log = options.log_suffix.empty() ? std::nullopt : configuration.text("NEGOTIATOR_LOG"))
    set("NEGOTIATOR_LOG", *log + '.' + options.log_suffix);
  return configuration;
}

void report_refusal(const Options& options) try {
  std::cerr << "parleyd: " << printable(options.refusal) << "\nTry 'parleyd --help'.\n";
  if (cedar::take_inheritance().master_pid <= 0) return;
  const auto configuration = load_configuration(options);
  // A log that root made could not be opened at the next start.
  if (!settings::names_ad_files(configuration)) cedar::act_as_pool_user(configuration);
  std::vector<Diagnostic> warnings;
  log::Opened{settings::log_destination(configuration, warnings)}.use();
  log::error("cannot start with the options from condor_master: {}; run parley check", options.refusal);
} catch (const std::exception& error) {
  log::write(log::Level::fatal, error.what());
}

}  // namespace parley::daemon
