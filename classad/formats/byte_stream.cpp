#include "classad/formats/byte_stream.hpp"

#include <cerrno>
#include <system_error>
#include <utility>

#include "classad/diagnostic.hpp"

namespace parley::classad {
namespace {

constexpr std::size_t kHeadBytes = std::size_t{64} << 10;

[[noreturn]] void fail(const std::string& name) {
  const std::string cause = std::generic_category().message(errno);
  throw InputError{{name}, "cannot read the file: " + cause};
}

}  // namespace

void ByteStream::Close::operator()(std::FILE* file) const {
  if (file != stdin) std::fclose(file);
}

ByteStream::ByteStream(const std::filesystem::path& path, std::function<void(std::size_t bytes)> progress)
    : name_{path == "-" ? "standard input" : path.string()},
      file_{path == "-" ? stdin : std::fopen(path.c_str(), "rbe")},
      progress_{std::move(progress)} {
  if (!file_) fail(name_);
  head_.resize(kHeadBytes);
  unread_ = {head_.data(), read_file(head_)};
}

ByteStream::ByteStream(std::string_view text, std::string name) : name_{std::move(name)}, unread_{text} {}

std::size_t ByteStream::read(std::span<char> buffer) {
  const std::size_t copied = unread_.copy(buffer.data(), buffer.size());
  unread_.remove_prefix(copied);
  return copied + read_file(buffer.subspan(copied));
}

std::size_t ByteStream::read_file(std::span<char> buffer) {
  std::size_t filled = 0;
  while (file_ && filled < buffer.size() && std::feof(file_.get()) == 0) {
    filled += std::fread(buffer.data() + filled, 1, buffer.size() - filled, file_.get());
    if (std::ferror(file_.get()) == 0) continue;
    if (errno != EINTR) fail(name_);
    std::clearerr(file_.get());
  }
  bytes_read_ += filled;
  if (progress_) progress_(bytes_read_);
  return filled;
}

}  // namespace parley::classad
