#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <string>
#include <string_view>

#include "config/configuration.hpp"
#include "negotiator/cycle/report/report.hpp"
#include "negotiator/daemon/service/outgoing_ad.hpp"

namespace parley::daemon {

/// The name by which the pool knows this negotiator. Throws InputError.
[[nodiscard]] std::string negotiator_name(const config::Configuration& configuration,
                                          std::string_view local_name, bool is_personal);

/// The statistics of the latest cycles.
class CycleHistory {
 public:
  void add(const cycle::Report& report, std::int64_t end);
  /// Adds those of the latest `count` cycles, numbered from 0.
  void add_to(OutgoingAd& ad, std::size_t count) const;

 private:
  std::deque<OutgoingAd> cycles_;
  std::int64_t last_end_ = 0;
};

struct DaemonInfo {
  std::string_view name;
  std::string_view machine;
  std::string_view address;
  std::int64_t started = 0;
  std::int64_t reconfigured = 0;
  std::int64_t now = 0;
  std::int64_t updates = 0;  ///< By gaps in this, a collector counts the updates that it lost.
};

/// The Negotiator ad, without statistics.
[[nodiscard]] OutgoingAd negotiator_ad(const DaemonInfo& info);

}  // namespace parley::daemon
