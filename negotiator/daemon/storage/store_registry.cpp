#include "negotiator/daemon/storage/store_registry.hpp"

#include "negotiator/daemon/storage/database_home.hpp"
#include "negotiator/daemon/storage/import_once.hpp"
#include "negotiator/process/log.hpp"

namespace parley::daemon {
namespace {

namespace fs = std::filesystem;
using accounting::Store;

bool has_vanished(const fs::path& database) {
  std::error_code error;
  return fs::exists(accounting::DaemonLock::file_for(database), error) &&
         (!fs::exists(database, error) || fs::is_empty(database, error));
}

std::shared_ptr<OpenDatabase> open_anew(const StorageSettings& settings) {
  const fs::path& path = settings.database;
  std::error_code unreadable;  // Opening the file reports it.
  const bool is_new = !fs::is_regular_file(path, unreadable);
  const bool imports = settings.is_live && !settings.mirrors_journal;
  // A refusal must leave no database behind.
  if (is_new && imports) check_importable(settings.journal);
  if (settings.is_live) prepare_database_home(path);
  if (has_vanished(path)) {
    log::warn(
        "{} is missing or empty, though it has been in use, so the accounts start afresh; "
        "`parley db restore` puts a backup in its place",
        path.string());
  }
  // Opening comes first here, so that what cannot be a database leaves no lock file behind.
  std::ignore = is_new ? Store::open(path) : Store::open_for_reading(path);
  auto database = std::make_shared<OpenDatabase>(path);

  Store& store = database->buffered.store();
  std::vector<Diagnostic> warnings;
  store.set_owner(settings.owner);
  if (imports) import_once(settings.journal, store, warnings);
  store.follow_clock_set_back();
  for (const Diagnostic& warning : warnings) log::warn("{}", to_string(warning));
  return database;
}

}  // namespace

OpenDatabase::OpenDatabase(const fs::path& path)
    : lock{path}, buffered{Store::open(path, lock, [](std::string_view line) { log::warn("{}", line); })} {}

OpenDatabase::~OpenDatabase() {
  if (const std::size_t lost = buffered.catch_up(); lost > 0)
    log::error("cycles that were held in memory are lost, {} in all: {}", lost, buffered.store_error());
}

std::shared_ptr<OpenDatabase> StoreRegistry::open(const StorageSettings& settings) {
  std::error_code unreadable;  // Opening the file reports it.
  std::weak_ptr<OpenDatabase>& known =
      databases_[fs::weakly_canonical(fs::absolute(settings.database, unreadable), unreadable)];
  std::shared_ptr<OpenDatabase> database = known.lock();
  if (!database) known = database = open_anew(settings);
  return database;
}

}  // namespace parley::daemon
