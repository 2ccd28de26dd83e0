#pragma once

#include <optional>
#include <vector>

#include "negotiator/cli/command.hpp"
#include "negotiator/pool/files/file_pool.hpp"
#include "negotiator/pool/run_cycle.hpp"

// For the commands that negotiate.
namespace parley::cli {

/// The options that name a cycle's inputs, followed by `more`.
[[nodiscard]] std::vector<Option> with_input_options(std::vector<Option> more);

/// Throws UsageError.
[[nodiscard]] pool::FileInputs file_inputs(const Arguments& arguments);

/// A pool to ask questions of: the files that the options name, or else the live one. Nothing is stored.
class OfflinePool {
 public:
  OfflinePool(const Arguments& arguments, const config::Configuration& configuration, unsigned threads);
  OfflinePool(const OfflinePool&) = delete;
  OfflinePool& operator=(const OfflinePool&) = delete;

  /// What negotiate() takes under those settings. The snapshot lasts until the next call.
  [[nodiscard]] pool::Fetched under(const cycle::CycleSettings& settings);
  [[nodiscard]] const classad::AdFile& jobs() const { return dumps_->jobs(); }

 private:
  std::optional<pool::FilePool> dumps_;
  pool::ScratchAccounts accounts_;
};

inline constexpr Option kPrioritiesDatabaseOption{"db", "FILE", "Take priorities from this database"};

}  // namespace parley::cli
