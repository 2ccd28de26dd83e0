#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace parley::accounting {

/// A submitter's job that waits for room: first with only its clock running, and then with a reservation.
struct Waiter {
  std::string schedd{};
  std::int64_t cluster = 0;
  std::int32_t proc = 0;
  std::int64_t since = 0;  ///< When the clock started, or the reservation was made.
  std::string slot{};      ///< Empty without a reservation.
  std::int64_t expires = 0;

  friend bool operator==(const Waiter&, const Waiter&) = default;
};

/// By submitter.
using Waiting = std::map<std::string, Waiter, std::less<>>;

}  // namespace parley::accounting
