#include "negotiator/settings/spool.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>

#include "accounting/store/side_files.hpp"
#include "negotiator/settings/files.hpp"

namespace parley::settings {

namespace fs = std::filesystem;

std::optional<Diagnostic> spool_warning(const config::Configuration& configuration,
                                        const fs::path& database) {
  const std::string spool = configuration.text("SPOOL").value_or("");
  if (spool.empty()) return std::nullopt;
  std::error_code unreadable;  // After an error, `inside` is empty.
  const fs::path inside = fs::relative(fs::absolute(database), fs::absolute(spool), unreadable);
  if (inside.empty() || *inside.begin() == "..") return std::nullopt;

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
      fmt::format("move PARLEY_DATABASE_FILE, or add {}* to VALID_SPOOL_FILES", entry));
}

}  // namespace parley::settings
