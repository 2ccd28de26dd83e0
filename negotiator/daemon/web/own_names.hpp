#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "config/configuration.hpp"

namespace parley::web {

/// The names under which the page may be asked for. Without this check, any web site that a user visits could
/// point a name of its own at the page's address, and so read it through the user's browser.
class OwnNames {
 public:
  OwnNames() = default;
  explicit OwnNames(const config::Configuration& configuration);

  /// `header` is a request's Host. An IP address is always accepted, since no other site can take it for a
  /// name.
  [[nodiscard]] bool accept(std::string_view header) const;
  /// Whether the page listens where other machines reach it. Their monitors may then know it by any name.
  [[nodiscard]] bool is_public() const { return is_public_; }

 private:
  std::vector<std::string> names_{"localhost"};
  bool is_public_ = false;
};

}  // namespace parley::web
