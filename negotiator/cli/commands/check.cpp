#include "negotiator/check/check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "classad/ascii.hpp"
#include "classad/formats/ad_file.hpp"
#include "config/user_maps.hpp"
#include "negotiator/check/master_view.hpp"
#include "negotiator/cli/command.hpp"
#include "negotiator/cli/commands/commands.hpp"
#include "negotiator/cli/json_output.hpp"
#include "negotiator/cli/load_configuration.hpp"
#include "negotiator/cli/table.hpp"
#include "negotiator/process/printable.hpp"

namespace parley::cli {
namespace {

using check::Finding;
using check::Severity;
using config::Configuration;

/// parleyd refuses a map's file too, which check_configuration() does not open.
void check_map_files(const Configuration& configuration, std::vector<Finding>& findings) try {
  std::ignore = config::load_user_maps(configuration);
} catch (const InputError& error) {
  Finding found = check::to_finding(Severity::error, error.diagnostic(), configuration);
  if (std::ranges::count(findings, found.message, &Finding::message) == 0)
    findings.push_back(std::move(found));
}

/// The ads in the file that the option names.
std::optional<classad::AdFile> ads_in(const Arguments& arguments, std::string_view option,
                                      classad::ExprPool& pool) {
  const auto path = arguments.value(option);
  if (!path) return std::nullopt;
  classad::AdFile file = classad::read_ad_file(*path, pool);
  if (!file.ads.empty()) return file;
  warn(fmt::format("{} has no ads, so it tells nothing about the attributes of {}", *path, option));
  return std::nullopt;
}

std::optional<check::NameSet> attributes_in(const std::optional<classad::AdFile>& file) {
  if (!file) return std::nullopt;
  std::set<const classad::Layout*> layouts;
  for (const classad::Ad& ad : file->ads) {
    for (const classad::Ad* part = &ad; part != nullptr; part = part->base()) layouts.insert(&part->layout());
  }
  check::NameSet names;
  for (const classad::Layout* layout : layouts) {
    for (const classad::Name& name : layout->names()) names.emplace(name.spelling());
  }
  return names;
}

/// As the negotiator that condor_master starts would read it, unless another is named.
Configuration configuration_to_check(const Arguments& arguments) {
  config::LoadOptions options{.file = arguments.value("config"),
                              .local_name = arguments.value("local-name").value_or("")};
  Configuration configuration = Configuration::load(options);
  if (arguments.has("local-name")) return configuration;
  options.local_name = check::local_name_from_master(configuration);
  return options.local_name.empty() ? configuration : Configuration::load(options);
}

std::vector<Finding> examine(const Arguments& arguments, const check::KnownAds& ads) try {
  const Configuration configuration = configuration_to_check(arguments);
  std::vector<Finding> findings = check::check_configuration(configuration, ads);
  check_map_files(configuration, findings);
  return findings;
} catch (const InputError& error) {
  Finding found = check::to_finding(Severity::error, error.diagnostic(), {});
  found.fix += ", and check again: nothing else was checked";
  return {found};
}

template <typename Value>
Json if_known(const Value& value) {
  return value == Value{} ? Json{} : Json(value);
}

Json to_json(const Finding& finding) {
  return {{"severity", name_of(finding.severity)},
          {"file", if_known(finding.place.file)},
          {"line", if_known(finding.place.line)},
          {"column", if_known(finding.place.column)},
          {"knob", if_known(finding.knob)},
          {"message", finding.message},
          {"fix", finding.fix}};
}

/// Fills lines of 80 columns. A closing `NAME = value` stays whole, to be pasted.
std::string indented(std::string_view plain) {
  constexpr std::size_t kWidth = 80;
  const std::string text = printable(plain);
  const auto words = ascii::items(text, " ");
  std::string lines;
  std::string line = " ";
  for (std::size_t i = 0; i < words.size(); ++i) {
    std::string_view word = words[i];
    const bool is_assignment = i + 1 < words.size() && i + 3 >= words.size() && words[i + 1] == "=";
    if (is_assignment) word = {word.data(), text.data() + text.size()};
    if (line.size() > 1 && line.size() + 1 + word.size() > kWidth) lines += std::exchange(line, " ") + '\n';
    line += fmt::format(" {}", word);
    if (is_assignment) break;
  }
  return lines + line + '\n';
}

int run_check(const Arguments& arguments) {
  classad::ExprPool pool;
  const auto slots = ads_in(arguments, "slots", pool);
  check::KnownAds ads{.slots = attributes_in(slots),
                      .jobs = attributes_in(ads_in(arguments, "jobs", pool)),
                      .submitters = attributes_in(ads_in(arguments, "submitters", pool))};
  if (slots) ads.slot_ads = slots->ads;
  const std::vector<Finding> findings = examine(arguments, ads);
  const auto errors =
      static_cast<std::size_t>(std::ranges::count(findings, Severity::error, &Finding::severity));
  const std::size_t warnings = findings.size() - errors;
  if (arguments.has("json")) {
    Json report{{"errors", errors}, {"warnings", warnings}, {"findings", Json::array()}};
    for (const Finding& finding : findings) report["findings"].push_back(to_json(finding));
    print_json(report);
  } else {
    for (const Finding& finding : findings) {
      const Diagnostic heading{finding.place, std::string{name_of(finding.severity)}};
      fmt::print("{}:\n{}{}\n", printable(to_string(heading)), indented(finding.message + '.'),
                 indented("Fix: " + finding.fix));
    }
    fmt::print("{}\n", findings.empty()
                           ? "No problems found."
                           : counted(errors, "error") + ", " + counted(warnings, "warning") + '.');
  }
  return errors > 0 || (warnings > 0 && arguments.has("strict")) ? 1 : 0;
}

}  // namespace

Command check_command() {
  return {.name = "check",
          .operands = "",
          .summary = "Report what is wrong or suspect in the configuration",
          .options = {kConfigOption,
                      kLocalNameOption,
                      {"slots", "FILE", "Hold expressions to what condor_status -long prints"},
                      {"jobs", "FILE", "The same for condor_q -allusers -long"},
                      {"submitters", "FILE", "The same for condor_status -submitters -long"},
                      {"strict", "", "Exit with status 1 for warnings too"},
                      {"json", "", "Print JSON"}},
          .run = run_check};
}

}  // namespace parley::cli
