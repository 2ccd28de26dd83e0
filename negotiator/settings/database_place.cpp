#include "negotiator/settings/database_place.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "accounting/store/journal_import.hpp"
#include "accounting/store/store.hpp"
#include "negotiator/settings/spool.hpp"

namespace parley::settings {
namespace {

namespace fs = std::filesystem;
using accounting::Store;
using config::Configuration;

constexpr std::string_view kUnnamed = "negotiator";

bool is_there(const fs::path& file) {
  std::error_code unreadable;  // Opening the file reports it.
  return fs::exists(file, unreadable);
}

/// The knob's value. Its plain default is where every negotiator's database was in format 3.
fs::path configured_database(const Configuration& configuration) {
  if (auto path = configuration.text(kDatabaseKnob)) return *std::move(path);
  throw InputError{Diagnostic{.message = fmt::format("{} is empty; it must name a file", kDatabaseKnob),
                              .knob = std::string{kDatabaseKnob}}};
}

fs::path beside_spool(std::string_view spool, std::string_view file_name) {
  return fmt::format("{}/../parley/{}", spool, file_name);
}

fs::path database_by_name(const Configuration& configuration) {
  return beside_spool(outermost_spool(configuration), fmt::format("parley-{}.db", owner_name(configuration)));
}

/// Whether condor_master also runs a parleyd without a local name, whose default is `database`.
bool is_default_of_unnamed_daemon(const Configuration& configuration, const fs::path& database) {
  const auto is_its_default = [&](const std::string& spool) {
    return beside_spool(spool, "parley.db").lexically_normal() == database.lexically_normal();
  };
  const auto is_unnamed = [](const std::string& daemon) { return ascii::iequals(daemon, kUnnamed); };
  return std::ranges::any_of(configuration.texts_for_others("SPOOL"), is_its_default) &&
         std::ranges::any_of(configuration.list("DAEMON_LIST"), is_unnamed) &&
         !configuration.text("NEGOTIATOR").value_or("").ends_with("condor_negotiator") &&
         configuration.text("NEGOTIATOR_ARGS").value_or("").find("-local") == std::string::npos;
}

/// A database records its owner once a daemon has opened it in format 4. Until then it can only be inferred.
bool has_own_accounts(const Configuration& configuration, const fs::path& database) {
  const std::string name = owner_name(configuration);
  const bool is_likely = name == kUnnamed || !is_default_of_unnamed_daemon(configuration, database);
  try {
    const Store store = Store::open_for_reading(database);
    const auto owner = store.owner();
    return owner ? owner == name : is_likely && (name == kUnnamed || !is_unused(store));
  } catch (const accounting::StoreError&) {
    return is_likely;  // Whoever opens it reports the cause. Passing over it would lose its accounts.
  }
}

}  // namespace

std::string owner_name(const Configuration& configuration) {
  return ascii::lower(configuration.text("LOCALNAME").value_or(std::string{kUnnamed}));
}

fs::path planned_database(const Configuration& configuration) {
  if (configuration.assignment_of(kDatabaseKnob) != nullptr) return configured_database(configuration);
  if (owner_name(configuration) != kUnnamed) return database_by_name(configuration);
  return beside_spool(outermost_spool(configuration), "parley.db");
}

fs::path find_database(const Configuration& configuration) {
  fs::path planned = planned_database(configuration);
  if (configuration.assignment_of(kDatabaseKnob) != nullptr) return planned;
  if (fs::path by_name = database_by_name(configuration); is_there(by_name)) return by_name;
  const fs::path plain = configured_database(configuration);
  return !is_there(planned) && is_there(plain) && has_own_accounts(configuration, plain) ? plain : planned;
}

fs::path find_own_database(const Configuration& configuration) {
  const fs::path found = find_database(configuration);
  const bool is_taken = configuration.assignment_of(kDatabaseKnob) == nullptr && is_there(found) &&
                        found.filename() == "parley.db" && !has_own_accounts(configuration, found);
  return is_taken ? database_by_name(configuration) : found;
}

}  // namespace parley::settings
