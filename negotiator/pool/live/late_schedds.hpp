#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <string>

#include "negotiator/cedar/net/task.hpp"

namespace parley::pool {

/// The schedds that ran out of time, by address. Cycles pass such a schedd over, while a thread of this class
/// calls it until it answers. For one thread at a time.
class LateSchedds {
 public:
  /// Calls a schedd, and tells whether it answered in time. It runs on another thread, beyond the cycle.
  using Probe = std::function<cedar::Task<bool>()>;

  LateSchedds();
  ~LateSchedds();

  /// Notes that a cycle waited in vain. A schedd that answers probes and yet does so again and again is left
  /// alone for ever longer, in multiples of `timeout`.
  void add(const std::string& address, Probe probe, std::chrono::milliseconds timeout);
  /// Replaces the probe, so that it follows the schedd's ads and the settings.
  void renew(const std::string& address, Probe probe);
  void forget_if(const std::function<bool(const std::string& address)>& is_over);

  [[nodiscard]] bool contains(const std::string& address) const { return watches_.contains(address); }
  /// Whether it is late, and has not answered since.
  [[nodiscard]] bool is_silent(const std::string& address) const;

 private:
  struct Watch;
  struct Thread;
  static cedar::Task<> keep_calling(std::weak_ptr<Watch> watched, std::chrono::milliseconds pause);

  std::map<std::string, std::shared_ptr<Watch>> watches_;
  std::unique_ptr<Thread> thread_;  ///< Null until a schedd is late.
};

}  // namespace parley::pool
