#pragma once

#include <map>
#include <string>
#include <string_view>

#include "negotiator/html/html.hpp"

namespace parley::web {

using Query = std::map<std::string, std::string>;

/// The address of a page. It is relative, so that it also works under a proxy's prefix.
struct Link {
  std::string route;
  Query query{};
  std::string fragment{};

  /// An empty value takes the parameter away.
  [[nodiscard]] Link with(const std::string& name, std::string_view value) const;
  [[nodiscard]] std::string url() const;
  [[nodiscard]] Html around(const Html& content) const { return Html{"<a href='{}'>{}</a>", url(), content}; }
  [[nodiscard]] Html around(std::string_view text) const { return around(plain(text)); }
  template <typename Number>
    requires std::is_arithmetic_v<Number>
  [[nodiscard]] Html around(Number number) const {
    return around(figure(static_cast<double>(number)));
  }
};

}  // namespace parley::web
