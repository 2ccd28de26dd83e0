#pragma once

#include <array>
#include <cstdint>
#include <ctime>
#include <string>

namespace parley {

/// `pattern` is strftime's. A time that no calendar reaches is given as its number.
[[nodiscard]] inline std::string format_time(std::int64_t epoch, const char* pattern, bool in_utc) {
  const std::time_t time = epoch;
  std::tm parts{};
  if ((in_utc ? gmtime_r : localtime_r)(&time, &parts) == nullptr) return std::to_string(epoch);
  std::array<char, 64> text{};
  return {text.data(), std::strftime(text.data(), text.size(), pattern, &parts)};
}

}  // namespace parley
