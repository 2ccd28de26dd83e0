#pragma once

#include <string>

#include "negotiator/html/link.hpp"

namespace parley::web {

struct Request {
  std::string path;
  Query query{};
  std::string host{};  ///< The Host header; empty if there was none.

  /// The value of a query parameter, or an empty string.
  [[nodiscard]] std::string parameter(const std::string& name) const {
    const auto found = query.find(name);
    return found == query.end() ? "" : found->second;
  }
  /// To the page that was asked for.
  [[nodiscard]] Link link() const { return {path == "/" ? "./" : path.substr(1), query}; }
};

}  // namespace parley::web
