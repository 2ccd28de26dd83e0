#include "negotiator/daemon/storage/cycle_storage.hpp"

#include "negotiator/cycle/report/report.hpp"
#include "negotiator/daemon/storage/match_log.hpp"
#include "negotiator/process/log.hpp"

namespace parley::daemon {

CycleStorage::CycleStorage(const StorageSettings& settings, std::shared_ptr<OpenDatabase> database)
    : match_log_{settings.match_log}, database_{std::move(database)} {
  if (settings.mirrors_journal) mirror_.emplace(settings.journal, settings.database);
}

CycleReport CycleStorage::run_and_store(Negotiator& negotiator) {
  accounting::BufferedStore& buffered = database_->buffered;
  const bool was_behind = buffered.last_error().has_value();
  // While cycles are held in memory, the database's time is too old to compare with the journal's.
  if (mirror_ && !was_behind) {
    mirror_->import_if_newer(buffered.store());
    // After a cycle the empty database would be newer than the journal, and would overwrite it once repaired.
    if (!mirror_->problem().empty() && buffered.store().ledger().updated == 0)
      throw std::runtime_error{"cycle skipped, since the database is new: " + mirror_->problem()};
  }
  const std::size_t refused_before = buffered.refused_cycles();
  cycle::Report details = negotiator.run_cycle(buffered);
  if (match_log_) log_matches(*match_log_, details);
  CycleReport report = summarize(std::move(details));
  if (buffered.is_charged_ahead()) {
    report.warnings.push_back(
        {.message = "the accounts are already charged up to a later time, so nothing is charged until then"});
  }
  if (buffered.last_error()) {
    report.storage_problem =
        "cycles go on, but are held in memory until they can be stored: " + buffered.store_error();
    return report;
  }
  if (const std::size_t refused = buffered.refused_cycles() - refused_before; refused > 0)
    log::warn("cycles that the database refused are dropped, {} in all; their time is still charged",
              refused);
  if (was_behind) log::info("the database has caught up");
  if (mirror_) {
    mirror_->write(buffered.store());
    report.storage_problem = mirror_->problem();
  }
  return report;
}

}  // namespace parley::daemon
