#include "negotiator/settings/command_line.hpp"

#include <fmt/core.h>
#include <getopt.h>

#include <algorithm>
#include <limits>
#include <stdexcept>

#include "classad/literal_text.hpp"
#include "config/constant.hpp"

namespace parley::settings {
namespace {

constexpr std::string_view kHelp = R"(Usage: parleyd [OPTION]...

Is the negotiator of the HTCondor pool at COLLECTOR_HOST. With PARLEY_SLOTS_FILE and PARLEY_JOBS_FILE
set, it negotiates over those files instead. SIGHUP reloads the configuration; SIGTERM stops.

Options, with one dash or two:
  --config FILE      The configuration (default: CONDOR_CONFIG, then HTCondor's usual places)
  --local-name NAME  Let knobs prefixed with NAME. override the others
  -n, --name NAME    The name in the pool, in place of NEGOTIATOR_NAME
  -p, --port PORT    Take commands on this TCP port
  --sock NAME        Take commands under this name behind the shared port
  --log FOLDER       The folder of the logs, in place of LOG
  -a, --append TEXT  Add a dot and TEXT to the name of the log
  --pidfile FILE     Keep the process id in this file
  -r, --runfor N     Stop after N minutes
  -f, --foreground   Stay in the foreground, as it always does
  -t, --terminal     Log to standard error too
  -q, --quiet        Accepted for condor_negotiator's sake; it has no effect
  --version          Show the version
  --help             Show this help
)";

constexpr option kOptions[] = {
    {"config", required_argument, nullptr, 'c'},  {"local-name", required_argument, nullptr, 'L'},
    {"log", required_argument, nullptr, 'g'},     {"l", required_argument, nullptr, 'l'},
    {"lo", required_argument, nullptr, 'l'},      {"name", required_argument, nullptr, 'n'},
    {"port", required_argument, nullptr, 'p'},    {"p", required_argument, nullptr, 'p'},
    {"sock", required_argument, nullptr, 's'},    {"append", required_argument, nullptr, 'a'},
    {"pidfile", required_argument, nullptr, 'i'}, {"runfor", required_argument, nullptr, 'r'},
    {"foreground", no_argument, nullptr, 'f'},    {"terminal", no_argument, nullptr, 't'},
    {"quiet", no_argument, nullptr, 'q'},         {"version", no_argument, nullptr, 'v'},
    {"help", no_argument, nullptr, 'h'},          {},
};

class BadUsage : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The first option that keeps parleyd from running decides what it does instead.
void decide(Options& options, Options::Action action, std::string_view refusal = {}) {
  if (options.action != Options::Action::run) return;
  options.action = action;
  options.refusal = refusal;
}

void refuse_argument(Options& options, std::string_view word) {
  decide(options, Options::Action::refuse, fmt::format("unexpected argument '{}'", word));
}

int number_option(std::string_view name, std::string_view text, int least, int most) {
  const auto number = config::plain_number<int>(text);
  if (number && *number >= least && *number <= most) return *number;
  throw BadUsage{fmt::format("--{} takes a number from {} to {}, not '{}'", name, least, most, text)};
}

/// The name becomes part of a path and of an address.
std::string socket_option(std::string name) {
  const auto fits = [](char c) { return classad::is_name_character(c) || c == '-' || c == '.'; };
  if (!name.empty() && !name.starts_with('.') && std::ranges::all_of(name, fits)) return name;
  throw BadUsage{fmt::format("--sock takes a name of letters, digits, '_', '-' and '.', not '{}'", name)};
}

void take_option(Options& options, int code, const std::string& value) {
  constexpr int kMinutesPerYear = 365 * 24 * 60;
  // -l is short for HTCondor's -log and for parleyd's --local-name. Only a folder has a slash.
  if (code == 'l' && value.find('/') != std::string::npos) code = 'g';
  switch (code) {
    case 1:  // getopt's code for a word that is no option.
      refuse_argument(options, value);
      break;
    case 'c':
      options.configuration.file = value;
      break;
    case 'l':
    case 'L':
      options.configuration.local_name = value;
      break;
    case 'g':
      options.log_folder = value;
      break;
    case 'n':
      options.name = value;
      break;
    case 'p':  // HTCondor writes "any port" as -1.
      options.port = static_cast<std::uint16_t>(
          std::max(0, number_option("port", value, -1, std::numeric_limits<std::uint16_t>::max())));
      break;
    case 's':
      options.socket = socket_option(value);
      break;
    case 'a':
      options.log_suffix = value;
      break;
    case 'i':
      options.pid_file = value;
      break;
    case 'r':
      options.run_for = std::chrono::minutes{number_option("runfor", value, 0, kMinutesPerYear)};
      break;
    case 't':
      options.log_to_standard_error = true;
      break;
    case 'v':
      decide(options, Options::Action::show_version);
      break;
    case 'h':
      decide(options, Options::Action::show_help);
      break;
    default:
      break;
  }
}

}  // namespace

Options read_command_line(std::vector<std::string> words) {
  words.insert(words.begin(), "parleyd");
  std::vector<char*> argv(words.size() + 1);
  std::ranges::transform(words, argv.begin(), [](std::string& word) { return word.data(); });
  const int argc = static_cast<int>(words.size());

  Options options;
  optind = 0;
  for (int code = 0; (code = getopt_long_only(argc, argv.data(), "-:", kOptions, nullptr)) != -1;) {
    const std::string_view word = argv[optind - 1];
    try {
      if (code == ':') throw BadUsage{fmt::format("{} needs a value", word)};
      if (code != '?') {
        take_option(options, code, optarg != nullptr ? optarg : "");
      } else if (word.starts_with("-n") && optind < argc) {
        options.name = argv[optind++];  // To condor_negotiator, every such option is -name.
      } else {
        throw BadUsage{fmt::format("unsupported option '{}'", word)};
      }
    } catch (const BadUsage& error) {
      decide(options, Options::Action::refuse, error.what());
    }
  }
  if (optind < argc) refuse_argument(options, argv[optind]);
  return options;
}

std::string_view help_text() {
  return kHelp;
}

}  // namespace parley::settings
