#include "negotiator/settings/spool.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>

#include "accounting/store/side_files.hpp"
#include "negotiator/settings/database_place.hpp"

namespace parley::settings {

namespace fs = std::filesystem;

namespace {

/// Those that condor_preen may clean. The negotiator's own comes last.
std::vector<std::string> spools(const config::Configuration& configuration) {
  std::vector<std::string> all = configuration.texts_for_others("SPOOL");
  if (auto own = configuration.text("SPOOL")) all.push_back(*std::move(own));
  return all;
}

}  // namespace

fs::path path_within(const fs::path& folder, const fs::path& path) {
  std::error_code unreadable;  // After an error, `inside` is empty.
  const fs::path inside = fs::relative(fs::absolute(path), fs::absolute(folder), unreadable);
  return inside.empty() || *inside.begin() == ".." ? fs::path{} : inside;
}

std::string outermost_spool(const config::Configuration& configuration) {
  std::string outermost = configuration.text("SPOOL").value_or("");
  for (const std::string& spool : spools(configuration)) {
    if (!outermost.empty() && !path_within(spool, fs::path{outermost} / "..").empty()) outermost = spool;
  }
  return outermost;
}

std::optional<Diagnostic> spool_warning(const config::Configuration& configuration,
                                        const fs::path& database) {
  fs::path inside;
  for (const std::string& spool : spools(configuration)) {
    inside = path_within(spool, database);
    if (!inside.empty()) break;
  }
  if (inside.empty()) return std::nullopt;

  const std::vector<std::string> patterns = configuration.list("VALID_SPOOL_FILES");
  const auto is_spared = [&patterns](const std::string& name) {
    return std::ranges::any_of(patterns, [&name](const std::string& pattern) {
      return fnmatch(pattern.c_str(), name.c_str(), FNM_CASEFOLD) == 0;
    });
  };
  const std::string entry = *inside.begin();
  const bool spares_side_files = is_spared(entry + std::string{accounting::kWalSuffix}) &&
                                 is_spared(entry + std::string{accounting::kShmSuffix});
  if (is_spared(entry) && (inside.has_parent_path() || spares_side_files)) return std::nullopt;
  return configuration.diagnostic(
      kDatabaseKnob,
      fmt::format("the database {} lies in SPOOL, where condor_preen will delete it", database.string()),
      database != planned_database(configuration)
          ? "restart parleyd, which moves it"
          : fmt::format("move PARLEY_DATABASE_FILE, or add {}* to VALID_SPOOL_FILES", entry));
}

}  // namespace parley::settings
