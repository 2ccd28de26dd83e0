#pragma once

#include <filesystem>
#include <string>
#include <system_error>

// The files that hold keys and trust. A process that root started reads them as root.
namespace parley::cedar {

/// Empty if it cannot be read.
[[nodiscard]] std::string read_secret(const std::filesystem::path& file);
/// Why the file or folder cannot be opened, if it cannot.
[[nodiscard]] std::error_code why_unreadable(const std::filesystem::path& path);
/// Whether it may be there, although this user cannot open it.
[[nodiscard]] bool is_forbidden(const std::filesystem::path& path);
/// Whether it is a file that gives any access to its group or to everyone.
[[nodiscard]] bool is_open_to_others(const std::filesystem::path& file);
/// A key or a password, without the scrambling that HTCondor stores it in. A password ends at a NUL.
[[nodiscard]] std::string read_key(const std::filesystem::path& file, bool is_password);

}  // namespace parley::cedar
