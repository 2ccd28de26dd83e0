#include "negotiator/settings/database_place.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "accounting/store/daemon_lock.hpp"
#include "accounting/store/journal_import.hpp"
#include "accounting/store/store.hpp"
#include "negotiator/settings/spool.hpp"

namespace parley::settings {
namespace {

namespace fs = std::filesystem;
using accounting::Store;
using config::Configuration;

constexpr std::string_view kUnnamed = "negotiator";
constexpr std::string_view kPlainName = "parley.db";

bool is_chosen(const Configuration& configuration) {
  return configuration.assignment_of(kDatabaseKnob) != nullptr;
}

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

/// The owner's name of the daemon that condor_master calls NEGOTIATOR, if that is a parleyd whose plain
/// default is `database`.
std::optional<std::string> main_daemon_at(const Configuration& configuration, const fs::path& database) {
  const auto is_its_default = [&](const std::string& spool) {
    return beside_spool(spool, kPlainName).lexically_normal() == database.lexically_normal();
  };
  const auto is_main = [](const std::string& daemon) { return ascii::iequals(daemon, kUnnamed); };
  if (std::ranges::none_of(configuration.texts_for_others("SPOOL"), is_its_default) ||
      std::ranges::none_of(configuration.list("DAEMON_LIST"), is_main) ||
      configuration.text("NEGOTIATOR").value_or("").ends_with("condor_negotiator"))
    return std::nullopt;
  const std::vector<std::string> words = configuration.list("NEGOTIATOR_ARGS");
  const auto option = std::ranges::adjacent_find(
      words,
      [](const std::string& word, const std::string& /*next*/) { return word.ends_with("-local-name"); });
  return option != words.end() ? ascii::lower(option[1]) : std::string{kUnnamed};
}

/// A database records its owner once a daemon has opened it in format 4. Until then it can only be inferred.
bool has_own_accounts(const Configuration& configuration, const fs::path& database) {
  const std::string name = owner_name(configuration);
  const bool is_likely = name == kUnnamed || main_daemon_at(configuration, database).value_or(name) == name;
  try {
    const Store store = Store::open_for_reading(database);
    const auto owner = store.owner();
    return owner ? owner == name : is_likely && (name == kUnnamed || !is_unused(store));
  } catch (const accounting::StoreError&) {
    return is_likely;  // Whoever opens it reports the cause.
  }
}

}  // namespace

std::string owner_name(const Configuration& configuration) {
  std::string name = ascii::lower(configuration.text("LOCALNAME").value_or(std::string{kUnnamed}));
  const std::string spool = configuration.text("SPOOL").value_or("");
  if (const std::string outer = outermost_spool(configuration); name == kUnnamed && outer != spool) {
    for (const fs::path& folder : path_within(outer, spool)) name.append("-").append(folder);
  }
  return name;
}

fs::path planned_database(const Configuration& configuration) {
  const bool is_plain = is_chosen(configuration) || owner_name(configuration) == kUnnamed;
  return is_plain ? configured_database(configuration) : database_by_name(configuration);
}

fs::path find_database(const Configuration& configuration) {
  fs::path planned = planned_database(configuration);
  if (is_chosen(configuration)) return planned;
  if (fs::path by_name = database_by_name(configuration); is_there(by_name)) return by_name;
  const fs::path plain = configured_database(configuration);
  return plain != planned && is_there(plain) && has_own_accounts(configuration, plain) ? plain : planned;
}

fs::path find_own_database(const Configuration& configuration) {
  const fs::path found = find_database(configuration);
  const bool is_taken = !is_chosen(configuration) && is_there(found) && found.filename() == kPlainName &&
                        !has_own_accounts(configuration, found);
  return is_taken ? database_by_name(configuration) : found;
}

std::optional<std::string> note_on_new_database(const Configuration& configuration, const fs::path& own) {
  const fs::path plain = configured_database(configuration);
  const bool was_used = is_there(plain) || is_there(accounting::DaemonLock::file_for(plain));
  if (own == plain || is_there(own) || !was_used) return std::nullopt;
  return fmt::format(
      "the accounts start afresh in {}, since {} is {}; if those were this negotiator's, set {} to it",
      own.string(), plain.string(), is_there(plain) ? "taken to be another's" : "missing", kDatabaseKnob);
}

}  // namespace parley::settings
