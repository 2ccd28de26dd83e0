#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "accounting/ledger/priority_overrides.hpp"
#include "negotiator/pool/query/live_dumps.hpp"
#include "negotiator/pool/stopwatch.hpp"

namespace parley::pool {

struct FileInputs {
  std::filesystem::path slots{};
  std::filesystem::path jobs{};
  std::optional<std::filesystem::path> priorities{};
  std::int64_t now = 0;
  bool plain_pslots = false;
  /// A file whose last line has no line end may have been cut short: refuse it, or only warn?
  bool refuse_unterminated = false;
  /// Told how much of a file has been read, and nothing once it is done. One thread calls it at a time.
  std::function<void(const std::filesystem::path& file, std::optional<std::size_t> bytes)> progress{};
};

/// The dumps of a pool, in memory.
class DumpFiles {
 public:
  /// Throws InputError.
  DumpFiles(FileInputs inputs, unsigned threads, Stopwatch& watch);
  /// Of a live pool, whose partitionable slots are matched as parleyd matches them. Throws InputError.
  DumpFiles(const DumpTexts& texts, std::int64_t now, unsigned threads);

  /// It borrows from this object. Throws InputError.
  [[nodiscard]] cycle::Snapshot snapshot(const cycle::CycleSettings& settings);

  [[nodiscard]] const classad::AdFile& jobs() const { return jobs_; }
  [[nodiscard]] const std::vector<accounting::PriorityOverride>& overrides() const { return overrides_; }
  /// Expressions are parsed when first read, so ask after negotiating.
  [[nodiscard]] std::vector<std::string> warnings() const;

 private:
  classad::AdFile read(const std::filesystem::path& path, classad::ExprPool& pool, unsigned threads);

  FileInputs inputs_;
  std::vector<std::string> warnings_;
  std::vector<Diagnostic> excused_;
  classad::ExprPool expressions_;
  classad::ExprPool job_expressions_;
  classad::AdFile slots_;
  classad::AdFile jobs_;
  std::vector<accounting::PriorityOverride> overrides_;
  classad::Arena arena_;
};

}  // namespace parley::pool
