#pragma once

#include <filesystem>

namespace parley::accounting {

/// An exclusive lock that parleyd holds while it uses a database, and a restore while it replaces the file.
/// It is released when the object is destroyed or the process ends.
class DaemonLock {
 public:
  /// Makes the folder if need be. Throws StoreError, also if the lock is already held.
  explicit DaemonLock(const std::filesystem::path& database);
  DaemonLock(const DaemonLock&) = delete;
  DaemonLock& operator=(const DaemonLock&) = delete;
  ~DaemonLock();

  /// The lock's file. It is never removed, so it shows that a daemon or a restore has used the database.
  [[nodiscard]] static std::filesystem::path file_for(const std::filesystem::path& database);

 private:
  int file_;
};

}  // namespace parley::accounting
