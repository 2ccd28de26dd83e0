#pragma once

#include <bit>
#include <cmath>

#include "negotiator/match/dictionary.hpp"
#include "negotiator/match/resources.hpp"

namespace parley::match {

/// A range of requests. What is worked out for both its ends serves every job in between.
struct Bracket {
  Amounts low;
  Amounts high;

  /// The bracket around `request`. All requests up to `plenty`, which every slot has, are alike. Above that
  /// there are four steps to each doubling, and a request on a step has it to itself.
  [[nodiscard]] static Bracket around(const Amounts& request, const Amounts& plenty) {
    constexpr double kFew = 8;  // Of cores or GPUs, where each one counts.
    Bracket bracket{request, request};
    for (std::size_t i = 0; i < request.size(); ++i) {
      if (request[i] <= 0 || !std::isfinite(request[i])) continue;
      if (request[i] <= plenty[i] && request[i] > kFew) {
        bracket.low[i] = 0;
        bracket.high[i] = plenty[i];
      } else if (const double step = std::ldexp(1.0, std::ilogb(request[i]) - 2); step > 0) {
        bracket.low[i] = std::floor(request[i] / step) * step;
        bracket.high[i] = std::ceil(request[i] / step) * step;
      }
    }
    return bracket;
  }

  void append_to(Key& key) const {
    for (const Amounts* end : {&low, &high}) {
      for (const double amount : *end) key.push_back(std::bit_cast<std::uint64_t>(amount));
    }
  }
};

}  // namespace parley::match
