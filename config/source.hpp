#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "config/limits.hpp"

// Where a configuration's text comes from. The functions throw Refusal.
namespace parley::config {

/// The file or program does not exist.
class Missing : public Refusal {
 public:
  using Refusal::Refusal;
};

struct Output {
  std::string text{};
  int status = 0;
};

[[nodiscard]] bool is_missing(const std::filesystem::path& path);
[[nodiscard]] std::string read_file(const std::filesystem::path& path);
/// Runs a program, without a shell.
[[nodiscard]] Output command_output(std::string_view command);

}  // namespace parley::config
