#include "negotiator/daemon/storage/import_once.hpp"

#include <sys/stat.h>

#include <cerrno>
#include <optional>

#include "accounting/store/journal_import.hpp"
#include "negotiator/process/log.hpp"

namespace parley::daemon {
namespace {

namespace fs = std::filesystem;
using accounting::JournalImport;
using accounting::Ledger;

JournalImport read_or_advise(const fs::path& journal, std::vector<Diagnostic>& warnings) try {
  return JournalImport{journal, warnings};
} catch (const InputError& error) {
  Diagnostic diagnostic = error.diagnostic();
  if (!diagnostic.fix.empty()) diagnostic.fix += "; ";
  diagnostic.fix += "repair ACCOUNTANT_DATABASE_FILE, or move it away to start without its priorities";
  throw InputError{std::move(diagnostic)};
}

/// Goes by the time inside the journal, since an export or a copy makes only the file newer. A damaged
/// journal counts as newer.
bool has_newer_accounts(const fs::path& journal, const Ledger& stored) try {
  std::vector<Diagnostic> unreported;
  return JournalImport{journal, unreported}.age_against(stored) == JournalImport::Age::newer;
} catch (const InputError&) {
  return true;
}

/// Nothing if there is no such file. Reading the file reports any other failure.
std::optional<std::int64_t> time_of_change(const fs::path& journal) {
  struct stat status{};
  if (stat(journal.c_str(), &status) != 0 && (errno == ENOENT || errno == ENOTDIR)) return std::nullopt;
  return status.st_mtime;
}

}  // namespace

void check_importable(const fs::path& journal) {
  std::vector<Diagnostic> unreported;
  if (time_of_change(journal)) std::ignore = read_or_advise(journal, unreported);
}

void import_once(const fs::path& journal, accounting::Store& store, std::vector<Diagnostic>& warnings) {
  const auto changed = time_of_change(journal);
  if (!changed) return;
  if (is_unused(store)) {
    const JournalImport source = read_or_advise(journal, warnings);
    source.import_into_unused(store);
    log::info("imported {} submitters and {} groups from {}", source.accounts().submitters.size(),
              source.accounts().groups.size(), journal.string());
    return;
  }
  const Ledger stored = store.ledger();
  if (*changed <= stored.updated || !has_newer_accounts(journal, stored)) return;
  warnings.push_back({{journal.string()},
                      fmt::format("this is newer than the database, and is not used; to take its priorities, "
                                  "run `parley db import --force {}`",
                                  journal.string())});
}

}  // namespace parley::daemon
