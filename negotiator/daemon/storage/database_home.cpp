#include "negotiator/daemon/storage/database_home.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <string>
#include <vector>

#include "accounting/store/daemon_lock.hpp"
#include "accounting/store/folder_owner.hpp"
#include "accounting/store/side_files.hpp"
#include "accounting/store/store.hpp"
#include "classad/diagnostic.hpp"
#include "negotiator/cedar/security/privileges.hpp"
#include "negotiator/process/is_writable.hpp"
#include "negotiator/process/replace_file.hpp"

namespace parley::daemon {
namespace {

namespace fs = std::filesystem;

struct Owner {
  uid_t user = geteuid();
  gid_t group = getegid();
};

/// Gives a file of root's to `owner`. It skips symbolic and hard links, which the pool's user may have
/// planted.
void hand_over(const fs::path& path, const Owner& owner, mode_t mode) {
  const int file = open(path.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
  if (file < 0) return;
  struct stat status{};
  const bool belongs_to_root = fstat(file, &status) == 0 && status.st_uid == 0 &&
                               (S_ISDIR(status.st_mode) || (S_ISREG(status.st_mode) && status.st_nlink == 1));
  // If this fails, opening the database says so.
  if (belongs_to_root && fchown(file, owner.user, owner.group) == 0) fchmod(file, mode);
  close(file);
}

void hand_over_as_root(const fs::path& folder, const std::string& name) {
  const Owner owner;
  std::vector<std::string> files;
  files.reserve(accounting::kDatabaseFileSuffixes.size());
  for (const std::string_view suffix : accounting::kDatabaseFileSuffixes)
    files.push_back(name + std::string{suffix});
  const cedar::RootAccess root;
  std::error_code error;
  fs::create_directories(folder, error);
  if (fs::is_symlink(folder, error)) return;
  const auto is_database_file = [&files](const fs::directory_entry& entry) {
    return std::ranges::count(files, entry.path().filename().string()) > 0;
  };
  // A folder that holds anything else, such as /var/lib, keeps its owner.
  if (std::ranges::all_of(fs::directory_iterator{folder, error}, is_database_file))
    hand_over(folder, owner, 0755);
  for (const std::string& file : files) hand_over(folder / file, owner, 0644);
}

}  // namespace

void prepare_database_home(const fs::path& database) {
  const fs::path folder = fs::absolute(database).parent_path();
  std::error_code error;
  fs::create_directories(folder, error);
  // Closing a file drops SQLite's locks on it, so a database that may be in use is left alone.
  if (is_writable(database) || (is_writable(folder) && !fs::exists(database, error))) return;
  if (getuid() == 0) hand_over_as_root(folder, database.filename());
  if (is_writable(folder)) return;
  throw InputError{
      {folder.string()},
      fmt::format("user {} cannot make or write the database's folder; make it for that user, or "
                  "set PARLEY_DATABASE_FILE",
                  geteuid())};
}

// A copy works across file systems, and appears whole or not at all.
void move_database(const fs::path& from, const fs::path& to) {
  const accounting::DaemonLock lock{from};
  const auto source = accounting::Store::open_for_reading(from);
  prepare_database_home(to);
  std::error_code absent;
  // SQLite would apply what a deleted database left of its log.
  for (const std::string_view suffix : {accounting::kWalSuffix, accounting::kShmSuffix})
    fs::remove(fs::path{to}.concat(suffix), absent);
  replace_file_by(to, std::bind_front(&accounting::Store::copy_to, &source));
  accounting::give_to_owner_of_folder(to);
  for (const std::string_view suffix : accounting::kDatabaseFileSuffixes)
    fs::remove(fs::path{from}.concat(suffix), absent);
}

}  // namespace parley::daemon
