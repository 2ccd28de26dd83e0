#include <fmt/core.h>

#include "accounting/journal/journal.hpp"
#include "accounting/store/folder_owner.hpp"
#include "accounting/store/journal_import.hpp"
#include "accounting/store/store.hpp"
#include "negotiator/cli/command.hpp"
#include "negotiator/cli/commands/backup.hpp"
#include "negotiator/cli/commands/commands.hpp"
#include "negotiator/cli/database_option.hpp"
#include "negotiator/process/replace_file.hpp"

namespace parley::cli {
namespace {

namespace fs = std::filesystem;
using accounting::Ledger;

void report(std::string_view verb, const Ledger& ledger, const fs::path& destination) {
  fmt::print("{} to {}\nSubmitters: {}  Groups: {}\n", verb, destination.string(), ledger.submitters.size(),
             ledger.groups.size());
}

void import_journal(const fs::path& journal, const fs::path& database, bool force) {
  std::vector<Diagnostic> warnings;
  const accounting::JournalImport source{journal, warnings};
  for (const Diagnostic& warning : warnings) warn(to_string(warning));
  source.import_on_request(database, force, warn);
  report("Imported", source.accounts(), database);
}

void export_journal(const fs::path& journal, const fs::path& database) {
  const Ledger ledger = accounting::Store::open_for_reading(database).ledger();
  if (!ledger.has_accounts()) throw InputError{{database.string()}, "the database holds no accounts"};
  if (fs::exists(journal) && (!fs::is_regular_file(journal) || fs::equivalent(journal, database))) {
    throw InputError{{journal.string()}, "an export cannot replace the database, a folder or a device"};
  }
  std::vector<Diagnostic> warnings;
  const std::string text = accounting::journal_text(ledger, warnings);
  for (const Diagnostic& warning : warnings) warn(to_string(warning));
  if (journal == "-") {
    fmt::print("{}", text);
    return;
  }
  replace_file(journal, text);
  accounting::give_to_owner_of_folder(journal);
  report("Exported", ledger, journal);
}

int run_db(const Arguments& arguments) {
  if (arguments.operands.size() != 2) throw UsageError{"expected an action and a file"};
  const std::string& action = arguments.operands[0];
  const fs::path file = arguments.operands[1];
  if (action == "import") {
    import_journal(file, database_path(arguments), arguments.has("force"));
  } else if (action == "export") {
    export_journal(file, database_path(arguments));
  } else if (action == "backup") {
    back_up(database_path(arguments), file);
  } else if (action == "restore") {
    restore(file, database_path(arguments));
  } else {
    throw UsageError{fmt::format("unknown action '{}'; expected import, export, backup or restore", action)};
  }
  return 0;
}

}  // namespace

Command db_command() {
  return {.name = "db",
          .operands = "import|export|backup|restore FILE",
          .summary = "Import or export Accountantnew.log; back up or restore",
          .options = {kDatabaseOption,
                      kConfigOption,
                      kLocalNameOption,
                      {"force", "", "Let an import replace the database's accounts"}},
          .run = run_db};
}

}  // namespace parley::cli
