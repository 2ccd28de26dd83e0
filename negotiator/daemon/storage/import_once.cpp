#include "negotiator/daemon/storage/import_once.hpp"

#include <sys/stat.h>

#include <cerrno>

#include "accounting/journal/journal.hpp"
#include "negotiator/process/log.hpp"

namespace parley::daemon {
namespace {

namespace fs = std::filesystem;
using accounting::Ledger;

bool is_blank(const Ledger& ledger) {
  return ledger.updated == 0 && ledger.submitters.empty() && ledger.groups.empty();
}

void import_journal(const fs::path& journal, accounting::Store& store, std::vector<Diagnostic>& warnings) {
  Ledger imported;
  try {
    imported = accounting::read_journal(journal, warnings);
  } catch (const InputError& error) {
    throw InputError{error.diagnostic().place, fmt::format("{}; repair ACCOUNTANT_DATABASE_FILE, "
                                                           "or move it away to start without its priorities",
                                                           error.diagnostic().message)};
  }
  store.replace_accounts(imported, [&](const Ledger& ledger) {
    if (!is_blank(ledger)) throw InputError{{journal.string()}, "the database changed during the import"};
  });
  log::info("imported {} submitters and {} groups from {}", imported.submitters.size(),
            imported.groups.size(), journal.string());
}

/// An export or a copy makes the file newer, but not what it says.
bool has_moved_on(const fs::path& journal, std::int64_t updated) try {
  std::vector<Diagnostic> unreported;
  return accounting::read_journal(journal, unreported).updated > updated;
} catch (const InputError&) {
  return true;
}

}  // namespace

void import_once(const fs::path& journal, accounting::Store& store, std::vector<Diagnostic>& warnings) {
  struct stat status{};
  if (stat(journal.c_str(), &status) != 0 && (errno == ENOENT || errno == ENOTDIR)) return;
  const Ledger ledger = store.ledger();
  if (is_blank(ledger) && !store.latest_cycle()) return import_journal(journal, store, warnings);
  if (status.st_mtime <= ledger.updated || !has_moved_on(journal, ledger.updated)) return;
  warnings.push_back({{journal.string()},
                      fmt::format("this is newer than the database, and is not used; to take its priorities, "
                                  "run `parley db import --force {}`",
                                  journal.string())});
}

}  // namespace parley::daemon
