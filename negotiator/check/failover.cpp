#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "negotiator/check/master_view.hpp"
#include "negotiator/check/parts.hpp"

namespace parley::check {
namespace {

using config::Configuration;

constexpr std::string_view kMirrorKnob = "PARLEY_MIRROR_ACCOUNTANT";

/// Whether the master starts the daemon, under its own name or another.
bool master_starts(const Configuration& knobs, std::string_view daemon) {
  const std::string list = text_for("MASTER", knobs, "DAEMON_LIST");
  return std::ranges::any_of(ascii::items(list), [&](std::string_view each) {
    const std::filesystem::path program = text_for("MASTER", knobs, each);
    return ascii::iequals(each, daemon) || program.filename() == "condor_" + ascii::lower(daemon);
  });
}

/// condor_had can stand by for a schedd too.
bool fails_over_negotiator(const Configuration& knobs) {
  if (!master_starts(knobs, "HAD") && !master_starts(knobs, "REPLICATION")) return false;
  const std::string daemon = ascii::upper(text_for("HAD", knobs, "HAD_CONTROLLEE"));
  return daemon.empty() || daemon.find("NEGOTIATOR") != std::string::npos ||
         ascii::iequals(daemon, knobs.text("LOCALNAME").value_or(""));
}

void check_replicated_file(Inspection& inspection, const Configuration& knobs) {
  constexpr std::string_view kJournalKnob = "ACCOUNTANT_DATABASE_FILE";
  std::string_view knob = "STATE_FILE";
  if (text_for("REPLICATION", knobs, knob).empty()) knob = "NEGOTIATOR_STATE_FILE";
  std::filesystem::path copied = text_for("REPLICATION", knobs, knob);
  if (copied.empty()) {
    knob = kJournalKnob;
    copied = text_for("REPLICATION", knobs, "SPOOL") + "/Accountantnew.log";
  }
  const std::filesystem::path written = knobs.text(kJournalKnob).value_or("");
  if (copied.lexically_normal() == written.lexically_normal()) return;
  inspection.warn(knob,
                  fmt::format("condor_replication copies {}, but parleyd mirrors its accounts to {}",
                              copied.string(), written.string()),
                  fmt::format("add STATE_FILE = {}", written.string()));
}

}  // namespace

void check_failover(Inspection& inspection) {
  inspection.attempt([&](const Configuration& knobs) {
    if (inspection.was_refused(kMirrorKnob)) return;
    const bool is_mirrored = knobs.boolean(kMirrorKnob);
    try {
      if (!fails_over_negotiator(knobs)) return;
      const bool is_replicated = master_starts(knobs, "REPLICATION");
      if (is_mirrored) {
        if (is_replicated) check_replicated_file(inspection, knobs);
        return;
      }
      Diagnostic warning =
          knobs.diagnostic(knobs.place_of(kMirrorKnob) ? kMirrorKnob : "DAEMON_LIST",
                           is_replicated ? "condor_replication copies an accounting file that parleyd does "
                                           "not write, so a failover loses the priorities"
                                         : "condor_had fails over to another manager, but parleyd writes no "
                                           "accounting file that it could take up",
                           fmt::format("on each manager, add {} = true", kMirrorKnob));
      warning.knob = kMirrorKnob;
      inspection.add(Severity::warning, warning);
    } catch (const InputError&) {
      return;  // A fault in another daemon's macros does not stop parleyd, so it is no error here.
    }
  });
}

}  // namespace parley::check
