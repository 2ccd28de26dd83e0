#include "negotiator/daemon/service/log_fetch.hpp"

#include <algorithm>
#include <fstream>

#include "negotiator/cedar/wire/channel.hpp"

namespace parley::daemon {
namespace {

/// The other kinds are the histories of jobs.
constexpr std::int64_t kPlainLog = 0;
enum FetchResult : std::uint8_t { kFetched, kNoSuchName, kCannotOpen, kBadKind };

/// Sends `size` bytes as HTCondor sends a file: in messages if they are encrypted, and otherwise bare.
cedar::Task<> send_file(std::ifstream& file, std::int64_t size, cedar::Stream& stream) {
  constexpr std::int64_t kPieceBytes = 64 << 10;
  constexpr std::int64_t kEmptyFileMark = 666;
  cedar::Channel& channel = stream.channel();
  channel.put_int(size);
  if (channel.is_encrypted()) channel.put_int(kPieceBytes);
  channel.end_message();
  if (size == 0) channel.put_int(kEmptyFileMark);

  std::string piece;
  for (std::int64_t left = size; left > 0; left -= std::ssize(piece)) {
    piece.resize(static_cast<std::size_t>(std::min(left, kPieceBytes)));
    if (!file.read(piece.data(), std::ssize(piece))) channel.fail("the log shrank while it was being sent");
    if (channel.is_encrypted()) {
      channel.put(piece);
      channel.end_message();
    } else {
      channel.output().append(piece);
    }
    co_await stream.flush();
  }
}

}  // namespace

std::optional<std::filesystem::path> log_named(const config::Configuration& configuration,
                                               std::string_view name) {
  const std::string_view log = name.substr(0, name.find('.'));
  const std::string_view suffix = name.substr(log.size());
  const bool is_own = ascii::iequals(log, "NEGOTIATOR") || ascii::iequals(log, "NEGOTIATOR_MATCH");
  if (!is_own || suffix.find('/') != std::string_view::npos) return std::nullopt;
  const auto file = configuration.text(std::string{log} + "_LOG");
  if (!file) return std::nullopt;
  return *file + std::string{suffix};
}

cedar::Task<> send_log(config::Configuration configuration, cedar::Stream& stream) {
  const std::int64_t kind = co_await stream.get_int();
  const std::string name = co_await stream.get_string();
  co_await stream.end_of_message();
  const auto path = log_named(configuration, name);
  if (kind != kPlainLog || !path) {
    stream.put_int(kind != kPlainLog ? kBadKind : kNoSuchName);
    co_return;
  }
  std::ifstream file;
  // Opening a pipe would block.
  if (std::error_code ignored; is_regular_file(*path, ignored)) file.open(*path, std::ios::ate);
  const std::int64_t size = file.tellg();
  stream.put_int(size >= 0 ? kFetched : kCannotOpen);
  if (size < 0) co_return;
  file.seekg(0);
  co_await send_file(file, size, stream);
}

}  // namespace parley::daemon
