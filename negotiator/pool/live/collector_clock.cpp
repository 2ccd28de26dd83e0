#include "negotiator/pool/live/collector_clock.hpp"

#include <numeric>

#include <fmt/core.h>

#include "negotiator/cedar/wire/commands.hpp"

namespace parley::pool {
namespace {

/// No clock is further off, so a collector that says yes to everything cannot keep the search going.
constexpr std::int64_t kMaxClockError = std::int64_t{1} << 32;

cedar::Task<bool> clock_passes(CollectorLink& collector, std::string requirements) {
  Query query{cedar::command::kQueryCollectors, "Collector"};
  query.lines = {"Requirements = " + requirements, R"(Projection = "MyType")", "LimitResults = 1",
                 R"(STATISTICS_TO_PUBLISH = "stored")"};
  bool passes = false;
  const Errand errand{query, [&passes](WireAd /*ad*/, const Secrets& /*secrets*/) { passes = true; }};
  co_await collector.ask_one(errand);
  co_return passes;
}

cedar::Task<bool> has_reached(CollectorLink& collector, std::int64_t second) {
  return clock_passes(collector, fmt::format("time() >= {}", second));
}

}  // namespace

std::int64_t ClockReading::second_at(CollectorLink::Time time) const {
  return second + std::chrono::round<std::chrono::seconds>(time - ended).count();
}

bool ClockReading::is_stepped_in(const ClockReading& later) const {
  // One second is for rounding, and the rest for clocks that run at slightly different rates.
  constexpr std::chrono::milliseconds kTolerance{1500};
  const std::chrono::seconds shown{later.second - second};
  return shown < later.begun - ended - kTolerance || shown > later.ended - begun + kTolerance;
}

cedar::Task<std::optional<ClockReading>> read_clock(CollectorLink& collector, std::int64_t guess) {
  const CollectorLink::Time begun = collector.now();
  const bool is_ahead = co_await has_reached(collector, guess);
  if (!is_ahead) {
    const bool has_ad = co_await clock_passes(collector, "true");
    if (!has_ad) co_return std::nullopt;
  }
  // Ever longer strides find a second on the other side of the clock's, and halving closes the gap.
  std::int64_t near = guess;
  std::int64_t far = guess;
  for (std::int64_t stride = 1;; stride *= 2) {
    if (stride > kMaxClockError) co_return std::nullopt;
    far = is_ahead ? near + stride : near - stride;
    const bool reached = co_await has_reached(collector, far);
    if (reached != is_ahead) break;
    near = far;
  }
  while (std::abs(far - near) > 1) {
    const std::int64_t middle = std::midpoint(near, far);
    const bool reached = co_await has_reached(collector, middle);
    (reached == is_ahead ? near : far) = middle;
  }
  co_return ClockReading{std::min(near, far), begun, collector.now()};
}

}  // namespace parley::pool
