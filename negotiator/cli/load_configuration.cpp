#include "negotiator/cli/load_configuration.hpp"

namespace parley::cli {

config::Configuration load_configuration(const Arguments& arguments, bool required) {
  auto configuration = config::Configuration::load({.file = arguments.value("config"),
                                                    .local_name = arguments.value("local-name").value_or(""),
                                                    .required = required});
  for (const Diagnostic& warning : configuration.warnings()) warn(to_string(warning));
  return configuration;
}

}  // namespace parley::cli
