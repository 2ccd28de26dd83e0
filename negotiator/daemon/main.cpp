#include <getopt.h>

#include <exception>
#include <iostream>
#include <string_view>

#include "negotiator/daemon/daemon.hpp"
#include "negotiator/process/log.hpp"
#include "negotiator/process/printable.hpp"

namespace {

constexpr std::string_view kHelp = R"(Usage: parleyd [OPTION]...

Is the negotiator of the HTCondor pool at COLLECTOR_HOST. With PARLEY_SLOTS_FILE and PARLEY_JOBS_FILE
set, it negotiates over those files instead. SIGHUP reloads the configuration; SIGTERM stops.

Options, with one dash or two:
  --config FILE      The configuration (default: CONDOR_CONFIG, then HTCondor's usual places)
  --local-name NAME  Let knobs prefixed with NAME. override the others
  -f, --foreground   Stay in the foreground, as it always does
  -t, --terminal     Log to standard error too
  --version          Show the version
  --help             Show this help
)";

constexpr option kOptions[] = {
    {"config", required_argument, nullptr, 'c'},
    {"local-name", required_argument, nullptr, 'l'},
    {"foreground", no_argument, nullptr, 'f'},
    {"terminal", no_argument, nullptr, 't'},
    {"version", no_argument, nullptr, 'v'},
    {"help", no_argument, nullptr, 'h'},
    {},
};

int show(std::string_view text) {
  if (std::cout << text << std::flush) return 0;
  std::cerr << "parleyd: cannot write to standard output\n";
  return 1;
}

int bad_usage() {
  std::cerr << "Try 'parleyd --help'.\n";
  return 2;
}

}  // namespace

int main(int argc, char** argv) try {
  parley::daemon::Options options;
  for (int code = 0; (code = getopt_long_only(argc, argv, "", kOptions, nullptr)) != -1;) {
    switch (code) {
      case 'c':
        options.configuration.file = optarg;
        break;
      case 'l':
        options.configuration.local_name = optarg;
        break;
      case 't':
        options.log_to_standard_error = true;
        break;
      case 'f':
        break;
      case 'v':
        return show("parleyd " PARLEY_VERSION "\n");
      case 'h':
        return show(kHelp);
      default:
        return bad_usage();
    }
  }
  if (optind < argc) {
    std::cerr << "parleyd: unexpected argument '" << parley::printable(argv[optind]) << "'\n";
    return bad_usage();
  }
  parley::daemon::run(options);
  return 0;
} catch (const std::exception& error) {
  parley::log::write(parley::log::Level::fatal, error.what());
  return 1;
}
