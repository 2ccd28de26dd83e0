#include "negotiator/daemon/daemon.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <optional>
#include <utility>

#include "negotiator/daemon/cycles/fresh_warnings.hpp"
#include "negotiator/daemon/service/service.hpp"
#include "negotiator/daemon/web/status_page.hpp"
#include "negotiator/process/log.hpp"

namespace parley::daemon {
namespace {

namespace asio = boost::asio;
using Clock = std::chrono::steady_clock;
using boost::system::error_code;

constexpr int kSignals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
/// How long stopping waits for a running cycle, and for the collectors.
constexpr std::chrono::seconds kGrace{3};
constexpr std::chrono::seconds kMasterCheck{5};

void mask_signals(int how) {
  sigset_t set;
  sigemptyset(&set);
  for (const int number : kSignals) sigaddset(&set, number);
  pthread_sigmask(how, &set, nullptr);
}

struct Outcome {
  std::shared_ptr<const cycle::Report> report{};
  std::string summary{};
  std::string trouble{};
  std::string failure{};
  bool missed = false;
};

/// The main thread handles signals, timers and commands, and never waits for a cycle; only negotiate() runs
/// on the worker.
class Daemon {
 public:
  explicit Daemon(Process process) : process_{std::move(process)} {
    for (const int number : kSignals) signals_.add(number);
  }

  void run(Settings settings) {
    adopt(std::move(settings));
    log::info("started: {}", settings_.negotiator->description());
    if (service_) log::info("listening at {}", service_->address());
    if (service_ && process_.inheritance.master_pid > 0) watch_master();
    await_signal();
    await_cycle();
    io_.run();
    settings_.negotiator.reset();  // Its books store what they still hold.
    log::info("stopped");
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

  /// Left behind by a master that was killed, we would negotiate beside the next master's negotiator.
  void watch_master() {
    master_timer_.expires_after(kMasterCheck);
    master_timer_.async_wait([this](const error_code& error) {
      if (error || stopping_) return;
      if (kill(process_.inheritance.master_pid, 0) != 0 && errno == ESRCH)
        return stop("since condor_master is gone");
      watch_master();
    });
  }

  void obey(Request request) {
    if (stopping_) return;
    switch (request) {
      case Request::cycle:
        return request_cycle();
      case Request::reload:
        return reload_on_request();
      case Request::stop:
        return stop("on request");
    }
  }

  void adopt(Settings settings) {
    page_.reconfigure(settings.page);
    page_.health().expect_cycles(settings.negotiator->pace());
    settings_ = std::move(settings);
    configuration_warnings_.log(settings_.warnings);
    if (service_) {
      service_->reconfigure(*settings_.service);
    } else if (settings_.service) {
      service_.emplace(io_.get_executor(), *settings_.service, process_.inheritance,
                       [this](Request request) { obey(request); });
    }
  }

  bool reload() {
    try {
      adopt(reloaded_settings(process_));
      reload_failure_.clear();
      return true;
    } catch (const std::exception& error) {
      if (std::exchange(reload_failure_, error.what()) != error.what()) {
        log::error("keeping the old settings: {}", error.what());
      }
      return false;
    }
  }

  void reload_on_request() {
    // Whoever asked is reading the log now, so say everything again.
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
    const auto due = schedule_.next(settings_.negotiator->pace());
    if (!due) return;
    cycle_timer_.expires_at(*due);
    cycle_timer_.async_wait([this](const error_code& error) {
      // A wait that had already ended cannot be cancelled, so two can arrive together.
      if (!error && !stopping_ && cycle_is_due()) start_cycle();
    });
  }

  bool cycle_is_running() const { return !schedule_.next({}); }

  bool cycle_is_due() const {
    const auto due = schedule_.next(settings_.negotiator->pace());
    return due && *due <= Clock::now();
  }

  void start_cycle() {
    if (settings_.read_before_cycle) reload();
    schedule_.started(Clock::now());
    asio::post(worker_, [this, negotiator = settings_.negotiator] {
      asio::post(io_, [this, outcome = negotiate(*negotiator)] { finish_cycle(outcome); });
    });
  }

  Outcome negotiate(Negotiator& negotiator) {
    try {
      const CycleReport report = negotiator.run_cycle();
      cycle_warnings_.log(report.warnings);
      return {.report = report.details, .summary = report.summary, .trouble = report.trouble};
    } catch (const CollectorUnreachable& error) {
      return {.failure = error.what(), .missed = true};
    } catch (const std::exception& error) {
      return {.failure = error.what()};
    }
  }

  void finish_cycle(const Outcome& outcome) {
    outcome.missed ? schedule_.missed(Clock::now()) : schedule_.finished(Clock::now());
    if (outcome.report) {
      page_.cycle_succeeded(outcome.report);
      note_trouble(outcome.trouble);
      log::info("cycle: {}", outcome.summary);
    } else {
      page_.cycle_failed(outcome.failure);
      log::error("{}", outcome.failure);
    }
    if (stopping_) return leave_if_idle();
    if (service_ && outcome.report) service_->cycle_finished(outcome.report);
    await_cycle();
  }

  void note_trouble(const std::string& trouble) {
    trouble.empty() ? page_.health().clear("accounts") : page_.health().raise("accounts", trouble);
    if (std::exchange(trouble_, trouble) != trouble && !trouble.empty()) log::error("{}", trouble);
  }

  void stop(std::string_view why) {
    log::info("stopping {}", why);
    stopping_ = true;
    grace_timer_.expires_after(kGrace);
    grace_timer_.async_wait([this](const error_code& error) {
      if (error) return;
      // Safe at any moment: the database and the matches file each change all at once or not at all.
      log::warn("stopped without waiting for {}", cycle_is_running() ? "the end of the cycle"
                                                  : withdrawing_     ? "a collector"
                                                                     : "a request to the status page");
      std::_Exit(EXIT_SUCCESS);
    });
    page_.stop([this] {
      asio::post(io_, [this] {
        page_closed_ = true;
        leave_if_idle();
      });
    });
    if (!service_) return;
    withdrawing_ = true;
    service_->stop([this] {
      withdrawing_ = false;
      leave_if_idle();
    });
  }

  void leave_if_idle() {
    if (!cycle_is_running() && !withdrawing_ && page_closed_) io_.stop();
  }

  Process process_;
  Settings settings_;
  Schedule schedule_;
  bool stopping_ = false;
  bool withdrawing_ = false;
  bool page_closed_ = false;
  std::string reload_failure_;
  std::string trouble_;
  FreshWarnings configuration_warnings_;
  FreshWarnings cycle_warnings_;  ///< The worker's.

  asio::io_context io_;
  asio::signal_set signals_{io_};
  asio::steady_timer cycle_timer_{io_};
  asio::steady_timer grace_timer_{io_};
  asio::steady_timer master_timer_{io_};
  std::optional<Service> service_;
  web::StatusPage page_;
  asio::thread_pool worker_{1};  ///< Last, so that it is joined before anything that it uses goes.
};

}  // namespace

void run(const Options& options) {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  // The worker inherits this mask, so that no signal interrupts its reading.
  mask_signals(SIG_BLOCK);
  Process process{options};
  Settings settings = first_settings(process);
  Daemon daemon{std::move(process)};
  // Also undoes condor_master, which starts its daemons with signals blocked.
  mask_signals(SIG_UNBLOCK);
  daemon.run(std::move(settings));
  // A second SIGTERM must not kill the process once the handlers are gone.
  mask_signals(SIG_BLOCK);
}

}  // namespace parley::daemon
