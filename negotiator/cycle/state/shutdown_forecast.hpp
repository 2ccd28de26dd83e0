#pragma once

#include <cstdint>

#include "negotiator/cycle/model/cycle_settings.hpp"
#include "negotiator/cycle/model/snapshot.hpp"
#include "negotiator/cycle/state/warnings.hpp"

namespace parley::cycle {

/// Tells which slots will shut down within NEGOTIATOR_TRIM_SHUTDOWN_THRESHOLD.
class ShutdownForecast {
 public:
  ShutdownForecast(const CycleSettings& settings, const PoolView& pool, Warnings& warnings);

  [[nodiscard]] bool shuts_down_soon(const classad::Ad& slot);

 private:
  std::int64_t now_;
  std::int64_t threshold_;
  classad::Evaluator future_;  ///< Its clock is ahead by the threshold.
  classad::Arena arena_;
  match::Overlay clock_;
};

}  // namespace parley::cycle
