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
                           StoreRegistry& open)
    : mirror_{read_mirror(configuration, database)}, books_{open.at(database)} {}

CycleReport CycleStorage::run_and_store(
    const std::function<cycle::Report(accounting::BufferedStore&)>& cycle) {
  const bool was_behind = !books_->store_error().empty();
  // Cycles that are yet to be stored are newer than the database says.
  if (mirror_ && !was_behind) {
    mirror_->import_if_newer(books_->store());
    // One cycle would make empty accounts the newest, and they would then replace the repaired file.
    if (!mirror_->trouble().empty() && books_->store().ledger().updated == 0)
      throw std::runtime_error{"cycle skipped, since the database is new: " + mirror_->trouble()};
  }
  CycleReport report = summarize(cycle(*books_));
  if (!books_->store_error().empty()) {
    report.trouble =
        "cycles go on, but are held in memory until they can be stored: " + books_->store_error();
    return report;
  }
  if (was_behind) log::info("the database has caught up");
  if (mirror_) {
    mirror_->write(books_->store());
    report.trouble = mirror_->trouble();
  }
  return report;
}

}  // namespace parley::daemon
