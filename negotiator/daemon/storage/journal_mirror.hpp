#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <tuple>

#include "accounting/store/store.hpp"

namespace parley::daemon {

/// Keeps Accountantnew.log in step with the database, in both directions, so that condor_replication can
/// carry the accounts to the central manager that takes over.
class JournalMirror {
 public:
  JournalMirror(std::filesystem::path journal, const std::filesystem::path& database)
      : journal_{std::move(journal)}, superseded_{database.string() + "-superseded.log"} {}

  /// Replaces the accounts if somebody else has put newer ones in the file. Whichever accounts are older are
  /// saved in a file beside the database.
  void import_if_newer(accounting::Store& store);
  /// Rewrites the file from the database, unless import_if_newer() has just failed to read it.
  void write(const accounting::Store& store);

  /// Why the latest import or write failed; empty if neither did.
  [[nodiscard]] const std::string& problem() const { return problem_; }

 private:
  /// Inode, size and time of change.
  using Version = std::tuple<std::uint64_t, std::int64_t, std::int64_t, std::int64_t>;
  [[nodiscard]] std::optional<Version> version() const;
  void keep_superseded(const accounting::Ledger& accounts) const;

  std::filesystem::path journal_;
  std::filesystem::path superseded_;
  std::optional<Version> known_;  ///< The version that was last read or written here.
  std::string problem_;
};

}  // namespace parley::daemon
