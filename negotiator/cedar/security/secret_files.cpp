#include "negotiator/cedar/security/secret_files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>

#include "negotiator/cedar/net/text.hpp"
#include "negotiator/cedar/security/privileges.hpp"

namespace parley::cedar {

std::string read_secret(const std::filesystem::path& file) {
  constexpr std::size_t kMaxBytes = std::size_t{16} << 20;
  const RootAccess root;
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(file, error);
  if (error || size > kMaxBytes) return {};
  std::string bytes(size, '\0');
  return std::ifstream{file, std::ios::binary}.read(bytes.data(), std::ssize(bytes)) ? bytes : "";
}

std::error_code why_unreadable(const std::filesystem::path& path) {
  const RootAccess root;
  const int descriptor = open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (descriptor < 0) return {errno, std::generic_category()};
  close(descriptor);
  return {};
}

bool is_forbidden(const std::filesystem::path& path) {
  return why_unreadable(path) == std::errc::permission_denied;
}

bool is_open_to_others(const std::filesystem::path& file) {
  using std::filesystem::perms;
  const RootAccess root;
  std::error_code ignored;
  const std::filesystem::file_status found = status(file, ignored);
  return is_regular_file(found) &&
         (found.permissions() & (perms::group_all | perms::others_all)) != perms::none;
}

std::string read_key(const std::filesystem::path& file, bool is_password) {
  constexpr std::string_view kScramble = "\xde\xad\xbe\xef";
  std::string key = read_secret(file);
  if (is_password) key.resize(cut(key, '\0').first.size());
  for (std::size_t at = 0; at < key.size(); ++at) key[at] = static_cast<char>(key[at] ^ kScramble[at % 4]);
  if (is_password) key.resize(cut(key, '\0').first.size());
  return key;
}

}  // namespace parley::cedar
