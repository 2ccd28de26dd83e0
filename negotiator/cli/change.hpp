#pragma once

#include <string>
#include <vector>

#include "config/configuration.hpp"
#include "negotiator/cli/command.hpp"

namespace parley::cli {

inline constexpr Option kSetOption{"set", "NAME=VALUE", "Change a knob; more changes may follow"};
inline constexpr Option kWithOption{"with", "FILE", "Compare with this other configuration"};

/// What those two options and the operands ask to try.
class Change {
 public:
  /// Throws UsageError.
  explicit Change(const Arguments& arguments);

  [[nodiscard]] bool is_empty() const { return assignments_.empty() && !other_.file; }
  [[nodiscard]] config::Configuration applied_to(const config::Configuration& present) const;
  /// Such as "other.conf, A=1, B=2".
  [[nodiscard]] std::string text() const;

 private:
  std::vector<std::string> assignments_;
  config::LoadOptions other_;
};

/// A misspelt knob would otherwise look like a change that has no effect.
void warn_of_new_findings(const config::Configuration& present, const config::Configuration& changed);

}  // namespace parley::cli
