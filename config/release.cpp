#include "config/release.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "classad/ascii.hpp"
#include "config/constant.hpp"
#include "config/source.hpp"

namespace parley::config {
namespace {

std::optional<Release> release_from(const std::vector<std::string_view>& parts) {
  Release release{};
  if (parts.size() != release.size()) return std::nullopt;
  for (std::size_t i = 0; i < release.size(); ++i) {
    const auto number = plain_number<int>(parts[i]);
    if (!number) return std::nullopt;
    release.at(i) = *number;
  }
  return release;
}

/// Each of HTCondor's programs names the library of its own release, such as libcondor_utils_23_9_6.so.
/// The master has no other mark of its release.
std::optional<Release> release_of_program(const std::filesystem::path& path) try {
  if (std::error_code error; !std::filesystem::is_regular_file(path, error)) return std::nullopt;
  constexpr std::string_view kLibrary = "libcondor_utils_";
  const std::string program = read_file(path);
  const auto at = program.find(kLibrary);
  if (at == std::string::npos) return std::nullopt;
  const std::string_view rest = std::string_view{program}.substr(at + kLibrary.size());
  return release_from(ascii::items(rest.substr(0, rest.find_first_not_of("0123456789_")), "_"));
} catch (const Refusal&) {
  return std::nullopt;
}

}  // namespace

std::string release_text(const Release& release) {
  return fmt::format("{}", fmt::join(release, "."));
}

Release release_in(std::string_view text) {
  const auto words = ascii::items(text, " ");
  const std::size_t at = text.starts_with('$') ? 1 : 0;
  return at < words.size() ? release_from(ascii::items(words[at], ".")).value_or(Release{}) : Release{};
}

std::optional<Release> installed_release(const Settings& settings) {
  // A machine that has only HTCondor's tools has no master.
  const auto of_master = release_of_program(ascii::trim(settings("MASTER")));
  return of_master
             ? of_master
             : release_of_program(std::filesystem::path{ascii::trim(settings("BIN"))} / "condor_version");
}

}  // namespace parley::config
