#include <sys/stat.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <utility>

#include <fmt/core.h>

#include "config/deciding_knobs.hpp"
#include "negotiator/cli/command.hpp"
#include "negotiator/cli/commands/commands.hpp"
#include "negotiator/cli/cycle_inputs.hpp"
#include "negotiator/cli/json_output.hpp"
#include "negotiator/cli/load_configuration.hpp"
#include "negotiator/process/printable.hpp"
#include "negotiator/process/replace_file.hpp"

namespace parley::cli {
namespace {

namespace fs = std::filesystem;

std::size_t count_ads(std::string_view text) {
  std::size_t count = 0;
  for (auto end = text.find("\n\n"); end != std::string_view::npos; end = text.find("\n\n", end + 2)) ++count;
  return count;
}

std::string shell_word(std::string_view word) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view{"_-./@"}.find(static_cast<char>(c)) != std::string::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return std::string{word};
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string{R"('\'')"} : std::string{c};
  return quoted + '\'';
}

/// A command for the shell, continued over lines of 80 columns.
std::string shell_text(const std::vector<std::string>& words) {
  constexpr std::size_t kRoom = 77;
  std::string text;
  std::string line = " ";
  for (std::size_t i = 0; i < words.size(); ++i) {
    std::string part = shell_word(words[i]);
    if (i + 1 < words.size() && !words[i + 1].starts_with("--")) part += ' ' + shell_word(words[++i]);
    if (line.size() + part.size() > kRoom) text += std::exchange(line, "   ") + " \\\n";
    line += ' ' + printable(part);
  }
  return text + line;
}

int run_snapshot(const Arguments& arguments) {
  if (arguments.operands.size() != 1 || arguments.operands.front().empty())
    throw UsageError{"name one folder for the files"};
  const fs::path folder = arguments.operands.front();
  const pool::DumpTexts texts = fetch_live_pool(arguments, load_configuration(arguments, true));
  const std::int64_t now = arguments.now();
  for (const std::string& warning : texts.warnings) warn(warning);

  // The files are private, because a job's environment can hold secrets.
  umask(S_IRWXG | S_IRWXO);
  fs::create_directories(folder);
  const fs::path knobs = folder / "negotiator.conf";
  replace_file(knobs, config::file_text(deciding_knobs(texts.configuration)));
  std::vector<std::string> replay{"parley", "cycle", "--config", knobs.string()};
  const auto write = [&](const std::string& kind, std::string_view text) {
    const fs::path file = folder / (kind + ".ads");
    replace_file(file, text);
    replay.insert(replay.end(), {"--" + kind, file.string()});
    return count_ads(text);
  };
  const std::size_t slots = write("slots", texts.slots);
  const std::size_t jobs = write("jobs", texts.jobs);
  const std::size_t accounts = write("priorities", texts.priorities);
  const std::size_t submitters = write("submitters", texts.submitters.value_or(""));
  for (const std::string& schedd : texts.granting_schedds)
    replay.insert(replay.end(), {"--grants-at", schedd});
  replay.insert(replay.end(), {"--plain-pslots", "--now", std::to_string(now)});

  if (arguments.has("json")) {
    const Json report{
        {"slots", slots}, {"jobs", jobs},     {"accounts", accounts},      {"submitters", submitters},
        {"now", now},     {"replay", replay}, {"warnings", texts.warnings}};
    print_json(report);
  } else {
    fmt::print("Slots: {}  Jobs: {}  Accounts: {}\n\nTo replay it:\n{}\n", slots, jobs, accounts,
               shell_text(replay));
  }
  return 0;
}

}  // namespace

Command snapshot_command() {
  return {.name = "snapshot",
          .operands = "DIR",
          .summary = "Save a live pool's ads, priorities and knobs",
          .options = {kConfigOption, kLocalNameOption, {"json", "", "Print JSON"}},
          .run = run_snapshot};
}

}  // namespace parley::cli
