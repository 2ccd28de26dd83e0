#pragma once

#include <cstdint>
#include <optional>

#include "negotiator/pool/live/collector_link.hpp"

namespace parley::pool {

/// At some moment between `begun` and `ended`, a collector's clock showed `second`.
struct ClockReading {
  std::int64_t second = 0;
  CollectorLink::Time begun{};
  CollectorLink::Time ended{};

  /// What that clock should show then.
  [[nodiscard]] std::int64_t second_at(CollectorLink::Time time) const;
  /// Whether it must have been set between this reading and the later one.
  [[nodiscard]] bool is_stepped_in(const ClockReading& later) const;
};

/// A collector tells its time only to those with DAEMON rights, but it evaluates time() in anyone's query. So
/// this asks whether it has reached one second after another, which takes two queries if the guess is right.
/// Nothing if the collector has no ad of itself yet. Throws cedar::Error.
cedar::Task<std::optional<ClockReading>> read_clock(CollectorLink& collector, std::int64_t guess);

}  // namespace parley::pool
