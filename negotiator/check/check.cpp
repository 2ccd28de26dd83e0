#include "negotiator/check/check.hpp"

#include <fmt/core.h>

#include "negotiator/cedar/security/security.hpp"
#include "negotiator/check/parts.hpp"
#include "negotiator/cycle/model/cycle_settings.hpp"
#include "negotiator/daemon/file_negotiator.hpp"
#include "negotiator/daemon/web/page_settings.hpp"
#include "negotiator/pool/client/collector.hpp"
#include "negotiator/pool/live/significant_attributes.hpp"
#include "negotiator/settings/log_settings.hpp"
#include "negotiator/settings/spool.hpp"

namespace parley::check {
namespace {

using config::Configuration;

void check_policy(Inspection& inspection) {
  // Policy would open the maps' files.
  constexpr std::string_view kMapFile = "CLASSAD_USER_MAPFILE_";
  for (const std::string& name : inspection.original().names()) {
    if (!ascii::istarts_with(name, kMapFile) || inspection.original().raw(name).empty()) continue;
    inspection.hide(name);
    inspection.hide("CLASSAD_USER_MAPDATA_" + name.substr(kMapFile.size()));
  }
  inspection.attempt(
      [&](const Configuration& knobs) { inspection.warn(cycle::CycleSettings{knobs}.warnings); });
}

void check_files(Inspection& inspection) {
  const auto require = [&](const Configuration& knobs, std::string_view knob, std::string_view fix) {
    if (knobs.text(knob) || inspection.was_refused(knob)) return;
    inspection.add({Severity::error, knobs.place_of(knob).value_or(Place{}), std::string{knob},
                    fmt::format("{} names no file", knob), std::string{fix}});
  };
  inspection.attempt([&](const Configuration& knobs) {
    require(knobs, "PARLEY_DATABASE_FILE", "name a file, or remove the line to get the default");
    const auto database = knobs.text("PARLEY_DATABASE_FILE");
    if (const auto warning = database ? daemon::spool_warning(knobs, *database) : std::nullopt)
      inspection.warn({*warning});
    if (!daemon::names_ad_files(knobs)) return;
    for (const std::string_view knob : {"PARLEY_SLOTS_FILE", "PARLEY_JOBS_FILE"})
      require(knobs, knob, "set both the slots file and the jobs file, or neither for a live pool");
  });
  inspection.attempt([&](const Configuration& knobs) {
    std::vector<Diagnostic> warnings;
    std::ignore = daemon::log_destination(knobs, warnings);
    inspection.warn(warnings);
  });
}

void check_live_pool(Inspection& inspection) {
  inspection.attempt([](const Configuration& knobs) {
    if (daemon::names_ad_files(knobs)) return;
    // A file that holds only policy is complete for `parley cycle`, so it need not name a collector.
    if (knobs.text("COLLECTOR_HOST")) std::ignore = pool::Collectors{knobs};
    std::ignore = pool::SignificantAttributes{knobs};
    std::ignore = cedar::read_security(knobs, cedar::Role::daemon);
  });
}

void check_page(Inspection& inspection) {
  inspection.attempt([&](const Configuration& knobs) {
    const std::string address = knobs.text(web::kAddressKnob).value_or("");
    try {
      if (!address.empty()) std::ignore = web::parse_address(address);
    } catch (const std::runtime_error& error) {
      inspection.add({Severity::error, knobs.place_of(web::kAddressKnob).value_or(Place{}),
                      std::string{web::kAddressKnob},
                      fmt::format("{} is '{:.200}', which is no address", web::kAddressKnob, address),
                      error.what()});
    }
  });
}

}  // namespace

std::vector<Finding> check_configuration(const Configuration& configuration) {
  Inspection inspection{configuration};
  inspection.warn(configuration.warnings());
  inspection.warn(configuration.extensions());
  check_types(inspection);
  check_groups(inspection);
  check_policy(inspection);
  check_files(inspection);
  check_live_pool(inspection);
  check_page(inspection);
  const NameSet meant_as_knobs = names_meant_as_knobs(configuration);
  check_numbers(inspection, meant_as_knobs);
  check_names(inspection, meant_as_knobs);
  return inspection.findings();
}

}  // namespace parley::check
