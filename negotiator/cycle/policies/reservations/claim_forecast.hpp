#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "negotiator/cycle/empty_pool/empty_pool.hpp"

namespace parley::cycle {

/// What partitionable slots have free, and when their claims will end. Slots are positions in the snapshot.
class ClaimForecast {
 public:
  using Time = std::optional<std::int64_t>;  ///< Nothing for never, or unknown.

  ClaimForecast(CycleState& cycle, Suitability& suitability) : cycle_{cycle}, suitability_{suitability} {}

  /// Notes one of the cycle's matches.
  void add_claim(std::uint32_t slot, const Amounts& amounts, const classad::Ad& job);

  [[nodiscard]] Amounts free_on(std::uint32_t slot) const;
  /// When the slot will have room for the request at the latest.
  [[nodiscard]] Time start_on(std::uint32_t slot, const Amounts& request) const;
  /// When a job or claim that starts then must have ended.
  [[nodiscard]] Time end_of(const classad::Ad& ad, std::optional<double> start) const;

 private:
  struct Claim {
    Time end;
    Amounts amounts;
  };

  CycleState& cycle_;
  Suitability& suitability_;
  boost::unordered_flat_map<std::uint32_t, std::vector<Claim>> new_claims_;
};

}  // namespace parley::cycle
