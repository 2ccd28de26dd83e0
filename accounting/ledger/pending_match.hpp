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

  // For one of the jobs that share a claim id through a grant. Another match with a partitionable slot has
  // only `claims_since`, and its own time as `starts_until`.
  std::int64_t claim_number = 0;  ///< Its place in the order in which they are claimed, from 1.
  std::int64_t claims_since = 0;  ///< By the startd's clock, older claims on the slot are not the grant's.
  std::int64_t starts_until = 0;  ///< After this the schedd refuses the match.
  std::int64_t fills_until = 0;   ///< After this it refuses the slot's leftovers; 0 if it always does.
  double slack = 0;               ///< How much more than `weight` it may take.

  friend bool operator==(const PendingMatch&, const PendingMatch&) = default;
};

}  // namespace parley::accounting
