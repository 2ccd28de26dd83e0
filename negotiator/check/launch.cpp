#include <fmt/core.h>

#include <filesystem>

#include "negotiator/check/master_view.hpp"
#include "negotiator/check/parts.hpp"
#include "negotiator/settings/command_line.hpp"

namespace parley::check {
namespace {

namespace fs = std::filesystem;
using config::Configuration;

bool is_negotiator(const fs::path& program) {
  return program.filename() == "parleyd" || program.filename() == "condor_negotiator";
}

/// Whether the absence of the program from this machine is a fault. The configuration may be another
/// machine's, or be shared with machines that run no negotiator.
bool must_be_here(const Configuration& knobs, const fs::path& program, const NameSet& listed,
                  const std::string& daemon) {
  if (knobs.place_of("DAEMON_LIST") && !listed.contains(daemon)) return false;
  std::error_code ignored;
  return !is_negotiator(program) || fs::exists(text_for("MASTER", knobs, "MASTER"), ignored);
}

/// Empty if the program may well start.
std::string_view fault_of_program(const fs::path& program, bool is_needed) {
  const std::string name = program.filename();
  if (!program.is_absolute()) return "is not a full path";
  if (name == "parley" || name == "parley-compare") return "is a tool, and not the daemon";
  const auto has = [&](std::string_view word) { return name.find(word) != std::string::npos; };
  if (name.starts_with("condor_") && !has("negotiator") && !has("parley")) return "is no negotiator";

  std::error_code ignored;
  const fs::file_status file = fs::status(program, ignored);
  if (file.type() == fs::file_type::not_found) return is_needed ? "does not exist on this machine" : "";
  if (!fs::status_known(file)) return "";  // The master may look where this user may not.
  constexpr auto kExecute = fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec;
  return fs::is_regular_file(file) && (file.permissions() & kExecute) != fs::perms::none
             ? ""
             : "is not an executable file";
}

/// Empty if parleyd would run.
std::string fault_of_arguments(std::string_view text) {
  using Action = settings::Options::Action;
  const auto words = split_daemon_arguments(text);
  if (!words) return "the quotes do not pair up";
  const settings::Options options = settings::read_command_line(*words);
  const bool only_prints = options.action == Action::show_help || options.action == Action::show_version;
  return only_prints ? "it would print its help or version, and exit" : options.refusal;
}

void check_daemon(Inspection& inspection, const NameSet& listed, const std::string& daemon) {
  const Configuration& knobs = inspection.original();
  const fs::path program = text_for("MASTER", knobs, daemon);
  if (daemon != "NEGOTIATOR" && !is_negotiator(program)) return;

  if (knobs.place_of(daemon) && !program.empty()) {
    const auto fault = fault_of_program(program, must_be_here(knobs, program, listed, daemon));
    if (!fault.empty()) {
      inspection.warn(daemon, fmt::format("{} is '{:.200}', which {}", daemon, program.string(), fault),
                      fmt::format("write the full path of parleyd; options belong in {}_ARGS", daemon));
    }
  }

  if (!is_negotiator(program)) return;  // A wrapper, such as valgrind, has options of its own.
  const std::string knob = daemon + "_ARGS";
  const std::string fault = fault_of_arguments(text_for("MASTER", knobs, knob));
  if (fault.empty()) return;
  inspection.add(Severity::error,
                 knobs.diagnostic(knob, fmt::format("parleyd does not start with {}: {:.200}", knob, fault),
                                  "correct or remove the option; parleyd --help lists those that it takes"));
}

}  // namespace

void check_launch(Inspection& inspection) try {
  const std::string list = text_for("MASTER", inspection.original(), "DAEMON_LIST");
  NameSet listed;
  for (const std::string_view daemon : ascii::items(list)) listed.emplace(daemon);
  NameSet daemons{"NEGOTIATOR"};
  daemons.insert(listed.begin(), listed.end());
  for (const std::string& daemon : daemons) check_daemon(inspection, listed, daemon);
} catch (const InputError&) {
  return;  // The master reports a fault in its own macros.
}

}  // namespace parley::check
