#pragma once

#include <string>
#include <string_view>

namespace parley::accounting {

// Kept like resources, under names that no resource can have.
inline constexpr std::string_view kWeight = "#weight";
inline constexpr std::string_view kQuota = "#quota";  ///< A group's with its subgroups; it has no submitter.

struct Holding {
  std::string group;
  std::string submitter;
  std::string resource;
  double amount = 0;

  friend bool operator==(const Holding&, const Holding&) = default;
};

}  // namespace parley::accounting
