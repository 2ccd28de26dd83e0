#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "negotiator/match/matcher.hpp"

namespace parley::match {

/// Whether a condition holds, for each of a list of claims.
struct Verdicts {
  std::uint64_t number = 0;           ///< Equal only for equal verdicts of one condition.
  std::vector<std::uint64_t> bits{};  ///< Empty if it holds for none.

  [[nodiscard]] bool any() const { return !bits.empty(); }
  [[nodiscard]] bool holds(std::size_t claim) const {
    return any() && ((bits[claim / 64] >> (claim % 64)) & 1) != 0;
  }
};

/// Judges all of a pool's claims at once by one rule, such as PREEMPTION_REQUIREMENTS. Claims share
/// evaluations as slots do in the index, and jobs that agree on what the rule reads share the verdicts.
class ClaimCondition {
 public:
  virtual ~ClaimCondition() = default;
  /// `matches` counts the matches so far, since the rule may read what they change.
  [[nodiscard]] virtual std::shared_ptr<const Verdicts> of(const Ad& job, SubmitterId submitter,
                                                           std::size_t matches) = 0;
};

/// The slots of `inputs` are not looked at. The claims must be among those that its Dependencies know.
[[nodiscard]] std::unique_ptr<ClaimCondition> make_claim_condition(const Expr& rule,
                                                                   std::span<const Ad> claims,
                                                                   const MatcherInputs& inputs);

}  // namespace parley::match
