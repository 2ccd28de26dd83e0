#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>

namespace SQLite {
class Database;
}

namespace parley::accounting {

/// A connection to a file that is known to be Parley's, and its transactions. Failures throw InputError.
class Database {
 public:
  enum class Access : std::uint8_t { read, write };
  using Work = std::function<void(SQLite::Database&)>;

  Database(std::filesystem::path path, Access access);
  ~Database();
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;

  /// Runs `work` on one state of the file: perhaps twice, and not at all while the file has no tables.
  void read(const Work& work);
  /// Runs `work` as the only writer. Either all of it is stored or none.
  void write(const Work& work);
  /// One state of the file with its log, once its pages are checked.
  [[nodiscard]] std::string image();

 private:
  void connect_reader();
  void connect_writer();
  void read_once(const Work& work);
  [[nodiscard]] bool has_log() const;
  void explain_failure(const std::function<void()>& action) const;

  std::filesystem::path path_;
  Access access_;
  std::unique_ptr<SQLite::Database> connection_;
  bool without_locks_ = false;
};

}  // namespace parley::accounting
