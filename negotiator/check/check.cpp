#include "negotiator/check/check.hpp"

#include <fmt/core.h>

#include "negotiator/cedar/security/security.hpp"
#include "negotiator/cedar/security/unmet.hpp"
#include "negotiator/check/parts.hpp"
#include "negotiator/cycle/model/cycle_settings.hpp"
#include "negotiator/pool/client/collector.hpp"
#include "negotiator/pool/live/significant_attributes.hpp"
#include "negotiator/settings/database_place.hpp"
#include "negotiator/settings/files.hpp"
#include "negotiator/settings/http_address.hpp"
#include "negotiator/settings/log_settings.hpp"
#include "negotiator/settings/own_attributes.hpp"
#include "negotiator/settings/spool.hpp"

namespace parley::check {
namespace {

using config::Configuration;

void check_policy(Inspection& inspection) {
  // CycleSettings would open the files of the user maps, which `parley check` tries by itself.
  constexpr std::string_view kMapFile = "CLASSAD_USER_MAPFILE_";
  for (const std::string& name : inspection.original().names()) {
    if (!ascii::istarts_with(name, kMapFile) || inspection.original().raw(name).empty()) continue;
    inspection.hide(name);
    inspection.hide("CLASSAD_USER_MAPDATA_" + name.substr(kMapFile.size()));
  }
  inspection.attempt(
      [&](const Configuration& knobs) { inspection.warn(cycle::CycleSettings{knobs}.warnings); });
}

void report_unset_file(Inspection& inspection, const Configuration& knobs, std::string_view knob,
                       std::string_view fix) {
  if (inspection.was_refused(knob)) return;
  inspection.add(Severity::error,
                 knobs.diagnostic(knob, fmt::format("{} names no file", knob), std::string{fix}));
}

void check_files(Inspection& inspection) {
  inspection.attempt([&](const Configuration& knobs) {
    if (!knobs.text(settings::kDatabaseKnob)) {
      report_unset_file(inspection, knobs, settings::kDatabaseKnob,
                        "name a file, or remove the line to get the default");
    } else if (const auto warning = settings::spool_warning(knobs, settings::find_database(knobs))) {
      inspection.warn({*warning});
    }
    for (const std::string_view knob : settings::missing_ad_file_knobs(knobs))
      report_unset_file(inspection, knobs, knob, settings::kSetBothAdFiles);
  });
  inspection.attempt([&](const Configuration& knobs) {
    std::vector<Diagnostic> warnings;
    std::ignore = settings::log_destination(knobs, warnings);
    std::ignore = settings::match_log(knobs, warnings);
    inspection.warn(warnings);
  });
}

void check_live_pool(Inspection& inspection) {
  inspection.attempt([&](const Configuration& knobs) {
    if (settings::names_ad_files(knobs)) return;
    // A file that holds only policy is complete for `parley cycle`, so it need not name a collector.
    if (knobs.text("COLLECTOR_HOST")) std::ignore = pool::Collectors{knobs};
    std::ignore = pool::SignificantAttributes{knobs};
    std::ignore = cedar::read_security(knobs, cedar::Role::daemon);
    inspection.warn(cedar::unmet_security(knobs));
  });
}

void check_page(Inspection& inspection) {
  constexpr std::string_view kKnob = settings::kHttpAddressKnob;
  inspection.attempt([&](const Configuration& knobs) {
    const auto address = knobs.text(kKnob);
    if (!address || settings::parse_http_address(*address)) return;
    inspection.add(
        Severity::error,
        knobs.diagnostic(kKnob, fmt::format("{} is '{:.200}', which is no address", kKnob, *address),
                         std::string{settings::kExpectedHttpAddress}));
  });
}

void check_own_attributes(Inspection& inspection) {
  inspection.attempt([&](const Configuration& knobs) {
    const std::string local_name = knobs.text("LOCALNAME").value_or("");
    classad::ExprPool pool;
    std::vector<Diagnostic> warnings;
    std::ignore =
        settings::own_attributes(knobs, local_name == "NEGOTIATOR" ? "" : local_name, pool, warnings);
    inspection.warn(warnings);
  });
}

}  // namespace

std::vector<Finding> check_configuration(const Configuration& configuration, const KnownAds& ads) {
  Inspection inspection{configuration};
  inspection.warn(configuration.warnings());
  inspection.warn(configuration.extensions());
  check_types(inspection);
  check_groups(inspection);
  check_policy(inspection);
  check_files(inspection);
  check_live_pool(inspection);
  check_page(inspection);
  check_own_attributes(inspection);
  check_launch(inspection);
  check_failover(inspection);
  check_expressions(inspection, ads);
  check_partitions(inspection, ads);
  check_against_slots(inspection, ads);
  const NameSet meant_as_knobs = names_meant_as_knobs(configuration);
  check_numbers(inspection, meant_as_knobs);
  check_names(inspection, meant_as_knobs);
  check_quotes(inspection, meant_as_knobs);
  check_references(inspection, meant_as_knobs);
  return inspection.findings();
}

}  // namespace parley::check
