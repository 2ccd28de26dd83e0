#include "negotiator/cli/commands/backup.hpp"

#include <fmt/core.h>

#include "accounting/store/daemon_lock.hpp"
#include "accounting/store/folder_owner.hpp"
#include "accounting/store/side_files.hpp"
#include "accounting/store/store.hpp"
#include "negotiator/cli/commands/commands.hpp"
#include "negotiator/cli/database_option.hpp"
#include "negotiator/process/replace_file.hpp"

namespace parley::cli {
namespace {

namespace fs = std::filesystem;
using accounting::kLockSuffix;
using accounting::kShmSuffix;
using accounting::kWalSuffix;
using accounting::Store;

fs::path beside(const fs::path& file, std::string_view suffix) {
  return fs::weakly_canonical(fs::absolute(file)).concat(suffix);
}

/// Only an earlier backup may be replaced. A file with a -wal or -lock file beside it is a working database.
void check_target(const fs::path& backup, const fs::path& database) {
  for (const std::string_view suffix : accounting::kDatabaseFileSuffixes) {
    if (beside(backup, "") == beside(database, suffix))
      throw InputError{{backup.string()}, "a backup cannot replace the database itself"};
  }
  for (const std::string_view suffix : {kWalSuffix, kLockSuffix}) {
    if (fs::exists(beside(backup, suffix)))
      throw InputError{
          {backup.string()},
          fmt::format("a {} file beside it shows that it is no backup; name another file", suffix)};
  }
  if (fs::exists(backup)) std::ignore = Store::open_for_reading(backup);
}

/// Renames the database, and returns its new name. The -wal file is moved first, so that a crash cannot leave
/// it to be applied to the restored database. The lock file stays, since the caller holds it.
fs::path move_aside(const fs::path& database) {
  fs::path aside;
  for (int number = 1; aside.empty() || fs::exists(aside); ++number)
    aside = beside(database, fmt::format(".replaced-{}", number));
  for (const std::string_view suffix : {kWalSuffix, kShmSuffix, std::string_view{}}) {
    if (fs::exists(beside(database, suffix))) fs::rename(beside(database, suffix), beside(aside, suffix));
  }
  return aside;
}

int run_backup(const Arguments& arguments) {
  if (arguments.operands.size() != 1) throw UsageError{"expected the file to write"};
  back_up(database_path(arguments), arguments.operands[0]);
  return 0;
}

}  // namespace

void back_up(const fs::path& database, const fs::path& backup) {
  if (backup == "-") throw UsageError{"a backup needs a file, not standard output"};
  const Store source = Store::open_for_reading(database);
  check_target(backup, database);
  replace_file_by(backup, std::bind_front(&Store::copy_to, &source));
  fmt::print("Backed up {} to {}\n", database.string(), backup.string());
}

void restore(const fs::path& backup, const fs::path& database) {
  const Store source = Store::open_for_reading(backup);
  const fs::path target = fs::weakly_canonical(fs::absolute(database));
  if (fs::weakly_canonical(fs::absolute(backup)) == target ||
      (fs::exists(target) && !fs::is_regular_file(target)))
    throw InputError{{database.string()}, "a restore cannot replace the backup itself, a folder or a device"};
  const accounting::DaemonLock lock{target};
  const fs::path draft = beside(target, ".restoring");
  replace_file_by(draft, std::bind_front(&Store::copy_to, &source));
  accounting::give_to_owner_of_folder(draft);
  const bool existed = fs::exists(target);
  const fs::path aside = move_aside(target);
  fs::rename(draft, target);
  fmt::print("Restored {} from {}\n", database.string(), backup.string());
  if (existed) fmt::print("What was there is kept as {}\n", aside.string());
}

Command backup_command() {
  return {.name = "backup",
          .operands = "FILE",
          .summary = "Copy the database, even while parleyd runs",
          .options = {kDatabaseOption, kConfigOption, kLocalNameOption},
          .run = run_backup};
}

}  // namespace parley::cli
