#include <algorithm>

#include "config/builtins.hpp"
#include "config/knobs.hpp"
#include "negotiator/check/parts.hpp"

namespace parley::check {
namespace {

/// Words with which the knobs of HTCondor's other daemons and tools begin.
constexpr std::string_view kOthers[] = {"CGROUP",      "COLLECTOR",  "DAGMAN", "DEFRAG", "DOCKER",
                                        "GRIDMANAGER", "JOB_ROUTER", "MASTER", "SCHEDD", "SHADOW",
                                        "STARTD",      "STARTER",    "SUBMIT", "SYSTEM", "TOOL"};

/// Every word of every value. This finds X in $(X), in $INT(X) and in a list of macros' names.
NameSet words_in_values(const config::Configuration& configuration) {
  NameSet words;
  for (const std::string& name : configuration.names()) {
    for (const std::string_view word : ascii::items(configuration.raw(name), " \t\n$(),:+-*/!<>=&|?"))
      words.emplace(word);
  }
  return words;
}

bool belongs_to(std::string_view name, std::string_view daemon) {
  return ascii::istarts_with(name, daemon) && name.find_first_of("_.", daemon.size()) == daemon.size();
}

}  // namespace

NameSet names_meant_as_knobs(const config::Configuration& configuration) {
  const NameSet mentioned = words_in_values(configuration);
  std::vector<std::string_view> daemons = ascii::items(configuration.raw("DAEMON_LIST"));
  std::erase_if(daemons, [](std::string_view daemon) { return ascii::iequals(daemon, "NEGOTIATOR"); });
  daemons.insert(daemons.end(), std::begin(kOthers), std::end(kOthers));

  NameSet names;
  for (const std::string& name : configuration.names()) {
    const bool is_taken = mentioned.contains(name) || !config::builtin(name).empty() ||
                          std::ranges::any_of(daemons, [&](auto daemon) { return belongs_to(name, daemon); });
    if (!is_taken || config::find_named_knob(name) != nullptr) names.insert(name);
  }
  return names;
}

}  // namespace parley::check
