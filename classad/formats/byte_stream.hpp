#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace parley::classad {

/// No format holds one, but a crash can leave blocks of them.
inline constexpr const char* kNulByte = "a NUL byte: the file is damaged";

/// A file, a pipe or a text, read once from start to end. Files are not mapped, because whoever writes them
/// may truncate them meanwhile. Throws InputError.
class ByteStream {
 public:
  /// "-" is standard input.
  explicit ByteStream(const std::filesystem::path& path,
                      std::function<void(std::size_t bytes)> progress = {});
  ByteStream(std::string_view text, std::string name);
  ByteStream(const ByteStream&) = delete;
  ByteStream& operator=(const ByteStream&) = delete;

  [[nodiscard]] const std::string& name() const { return name_; }

  /// The first bytes, enough to tell the format. Valid before any read.
  [[nodiscard]] std::string_view head() const { return unread_; }
  /// Fills the buffer, unless the stream ends first. Gives the number of bytes.
  std::size_t read(std::span<char> buffer);

 private:
  struct Close {
    void operator()(std::FILE* file) const;
  };

  std::size_t read_file(std::span<char> buffer);

  std::string name_;
  std::unique_ptr<std::FILE, Close> file_;
  std::function<void(std::size_t)> progress_;
  std::size_t bytes_read_ = 0;
  std::string head_;
  std::string_view unread_;
};

}  // namespace parley::classad
