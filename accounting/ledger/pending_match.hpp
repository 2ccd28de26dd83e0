#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace parley::accounting {

/// A match that may have been delivered, and that the slot ads do not show yet. It is kept over a restart.
struct PendingMatch {
  std::string slot{};
  std::string startd{};        ///< Its address. Two startds may advertise slots of one name.
  std::string claim_digest{};  ///< Recognises the claim id, which is a secret.
  std::string submitter{};
  double weight = 0;
  std::string concurrency_limits{};
  std::map<std::string, double> amounts{};  ///< By resource, in lower case.
  std::string spread_set{};
  bool same_holder = false;  ///< The submitter held the slot already, so seeing it there proves nothing.
  std::int64_t expires = 0;

  friend bool operator==(const PendingMatch&, const PendingMatch&) = default;
};

}  // namespace parley::accounting
