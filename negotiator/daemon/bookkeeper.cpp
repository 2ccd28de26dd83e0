#include "negotiator/daemon/bookkeeper.hpp"

#include "negotiator/cycle/report.hpp"
#include "negotiator/pool/log.hpp"

namespace parley::daemon {
namespace {

std::optional<JournalMirror> read_mirror(const config::Configuration& configuration,
                                         const std::filesystem::path& database) {
  if (!configuration.boolean("PARLEY_MIRROR_ACCOUNTANT")) return std::nullopt;
  return JournalMirror{configuration.text("ACCOUNTANT_DATABASE_FILE").value_or(""), database};
}

}  // namespace

Bookkeeper::Bookkeeper(const config::Configuration& configuration, const std::filesystem::path& database,
                       OpenBooks& open)
    : mirror_{read_mirror(configuration, database)}, books_{open.at(database)} {}

CycleReport Bookkeeper::around(const std::function<cycle::Report(accounting::Books&)>& cycle) {
  const bool was_behind = !books_->trouble().empty();
  // Cycles that are yet to be stored are newer than the database says.
  if (mirror_ && !was_behind) {
    mirror_->take_up(books_->store());
    // One cycle would make empty accounts the newest, and they would then replace the repaired file.
    if (!mirror_->trouble().empty() && books_->store().ledger().updated == 0)
      throw std::runtime_error{"cycle skipped, since the database is new: " + mirror_->trouble()};
  }
  CycleReport report = summarize(cycle(*books_));
  if (!books_->trouble().empty()) {
    report.trouble = "cycles go on, but are held in memory until they can be stored: " + books_->trouble();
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
