#include "negotiator/cycle/state/shutdown_forecast.hpp"

#include <algorithm>
#include <array>

#include "negotiator/ads/slot_ad.hpp"

namespace parley::cycle {
namespace {

constexpr std::array<classad::Name, 2> kSlotClocks{attr::kCurrentTime, attr::kMyCurrentTime};

std::int64_t threshold_of(const CycleSettings& settings, const PoolView& pool, Warnings& warnings) {
  if (settings.shutdown_threshold == nullptr) return 0;
  classad::Evaluator evaluator{settings.environment(pool.now)};
  const auto seconds = evaluator.evaluate(*settings.shutdown_threshold, pool.negotiator).number();
  if (!seconds) {
    warnings.add(
        "NEGOTIATOR_TRIM_SHUTDOWN_THRESHOLD gives no number, so it leaves no slot out; the negotiator's ad "
        "has "
        "no statistics before its first cycle, and dumps have no such ad");
  }
  return seconds > 0 ? static_cast<std::int64_t>(std::min<double>(*seconds, INT32_MAX)) : 0;
}

}  // namespace

ShutdownForecast::ShutdownForecast(const CycleSettings& settings, const PoolView& pool, Warnings& warnings)
    : now_{pool.now},
      threshold_{threshold_of(settings, pool, warnings)},
      future_{settings.environment(now_ + threshold_)},
      clock_{classad::Layout::make(arena_, kSlotClocks)} {}

bool ShutdownForecast::shuts_down_soon(const classad::Ad& slot) {
  if (threshold_ == 0) return false;
  // The startd will go by its own clock.
  const std::int64_t sent = SlotAd{slot, future_}.integer(attr::kMyCurrentTime).value_or(now_);
  const auto then = classad::Value::integer(std::min(sent, INT64_MAX - threshold_) + threshold_);
  for (std::size_t i = 0; i < kSlotClocks.size(); ++i) clock_.set(i, then);
  const classad::Ad later = clock_.over(slot);
  const SlotAd ad{later, future_};
  // As in HTCondor, a DaemonShutdownFast that is false overrules a DaemonShutdown that is true.
  const auto fast = ad.number(attr::kDaemonShutdownFast);
  return fast ? *fast != 0 : ad.holds(attr::kDaemonShutdown);
}

}  // namespace parley::cycle
