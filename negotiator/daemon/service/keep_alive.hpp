#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>

#include "config/configuration.hpp"
#include "negotiator/cedar/client.hpp"

#include <boost/asio/steady_timer.hpp>

namespace parley::daemon {

struct KeepAliveTimes {
  /// How long condor_master is to wait for the next keep-alive before it kills the daemon.
  std::chrono::seconds timeout{};
  /// The schedds' time, and that of a reply from each collector. A cycle that takes longer counts as stuck.
  std::chrono::seconds longest_cycle{};

  /// Throws InputError.
  [[nodiscard]] static KeepAliveTimes read(const config::Configuration& configuration);
  /// Two keep-alives in a row may be lost.
  [[nodiscard]] std::chrono::seconds period() const;
};

/// Tells condor_master that the daemon makes progress. It runs on the main thread, so it falls silent if that
/// freezes, and it holds back while a cycle is stuck. Use it only on the executor's thread.
class KeepAlive : public std::enable_shared_from_this<KeepAlive> {
 public:
  KeepAlive(const boost::asio::any_io_executor& executor, cedar::Address master);

  /// The first call starts the keep-alives. A new timeout is sent at once.
  void configure(const KeepAliveTimes& times, std::shared_ptr<const cedar::Security> security);
  void cycle_started();
  void cycle_ended();
  void stop();

 private:
  using Clock = std::chrono::steady_clock;

  void wake();
  cedar::Task<> work();
  bool cycle_is_stuck();
  cedar::Task<bool> send();

  cedar::Address master_;
  KeepAliveTimes times_;
  std::shared_ptr<cedar::Client> client_;
  boost::asio::steady_timer pause_;
  std::optional<Clock::time_point> cycle_deadline_;
  bool holds_back_ = false;
  bool is_due_ = false;
  bool working_ = false;
  bool stopped_ = false;
  std::string failure_;
};

}  // namespace parley::daemon
