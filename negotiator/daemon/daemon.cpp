#include "negotiator/daemon/daemon.hpp"

#include <malloc.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>
#include <cassert>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <optional>
#include <utility>

#include "negotiator/daemon/cycles/fresh_warnings.hpp"
#include "negotiator/daemon/service/service.hpp"
#include "negotiator/daemon/storage/cycle_storage.hpp"
#include "negotiator/daemon/web/status_page.hpp"
#include "negotiator/process/log.hpp"
#include "negotiator/process/pid_file.hpp"

namespace parley::daemon {
namespace {

namespace asio = boost::asio;
using Clock = std::chrono::steady_clock;
using boost::system::error_code;

constexpr int kSignals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
/// How long stopping waits for a running cycle, and for the collectors.
constexpr std::chrono::seconds kStopGrace{3};
constexpr std::chrono::seconds kMasterCheckInterval{5};
/// The exit status after which condor_master does not start a daemon again.
constexpr int kNoRestart = 99;

void mask_signals(int how) {
  sigset_t set;
  sigemptyset(&set);
  for (const int number : kSignals) sigaddset(&set, number);
  pthread_sigmask(how, &set, nullptr);
}

/// Ads that are kept for many cycles would settle among each cycle's large blocks, and the heap would grow
/// by the gaps. So such blocks come from the kernel, and go back to it.
void keep_large_blocks_off_heap() {
  mallopt(M_MMAP_THRESHOLD, 2 << 20);
  mallopt(M_TRIM_THRESHOLD, 4 << 20);
}

struct CycleResult {
  std::shared_ptr<const cycle::Report> report{};
  std::shared_ptr<cycle::Answerer> answerer{};
  std::string summary{};
  std::string storage_problem{};
  std::string failure{};
  bool found_no_collector = false;
};

/// The main thread handles signals, timers and commands, and never waits for a cycle; only negotiate() runs
/// on the worker.
class Daemon {
 public:
  explicit Daemon(Process process) : process_{std::move(process)} {
    for (const int number : kSignals) signals_.add(number);
  }

  int run(Settings settings) {
    // The database comes first here, so that a second daemon is told of the first, and not of its port.
    storage_ = std::make_shared<CycleStorage>(settings.storage, databases_.open(settings.storage));
    apply_settings(std::move(settings));
    log::info("started: {}", settings_.negotiator->description());
    if (service_) log::info("listening at {}", service_->address());
    if (service_ && process_.inheritance.master_pid > 0) watch_master();
    if (!process_.options.pid_file.empty()) pid_file_.emplace(process_.options.pid_file);
    if (process_.options.run_for.count() > 0) stop_after(process_.options.run_for);
    await_signal();
    await_cycle();
    io_.run();
    // Closing the database tries once more to store the cycles that are held in memory.
    service_.reset();
    storage_.reset();
    log::info("stopped");
    return exit_status_;
  }

 private:
  void await_signal() {
    signals_.async_wait([this](const error_code& error, int number) {
      if (error || stopping_) return;
      if (number != SIGHUP) return stop(fmt::format("on SIG{}", sigabbrev_np(number)));
      reload_on_request();
      await_signal();
    });
  }

  /// Stops the daemon if condor_master was killed. Otherwise the next master would start a second negotiator.
  void watch_master() {
    master_timer_.expires_after(kMasterCheckInterval);
    master_timer_.async_wait([this](const error_code& error) {
      if (error || stopping_) return;
      if (kill(process_.inheritance.master_pid, 0) != 0 && errno == ESRCH)
        return stop("since condor_master is gone");
      watch_master();
    });
  }

  void stop_after(std::chrono::minutes time) {
    run_timer_.expires_after(time);
    run_timer_.async_wait([this](const error_code& error) {
      if (!error && !stopping_) stop("since the time of --runfor is over");
    });
  }

  void handle_request(ControlRequest request) {
    if (stopping_) return;
    switch (request) {
      case ControlRequest::cycle:
        return request_cycle();
      case ControlRequest::reload:
        return reload_on_request();
      case ControlRequest::stop:
        return stop("on request");
      case ControlRequest::retire:
        exit_status_ = kNoRestart;
        return stop("for good");
    }
  }

  void apply_settings(Settings settings) {
    // All that can fail in a reload comes before any change. The database is last, since it cannot be undone.
    auto server = page_.listen(settings.page);
    log::Opened new_log = open_log(settings);
    auto database = databases_.open(settings.storage);

    std::move(new_log).use();
    page_.reconfigure(settings.page, std::move(server));
    storage_ = std::make_shared<CycleStorage>(settings.storage, database);
    page_.health().expect_cycles(settings.negotiator->intervals());
    settings_ = std::move(settings);
    configuration_warnings_.log(settings_.warnings);
    if (service_) {
      service_->reconfigure(*settings_.service, database);
    } else if (settings_.service) {
      service_.emplace(io_.get_executor(), *settings_.service, database, process_.inheritance,
                       [this](ControlRequest request) { handle_request(request); });
    }
  }

  bool reload() {
    try {
      apply_settings(reloaded_settings(process_, settings_));
      reload_failure_.clear();
      page_.health().reloaded(true);
      return true;
    } catch (const std::exception& error) {
      page_.health().reloaded(false);
      if (std::exchange(reload_failure_, error.what()) != error.what()) {
        log::error("keeping the old settings: {}", error.what());
      }
      return false;
    }
  }

