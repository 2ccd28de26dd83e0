#include "negotiator/daemon/storage/journal_mirror.hpp"

#include <sys/stat.h>

#include "accounting/journal/journal.hpp"
#include "accounting/store/journal_import.hpp"
#include "negotiator/process/log.hpp"
#include "negotiator/process/replace_file.hpp"

namespace parley::daemon {

std::optional<JournalMirror::Version> JournalMirror::version() const {
  struct stat status{};
  // Where there is no file, condor_replication makes one of no bytes.
  if (stat(journal_.c_str(), &status) != 0 || status.st_size == 0) return std::nullopt;
  return Version{status.st_ino, status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
}

void JournalMirror::keep_superseded(const accounting::Ledger& accounts) const {
  if (!accounts.has_accounts()) return;
  std::vector<Diagnostic> left_out;
  replace_file(superseded_, accounting::journal_text(accounts, left_out));
  log::info("the older accounts are kept in {}, for `parley db import --force`", superseded_.string());
}

void JournalMirror::import_if_newer(accounting::Store& store) try {
  using accounting::JournalImport;
  problem_.clear();
  const auto found = version();
  if (!found || found == known_) return;
  std::vector<Diagnostic> warnings;
  const JournalImport source{journal_, warnings};
  const accounting::Ledger& accounts = source.accounts();
  const auto age =
      source.import_if_newer(store, [this](const accounting::Ledger& older) { keep_superseded(older); });
  if (age == JournalImport::Age::older) {
    log::warn("{} is older than the database, and will be overwritten", journal_.string());
    keep_superseded(accounts);
  } else if (age == JournalImport::Age::newer) {
    store.follow_clock_set_back();
    for (const Diagnostic& warning : warnings) log::warn("{}", to_string(warning));
    log::info("took up {} submitters and {} groups from {}, which was newer than the database",
              accounts.submitters.size(), accounts.groups.size(), journal_.string());
  }
  known_ = found;
} catch (const std::runtime_error& error) {
  problem_ = fmt::format("ACCOUNTANT_DATABASE_FILE is neither taken up nor kept current: {}", error.what());
}

void JournalMirror::write(const accounting::Store& store) try {
  if (!problem_.empty()) return;
  std::vector<Diagnostic> left_out;  // `parley db export` names them.
  replace_file(journal_, accounting::journal_text(store.ledger(), left_out));
  known_ = version();
} catch (const std::runtime_error& error) {
  problem_ = fmt::format("ACCOUNTANT_DATABASE_FILE is not kept current: {}", error.what());
}

}  // namespace parley::daemon
