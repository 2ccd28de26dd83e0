#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace parley::cli {

/// Accepted with one dash or two.
struct Option {
  std::string_view name;
  std::string_view values;  ///< One word per value that it takes, such as "FILE" or "NAME X".
  std::string_view help;
};

/// A command line that makes no sense: exit status 2.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Arguments {
  /// Per option, the values of all its uses, in order.
  std::map<std::string, std::vector<std::string>, std::less<>> options;
  std::vector<std::string> operands;

  [[nodiscard]] bool has(std::string_view option) const;
  /// The last value given.
  [[nodiscard]] std::optional<std::string> value(std::string_view option) const;
  [[nodiscard]] std::vector<std::string> values(std::string_view option) const;
  // These throw UsageError.
  [[nodiscard]] std::string required(std::string_view option) const;
  /// The value of --now, or else the clock's.
  [[nodiscard]] std::int64_t now() const;
};

struct Command {
  std::string_view name;
  std::string_view operands;  ///< As the usage line shows them; empty if it takes none.
  std::string_view summary;
  std::vector<Option> options;
  /// Returns the exit status. Any exception but UsageError is printed and gives status 1.
  int (*run)(const Arguments&);
};

/// Sorts the words after the command's name into options and operands. Every command also takes --help.
/// Throws UsageError.
[[nodiscard]] Arguments parse_arguments(const Command& command, std::span<char* const> words);

/// Writes "parley: warning: ..." to standard error.
void warn(std::string_view message);

}  // namespace parley::cli