  void reload_on_request() {
    // Whoever asked for the reload will read the log, so warnings and errors are logged again.
    configuration_warnings_ = {};
    reload_failure_.clear();
    if (!reload()) return;
    log::info("reloaded: {}", settings_.negotiator->description());
    request_cycle();
  }

  void request_cycle() {
    schedule_.request_cycle();
    await_cycle();
  }

  void await_cycle() {
    const auto due = schedule_.next(settings_.negotiator->intervals());
    if (!due) return;
    cycle_timer_.expires_at(*due);
    cycle_timer_.async_wait([this](const error_code& error) {
      // Resetting the timer does not cancel a wait that has already expired, so check again.
      if (!error && !stopping_ && cycle_is_due()) start_cycle();
    });
  }

  bool cycle_is_due() const {
    const auto due = schedule_.next(settings_.negotiator->intervals());
    return due && *due <= Clock::now();
  }

  void start_cycle() {
    if (settings_.read_before_cycle) reload();
    schedule_.started(Clock::now());
    if (service_) service_->cycle_started();
    asio::post(worker_, [this, negotiator = settings_.negotiator, storage = storage_] {
      asio::post(io_, [this, result = negotiate(*negotiator, *storage)]() mutable {
        finish_cycle(std::move(result));
      });
    });
  }

  CycleResult negotiate(Negotiator& negotiator, CycleStorage& storage) {
    assert(worker_.get_executor().running_in_this_thread());
    try {
      const CycleReport report = storage.run_and_store(negotiator);
      auto answerer = negotiator.take_answerer();
      negotiator.publish(report);
      cycle_warnings_.log(report.warnings);
      return {.report = report.details,
              .answerer = std::move(answerer),
              .summary = report.summary,
              .storage_problem = report.storage_problem};
    } catch (const CollectorUnreachable& error) {
      return {.failure = error.what(), .found_no_collector = true};
    } catch (const std::exception& error) {
      return {.failure = error.what()};
    }
  }

  void finish_cycle(CycleResult result) {
    assert(io_.get_executor().running_in_this_thread());
    result.found_no_collector ? schedule_.found_no_collector(Clock::now()) : schedule_.finished(Clock::now());
    if (service_ && !stopping_) service_->cycle_ended(result.report, result.answerer);
    if (result.report) {
      page_.cycle_succeeded(result.report, std::move(result.answerer));
      report_storage_problem(result.storage_problem);
      log::info("cycle: {}", result.summary);
    } else {
      page_.cycle_failed(result.failure);
      log::error("{}", result.failure);
    }
    if (stopping_) return exit_if_idle();
    await_cycle();
  }

  void report_storage_problem(const std::string& problem) {
    page_.health().set_storage_problem(problem);
    if (std::exchange(storage_problem_, problem) != problem && !problem.empty()) log::error("{}", problem);
  }

  void stop(std::string_view why) {
    log::info("stopping {}", why);
    stopping_ = true;
    grace_timer_.expires_after(kStopGrace);
    grace_timer_.async_wait([this](const error_code& error) {
      if (error) return;
      // Exiting is safe at any moment, since the database and the matches file each change atomically.
      log::warn("stopped without waiting for {}", unfinished_work());
      pid_file_.reset();
      std::_Exit(exit_status_);
    });
    page_.stop([this] {
      asio::post(io_, [this] {
        page_closed_ = true;
        exit_if_idle();
      });
    });
    if (!service_) return;
    withdrawing_ = true;
    service_->stop([this] {
      withdrawing_ = false;
      exit_if_idle();
    });
  }

  std::string_view unfinished_work() const {
    if (schedule_.cycle_is_running()) return "the end of the cycle";
    return withdrawing_ ? "a collector, a question or a change to an account"
                        : "a request to the status page";
  }

  void exit_if_idle() {
    if (!schedule_.cycle_is_running() && !withdrawing_ && page_closed_) io_.stop();
  }

  Process process_;
  Settings settings_;
  StoreRegistry databases_;
  std::shared_ptr<CycleStorage> storage_;  ///< Shared, because a running cycle uses it past a reload.
  pool::Schedule schedule_;
  std::optional<PidFile> pid_file_;
  int exit_status_ = EXIT_SUCCESS;
  bool stopping_ = false;
  bool withdrawing_ = false;
  bool page_closed_ = false;
  std::string reload_failure_;
  std::string storage_problem_;
  FreshWarnings configuration_warnings_;
  FreshWarnings cycle_warnings_;  ///< Only the worker uses this.

  asio::io_context io_;
  asio::signal_set signals_{io_};
  asio::steady_timer cycle_timer_{io_};
  asio::steady_timer grace_timer_{io_};
  asio::steady_timer master_timer_{io_};
  asio::steady_timer run_timer_{io_};
  std::optional<Service> service_;
  web::StatusPage page_;
  asio::thread_pool worker_{1};  ///< Last, so that it is joined before the rest is destroyed.
};

}  // namespace

int run(const Options& options) {
  keep_large_blocks_off_heap();
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  // The worker inherits this mask, so that no signal interrupts its reading.
  mask_signals(SIG_BLOCK);
  Process process{options};
  Settings settings = first_settings(process);
  Daemon daemon{std::move(process)};
  // This is also needed because condor_master starts its daemons with signals blocked.
  mask_signals(SIG_UNBLOCK);
  const int status = daemon.run(std::move(settings));
  // A second SIGTERM must not kill the process once the handlers are gone.
  mask_signals(SIG_BLOCK);
  return status;
}

}  // namespace parley::daemon
