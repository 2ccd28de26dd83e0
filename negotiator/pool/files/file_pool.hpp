#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "negotiator/pool/files/granting_schedds.hpp"
#include "negotiator/pool/pool_source.hpp"
#include "negotiator/pool/query/live_dumps.hpp"

namespace parley::pool {

struct FileInputs {
  std::filesystem::path slots{};
  std::filesystem::path jobs{};
  std::optional<std::filesystem::path> priorities{};
  std::optional<std::filesystem::path> submitters{};
  /// Where the caller will publish the report. Matches count as delivered if its folder is writable.
  std::optional<std::filesystem::path> matches{};
  std::int64_t now = 0;
  bool plain_pslots = false;
  GrantingSchedds grants{};  ///< If there are any, `plain_pslots` holds for the others.
  /// A file whose last line has no line end may have been cut short: refuse it, or only warn?
  bool refuse_unterminated = false;
  /// Told how much of a file has been read, and nothing once it is done. One thread calls it at a time.
  std::function<void(const std::filesystem::path& file, std::optional<std::size_t> bytes)> progress{};
};

/// Leaves out the accounts that cannot be read in full. Throws InputError.
[[nodiscard]] std::vector<accounting::PriorityOverride> readable_overrides(classad::AdFile file);

/// A pool that is read from dumps. Its matches are only proposals, which no schedd can refuse. Bad input
/// throws InputError.
class FilePool final : public PoolSource {
 public:
  explicit FilePool(FileInputs inputs);
  /// Of a live pool, whose partitionable slots are matched as parleyd matches them. `grants` are assumed
  /// besides those that it has.
  FilePool(const DumpTexts& texts, GrantingSchedds grants, std::int64_t now, unsigned threads);

  /// Reads the files, unless that is done already. The first fetch() does it otherwise.
  void load(unsigned threads, Stopwatch& watch);

  [[nodiscard]] const cycle::Snapshot& fetch(const cycle::CycleSettings& settings, Stopwatch& watch) override;
  [[nodiscard]] std::span<const accounting::PriorityOverride> overrides() const override {
    return overrides_;
  }
  [[nodiscard]] cycle::Delivered deliver(const cycle::Plan& plan, Stopwatch& watch) override;
  void add_to(cycle::Report& report, const cycle::Outcome& outcome) override;

  [[nodiscard]] const classad::AdFile& jobs() const { return jobs_; }
  /// What fetch() last gave.
  [[nodiscard]] const cycle::Snapshot& snapshot() const { return snapshot_; }
  /// Those of reading, and those about the latest snapshot.
  [[nodiscard]] std::vector<std::string> warnings() const;

 private:
  void warn_of_unknown_schedds();
  void take_submitters(classad::AdFile file);
  /// `if_unreadable` tells the user what becomes of an ad that cannot be read in full.
  classad::AdFile read(const std::filesystem::path& path, unsigned threads, std::string_view if_unreadable);

  FileInputs inputs_;
  bool is_loaded_ = false;
  std::vector<std::string> warnings_;
  classad::ExprPool expressions_;
  classad::AdFile slots_;
  classad::AdFile jobs_;
  classad::AdFile submitters_;
  std::optional<std::vector<cycle::Queue>> advertised_;  ///< If the submitter ads are known.
  std::optional<std::string> doubt_;                     ///< If they are not, and would matter.
  std::vector<accounting::PriorityOverride> overrides_;
  classad::Arena arena_;
  cycle::Snapshot snapshot_;
};

}  // namespace parley::pool
