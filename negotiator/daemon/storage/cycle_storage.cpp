#include "negotiator/daemon/storage/cycle_storage.hpp"

#include "negotiator/cycle/report/report.hpp"
#include "negotiator/process/log.hpp"

namespace parley::daemon {
namespace {

std::optional<JournalMirror> read_mirror(const config::Configuration& configuration,
                                         const std::filesystem::path& database) {
  if (!configuration.boolean("PARLEY_MIRROR_ACCOUNTANT")) return std::nullopt;
  return JournalMirror{configuration.text("ACCOUNTANT_DATABASE_FILE").value_or(""), database};
}

}  // namespace

CycleStorage::CycleStorage(const config::Configuration& configuration, const std::filesystem::path& database,
                           StoreRegistry& stores)
    : mirror_{read_mirror(configuration, database)}, buffered_{stores.open(database)} {}

CycleReport CycleStorage::run_and_store(
    const std::function<cycle::Report(accounting::BufferedStore&)>& cycle) {
  const bool was_behind = buffered_->last_error().has_value();
  // While cycles are held in memory, the database's time is too old to compare with the journal's.
  if (mirror_ && !was_behind) {
    mirror_->import_if_newer(buffered_->store());
    // After a cycle the empty database would be newer than the journal, and would overwrite it once repaired.
    if (!mirror_->problem().empty() && buffered_->store().ledger().updated == 0)
      throw std::runtime_error{"cycle skipped, since the database is new: " + mirror_->problem()};
  }
  const std::size_t refused_before = buffered_->refused_cycles();
  CycleReport report = summarize(cycle(*buffered_));
  if (buffered_->last_error()) {
    report.storage_problem =
        "cycles go on, but are held in memory until they can be stored: " + buffered_->store_error();
    return report;
  }
  if (const std::size_t refused = buffered_->refused_cycles() - refused_before; refused > 0)
    log::warn("cycles that the database refused are dropped, {} in all; their time is still charged",
              refused);
  if (was_behind) log::info("the database has caught up");
  if (mirror_) {
    mirror_->write(buffered_->store());
    report.storage_problem = mirror_->problem();
  }
  return report;
}

}  // namespace parley::daemon
