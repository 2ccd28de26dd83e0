#pragma once

#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "negotiator/cli/command.hpp"
#include "negotiator/pool/files/file_pool.hpp"
#include "negotiator/pool/run_cycle.hpp"

// For the commands that negotiate.
namespace parley::cli {

inline constexpr Option kSlotsOption{"slots", "FILE", "What condor_status -long prints"};
inline constexpr Option kGrantsOption{"grants", "", "Decide as parleyd does if all schedds take grants"};
inline constexpr Option kGrantsAtOption{"grants-at", "SCHEDD",
                                        "The same if this schedd does; repeat it for others"};

/// By those two options.
[[nodiscard]] pool::GrantingSchedds granting_schedds(const Arguments& arguments);

/// The options that name a cycle's inputs, followed by `more`.
[[nodiscard]] std::vector<Option> with_input_options(std::vector<Option> more);

/// Throws UsageError if several of them are standard input.
void refuse_two_pipes(std::span<const std::string> files);

/// Throws UsageError.
[[nodiscard]] pool::FileInputs file_inputs(const Arguments& arguments);

[[nodiscard]] bool names_files(const Arguments& arguments);

/// Asks the live pool. The deciding knobs are its negotiator's, unless --config or --local-name is given.
[[nodiscard]] pool::DumpTexts fetch_live_pool(const Arguments& arguments, const config::Configuration& own,
                                              pool::Jobs jobs = pool::Jobs::in_queues);

/// A pool to ask questions of, and its configuration: the files that the options name, or else the live one.
/// Nothing is stored.
class OfflinePool {
 public:
  /// `own` is the configuration that the command has loaded.
  OfflinePool(const Arguments& arguments, const config::Configuration& own);
  OfflinePool(const OfflinePool&) = delete;
  OfflinePool& operator=(const OfflinePool&) = delete;

  [[nodiscard]] const config::Configuration& configuration() const { return configuration_; }
  [[nodiscard]] const cycle::CycleSettings& settings() const { return *settings_; }

  /// What negotiate() takes under those settings. The snapshot lasts until the next call.
  [[nodiscard]] pool::Fetched under(const cycle::CycleSettings& settings);
  [[nodiscard]] const classad::AdFile& jobs() const { return dumps_->jobs(); }

 private:
  void warn_of_news();

  config::Configuration configuration_;
  std::unique_ptr<const cycle::CycleSettings> settings_;
  std::optional<pool::FilePool> dumps_;
  std::set<std::string> warned_;
  pool::ScratchAccounts accounts_;
};

inline constexpr Option kPrioritiesDatabaseOption{"db", "FILE", "Take priorities from this database"};

}  // namespace parley::cli
