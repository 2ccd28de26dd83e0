#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace parley::accounting {

/// The job of a submitter that is next in line for a reservation. Once it has waited long enough, a slot is
/// reserved for it.
struct Waiter {
  std::string schedd{};
  std::int64_t cluster = 0;
  std::int32_t proc = 0;
  std::int64_t since = 0;  ///< When it began to wait or, if it has a reservation, when that was made.
  std::string slot{};      ///< Empty without a reservation.
  std::int64_t expires = 0;

  friend bool operator==(const Waiter&, const Waiter&) = default;
};

/// By submitter.
using Waiting = std::map<std::string, Waiter, std::less<>>;

}  // namespace parley::accounting
