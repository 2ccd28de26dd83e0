#pragma once

#include <fmt/core.h>

#include <nlohmann/json.hpp>

namespace parley::cli {

using Json = nlohmann::ordered_json;

/// Bytes that are not UTF-8 become U+FFFD.
inline void print_json(const Json& document) {
  fmt::print("{}\n", document.dump(2, ' ', false, Json::error_handler_t::replace));
}

}  // namespace parley::cli
