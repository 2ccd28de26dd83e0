#pragma once

#include <set>
#include <string>
#include <utility>
#include <vector>

#include "classad/diagnostic.hpp"
#include "negotiator/process/log.hpp"

namespace parley::daemon {

/// Logs only the warnings that the previous call did not have, so that a lasting one does not fill the log.
class FreshWarnings {
 public:
  /// Takes all the warnings of one cycle, or of one reading of the configuration.
  void log(const std::vector<Diagnostic>& warnings) {
    std::set<std::string> current;
    for (const Diagnostic& warning : warnings) {
      const auto [text, is_first] = current.insert(to_string(warning));
      if (is_first && !previous_.contains(*text)) log::warn("{}", *text);
    }
    previous_ = std::move(current);
  }

 private:
  std::set<std::string> previous_;
};

}  // namespace parley::daemon
