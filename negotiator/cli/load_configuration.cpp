#include "negotiator/cli/load_configuration.hpp"

#include "config/knobs.hpp"

namespace parley::cli {

config::Configuration load_configuration(const Arguments& arguments, bool required) {
  auto configuration = config::Configuration::load({.file = arguments.value("config"),
                                                    .local_name = arguments.value("local-name").value_or(""),
                                                    .required = required});
  for (const Diagnostic& warning : configuration.warnings()) {
    // Any machine may set these for its own daemons, and no answer depends on them.
    const config::Knob* knob = config::find_knob(warning.knob);
    if (knob == nullptr || knob->readers != config::Readers::daemons) warn(to_string(warning));
  }
  return configuration;
}

}  // namespace parley::cli
