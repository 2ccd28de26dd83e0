#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <system_error>

#include "classad/diagnostic.hpp"

namespace parley::accounting {

enum class Retry : std::uint8_t { may_help, cannot_help };

/// For an SQLite result code, plain or extended.
[[nodiscard]] Retry retry_after_sqlite_error(int result_code);
[[nodiscard]] Retry retry_after_system_error(std::error_code error);

/// A failure to open, lock, read or write the database. what() begins with the file's name.
class StoreError : public InputError {
 public:
  StoreError(const std::filesystem::path& database, std::string message, Retry retry);

  /// True if the cause lies outside the data and can pass: a lock, a full or faulty disk, missing rights.
  /// False if the same call will fail again: a broken constraint, a damaged file, an unknown format.
  [[nodiscard]] bool transient() const { return retry_ == Retry::may_help; }

 private:
  Retry retry_;
};

}  // namespace parley::accounting
