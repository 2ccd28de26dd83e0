#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <string>

namespace SQLite {
class Database;
}

namespace parley::accounting {

/// The connections to a file that is known to be Parley's, and their transactions. Failures throw StoreError.
/// Threads may share it. They take turns at writing, and reading does not wait for that.
class Database {
 public:
  enum class Access : std::uint8_t { read, write };
  using Work = std::function<void(SQLite::Database&)>;

  Database(std::filesystem::path path, Access access);
  ~Database();
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;

  /// Runs `work` in a read transaction, on tables of the newest format. It may run twice, and does not run
  /// while the file has no tables.
  void read(const Work& work);
  /// Runs `work` as the only writer, once the file has the newest format. Either all of it is stored or none.
  /// Needs Access::write.
  void write(const Work& work);
  /// Fills an empty file with a consistent copy, including what is still in the -wal file. Damage is refused.
  void copy_to(const std::filesystem::path& file);
  /// Refuses damage anywhere. Opening for writing looks at all but the record of the past.
  void check_whole();
  [[nodiscard]] bool has_older_format();

 private:
  void connect_reader();
  void connect_writer();
  /// Like read(), but on the file in whatever format it has.
  void read_file(const Work& work);
  void read_once(const Work& work);
  [[nodiscard]] bool has_wal() const;
  /// Runs `action`, and turns SQLite's and the file system's exceptions into StoreError.
  void translate_errors(const std::function<void()>& action) const;

  std::filesystem::path path_;
  std::timed_mutex writing_;
  std::unique_ptr<SQLite::Database> writer_;  ///< It closes last, so that it can empty the -wal file.
  std::mutex reading_;
  std::unique_ptr<SQLite::Database> reader_;
  bool without_locks_ = false;
};

}  // namespace parley::accounting
