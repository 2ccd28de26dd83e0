#include <algorithm>
#include <exception>
#include <iostream>
#include <string_view>

#include "negotiator/daemon/command_line.hpp"
#include "negotiator/daemon/daemon.hpp"
#include "negotiator/process/log.hpp"

namespace {

int show(std::string_view text) {
  if (std::cout << text << std::flush) return 0;
  std::cerr << "parleyd: cannot write to standard output\n";
  return 1;
}

}  // namespace

int main(int argc, char** argv) try {
  using Action = parley::daemon::Options::Action;
  const auto options = parley::settings::read_command_line({argv + std::min(argc, 1), argv + argc});
  if (options.action == Action::show_version) return show("parleyd " PARLEY_VERSION "\n");
  if (options.action == Action::show_help) return show(parley::settings::help_text());
  if (options.action == Action::run) return parley::daemon::run(options);
  parley::daemon::report_refusal(options);
  return 2;
} catch (const std::exception& error) {
  parley::log::write(parley::log::Level::fatal, error.what());
  return 1;
}
