#pragma once

#include <filesystem>

namespace parley::accounting {

/// The right to be the one daemon of a database, or to replace its file. It ends with the object or the
/// process.
class DaemonLock {
 public:
  /// Makes the folder if need be. Throws InputError if somebody else has it.
  explicit DaemonLock(const std::filesystem::path& database);
  DaemonLock(const DaemonLock&) = delete;
  DaemonLock& operator=(const DaemonLock&) = delete;
  ~DaemonLock();

  /// The lock's file. It stays, and so shows that a daemon or a restore has had the database.
  [[nodiscard]] static std::filesystem::path file_for(const std::filesystem::path& database);

 private:
  int file_;
};

}  // namespace parley::accounting
