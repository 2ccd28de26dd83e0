#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "accounting/ledger/ledger.hpp"
#include "config/configuration.hpp"
#include "negotiator/daemon/service/keep_alive.hpp"
#include "negotiator/daemon/service/outgoing_ad.hpp"
#include "negotiator/daemon/service/self_monitor.hpp"

namespace parley::daemon {

/// What one reading of the configuration decides about answering commands and advertising.
struct ServiceSettings {
  config::Configuration configuration;
  std::shared_ptr<const cedar::Security> security;
  accounting::GroupTree groups;
  accounting::PriorityRules priorities;
  std::string name;
  std::string machine;
  std::filesystem::path address_file;  ///< Empty for none.
  std::chrono::seconds update_interval;
  bool update_after_cycle;
  bool advertise_accounting;
  std::size_t cycles_described;  ///< NEGOTIATION_CYCLE_STATS_LENGTH.
  OutgoingAd configured_attributes;
  MonitorTimes monitor;
  KeepAliveTimes keep_alive;
  std::int64_t questions_per_minute;
};

}  // namespace parley::daemon
