#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "classad/map_file.hpp"
#include "config/configuration.hpp"
#include "negotiator/cedar/security/policy.hpp"

namespace parley::cedar {

/// CERTIFICATE_MAPFILE, which turns the names that methods give into users.
class NameMap {
 public:
  NameMap() = default;
  /// As in HTCondor, a file or line that cannot be read is passed over.
  explicit NameMap(const config::Configuration& configuration);

  /// The result of the method's first line that fits. Throws Error if a pattern takes too long.
  [[nodiscard]] std::optional<std::string> look_up(Method method, std::string_view name) const;
  /// What was passed over, and what is unlikely to be meant.
  [[nodiscard]] const std::vector<Diagnostic>& faults() const { return faults_; }

 private:
  void read_file(const std::filesystem::path& file, const config::Configuration& configuration,
                 bool may_include);

  classad::MapFile map_;
  std::vector<Diagnostic> faults_;
};

}  // namespace parley::cedar
