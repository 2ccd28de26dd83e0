#include "tests/fuzz/memory_host.hpp"

#include "classad/ascii.hpp"
#include "config/host.hpp"
#include "config/source.hpp"

namespace parley::config {

bool is_missing(const std::filesystem::path& path) {
  return path.native().find("missing") != std::string::npos;
}

std::string read_file(const std::filesystem::path& path) {
  if (is_missing(path)) throw Missing{"there is no such file"};
  return std::string{fuzz::included_text};
}

Output command_output(std::string_view command) {
  return {read_file(command), command.starts_with("false") ? 1 : 0};
}

std::string_view detected(std::string_view name) {
  return ascii::istarts_with(name, "DETECTED_") ? "4" : "";
}

std::optional<std::string> network_identity(std::string_view name, const Settings& settings) {
  if (!ascii::iequals(name, "FULL_HOSTNAME")) return std::nullopt;
  const std::string chosen = settings("NETWORK_HOSTNAME");
  return chosen.empty() ? "cm.example.org" : chosen;
}

}  // namespace parley::config
