#include <fmt/core.h>

#include <algorithm>
#include <string>

#include "config/configuration.hpp"
#include "config/macro_table.hpp"
#include "negotiator/cli/command.hpp"
#include "negotiator/cli/commands/commands.hpp"
#include "negotiator/cli/load_configuration.hpp"
#include "negotiator/settings/database_place.hpp"

namespace parley::cli {
namespace {

using config::Configuration;

/// An assignment as a configuration file would hold it.
std::string assignment(std::string_view name, std::string_view value) {
  if (value.find('\n') == std::string_view::npos)
    return fmt::format("{} ={}{}\n", name, value.empty() ? "" : " ", value);
  std::string tag = "end";
  while (value.find('@' + tag) != std::string_view::npos) tag += tag;
  return fmt::format("{0} @={1}\n{2}\n@{1}\n", name, tag, value);
}

std::string origin(const Configuration& configuration, std::string_view name, std::string_view value) {
  const config::Macro* macro = configuration.assignment_of(name);
  std::string lines = fmt::format(
      "  # at: {}\n", macro == nullptr ? "default" : to_string(Place{macro->place.file, macro->place.line}));
  std::string raw{configuration.raw(name)};
  if (!raw.empty() && (raw != value || (macro != nullptr && macro->name.size() != name.size()))) {
    std::ranges::replace(raw, '\n', ' ');
    lines += fmt::format("  # raw: {} = {}\n", macro == nullptr ? name : macro->name, raw);
  }
  return lines;
}

std::string describe(const Configuration& configuration, std::string_view name, bool verbose) {
  const auto value = configuration.text(name);
  if (value) return verbose ? assignment(name, *value) + origin(configuration, name, *value) : *value + '\n';
  const bool emptied = verbose && configuration.assignment_of(name) != nullptr;
  return fmt::format("Not defined: {}\n{}", name, emptied ? origin(configuration, name, "") : "");
}

/// The database's default depends on more than macros can say.
Configuration with_true_default(const Configuration& configuration, std::string_view name) {
  if (!ascii::iequals(name, settings::kDatabaseKnob) || configuration.assignment_of(name) != nullptr)
    return configuration;
  const std::string found = settings::find_database(configuration);
  return found == configuration.text(name) ? configuration : configuration.with_default(name, found);
}

/// Every name that was set and holds one of `parts`, if there are any.
void dump(const Configuration& configuration, const std::vector<std::string>& parts, bool verbose) {
  for (const std::string& name : configuration.names()) {
    const auto is_in_name = [&](std::string_view part) {
      return ascii::lower(name).find(ascii::lower(part)) != std::string::npos;
    };
    if (!parts.empty() && std::ranges::none_of(parts, is_in_name)) continue;
    const std::string value = configuration.text(name).value_or("");
    fmt::print("{}{}", assignment(name, value), verbose ? origin(configuration, name, value) : "");
  }
}

int run_config(const Arguments& arguments) {
  if (arguments.operands.empty() && !arguments.has("dump")) throw UsageError{"give a NAME, or --dump"};
  const Configuration configuration = load_configuration(arguments, /*required=*/true);
  const bool verbose = arguments.has("v");
  if (arguments.has("dump")) {
    dump(configuration, arguments.operands, verbose);
    return 0;
  }
  std::string output;  // Nothing is printed unless every name expands.
  for (const std::string& name : arguments.operands)
    output += describe(with_true_default(configuration, name), name, verbose);
  fmt::print("{}", output);
  return 0;
}

}  // namespace

Command config_command() {
  return {.name = "config",
          .operands = "NAME...",
          .summary = "Print configuration values as the negotiator sees them",
          .options = {{"config", "FILE", "the main configuration file"},
                      {"local-name", "NAME", "the negotiator's local name"},
                      {"v", "", "also show the file and line that set each value"},
                      {"dump", "", "print all that is set, or the names that contain a NAME"}},
          .run = run_config};
}

}  // namespace parley::cli
