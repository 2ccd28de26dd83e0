#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "config/configuration.hpp"

namespace parley::settings {

struct Options {
  enum class Action : std::uint8_t { run, show_version, show_help, refuse };

  Action action = Action::run;
  std::string refusal{};  ///< Why the action is to refuse.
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

/// Reads parleyd's own options and condor_negotiator's, which NEGOTIATOR_ARGS may hold. The words do not
/// include the program's name. It reads on past a refused option, since a later one may say where the log is.
/// It uses getopt, so only one thread may call it.
[[nodiscard]] Options read_command_line(std::vector<std::string> words);
[[nodiscard]] std::string_view help_text();

}  // namespace parley::settings
