#include <exception>
#include <iostream>
#include <string_view>

#include "negotiator/daemon/command_line.hpp"
#include "negotiator/daemon/daemon.hpp"
#include "negotiator/process/log.hpp"
#include "negotiator/process/printable.hpp"

namespace {

int show(std::string_view text) {
  if (std::cout << text << std::flush) return 0;
  std::cerr << "parleyd: cannot write to standard output\n";
  return 1;
}

}  // namespace

int main(int argc, char** argv) try {
  using Action = parley::daemon::Options::Action;
  const parley::daemon::Options options = parley::daemon::read_command_line(argc, argv);
  if (options.action == Action::show_version) return show("parleyd " PARLEY_VERSION "\n");
  if (options.action == Action::show_help) return show(parley::daemon::help_text());
  return parley::daemon::run(options);
} catch (const parley::daemon::BadUsage& error) {
  std::cerr << "parleyd: " << parley::printable(error.what()) << "\nTry 'parleyd --help'.\n";
  return 2;
} catch (const std::exception& error) {
  parley::log::write(parley::log::Level::fatal, error.what());
  return 1;
}
