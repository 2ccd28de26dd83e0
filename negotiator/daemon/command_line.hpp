#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>

#include "config/configuration.hpp"

namespace parley::daemon {

struct Options {
  enum class Action : std::uint8_t { run, show_version, show_help };

  Action action = Action::run;
  config::LoadOptions configuration{};
  bool log_to_standard_error = false;
  std::string name{};
  std::string log_folder{};
  std::string log_suffix{};
  std::uint16_t port = 0;  ///< 0 for any.
  std::string socket{};
  std::filesystem::path pid_file{};
  std::chrono::minutes run_for{};  ///< 0 for no end.
};

class BadUsage : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Reads parleyd's own options and condor_negotiator's, which NEGOTIATOR_ARGS may hold. Throws BadUsage.
[[nodiscard]] Options read_command_line(int argc, char** argv);
[[nodiscard]] std::string_view help_text();

/// Reads the configuration, in which the options then override their knobs. Throws InputError.
[[nodiscard]] config::Configuration load_configuration(const Options& options);

}  // namespace parley::daemon
