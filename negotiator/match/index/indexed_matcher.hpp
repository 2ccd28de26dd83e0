#pragma once

#include <memory>

#include "negotiator/match/index/limits.hpp"
#include "negotiator/match/matcher.hpp"

namespace parley::match {

/// A matcher that counts how often it meets its limits.
class MeteredMatcher : public Matcher {
 public:
  [[nodiscard]] virtual const IndexStatistics& statistics() const = 0;
};

/// The matcher of make_indexed_matcher(), with limits of the caller's choice.
[[nodiscard]] std::unique_ptr<MeteredMatcher> make_metered_matcher(const MatcherInputs& inputs,
                                                                   const IndexLimits& limits);

}  // namespace parley::match
