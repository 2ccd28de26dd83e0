#include "negotiator/daemon/service/service.hpp"

#include <boost/asio/post.hpp>
#include <cassert>
#include <ctime>

#include "negotiator/cedar/wire/version.hpp"
#include "negotiator/daemon/service/configured_attributes.hpp"
#include "negotiator/daemon/service/daemon_commands.hpp"
#include "negotiator/pool/client/collector_addresses.hpp"
#include "negotiator/process/log.hpp"
#include "negotiator/process/replace_file.hpp"

namespace parley::daemon {
namespace {

using boost::system::error_code;
using Clock = std::chrono::steady_clock;

/// Edits within this time are advertised together, so that a burst of them sends the ads only once.
constexpr std::chrono::milliseconds kAdvertiseDelay{200};

}  // namespace

Service::Service(const boost::asio::any_io_executor& executor, ServiceSettings settings,
                 std::shared_ptr<OpenDatabase> database, const cedar::Inheritance& inheritance,
                 std::function<void(ControlRequest)> on_request)
    : settings_{std::move(settings)},
      database_{std::move(database)},
      on_request_{std::move(on_request)},
      started_{std::time(nullptr)},
      monitor_{Clock::now(), measure_process()},
      update_timer_{executor},
      edit_timer_{executor},
      server_{executor, settings_.security, [](std::string_view line) { log::warn("{}", line); }} {
  serve_commands(server_, *this);
  serve_daemon_commands(server_, *this);
  server_.listen(settings_.configuration, inheritance);
  if (!inheritance.master_address.empty()) {
    keep_alive_ = std::make_shared<KeepAlive>(executor, cedar::Address::parse(inheritance.master_address));
    keep_alive_->configure(settings_.keep_alive, settings_.security);
  }
  choose_feeds();
  advertise_regularly();
}

void Service::reconfigure(ServiceSettings settings, std::shared_ptr<OpenDatabase> database) {
  assert(!stopped_);
  settings_ = std::move(settings);
  database_ = std::move(database);
  reconfigured_ = std::time(nullptr);
  server_.reconfigure(settings_.security);
  if (keep_alive_) keep_alive_->configure(settings_.keep_alive, settings_.security);
  choose_feeds();
  advertise_regularly();
}

void Service::cycle_started() {
  assert(!stopped_);
  monitor_.cycle_started(Clock::now());
  if (keep_alive_) keep_alive_->cycle_started();
}

void Service::cycle_ended(std::shared_ptr<const cycle::Report> report,
                          std::shared_ptr<cycle::Answerer> answerer) {
  assert(!stopped_);
  monitor_.cycle_ended(Clock::now());
  if (keep_alive_) keep_alive_->cycle_ended();
  if (!report) return;
  // The first cycle is always advertised, or the pool would see no statistics for the first
  // NEGOTIATOR_UPDATE_INTERVAL.
  const bool is_first = !latest_;
  latest_ = std::move(report);
  questions_.answer_from(settings_.questions_per_minute > 0 ? std::move(answerer) : nullptr);
  history_.add(*latest_, std::time(nullptr));
  if (is_first || settings_.update_after_cycle || server_.address() != advertised_address_) refresh_own_ad();
  refresh_accounting_ads();
  feed_collectors();
}

void Service::stop(std::function<void()> done) {
  assert(!stopped_);
  stopped_ = true;
  server_.stop();
  if (keep_alive_) keep_alive_->stop();
  remove_address_file();
  const auto waiting = std::make_shared<std::size_t>(feeds_.size() + 2);
  const auto one_done = [waiting, done = std::move(done)] {
    if (--*waiting == 0) done();
  };
  for (const auto& [key, feed] : feeds_) feed->withdraw(one_done);
  questions_.after_all(one_done);
  edits_.after_all([one_done, main = update_timer_.get_executor()] { boost::asio::post(main, one_done); });
}

AccountsView Service::accounts_view() const {
  const accounting::Store& store = database_->buffered.store();
  auto cycle = store.latest_cycle().value_or(accounting::StoredCycle{});
  AccountsView view{store.ledger(), std::move(cycle.groups), settings_.groups, settings_.priorities};
  if (latest_) {
    view.submitters = latest_->submitter_figures;
    view.concurrency_use = latest_->concurrency_use;
  }
  return view;
}

std::vector<AccountAd> Service::accounting_ads() const {
  return account_ads(accounts_view(), settings_.name);
}

OutgoingAd Service::own_ad() const {
  const std::string address = server_.address();
  OutgoingAd ad = negotiator_ad({.name = settings_.name,
                                 .machine = settings_.machine,
                                 .address = address,
                                 .started = started_,
                                 .reconfigured = reconfigured_,
                                 .now = std::time(nullptr),
                                 .updates = updates_});
  monitor_.add_to(ad, Clock::now(), measure_process(), settings_.monitor);
  ad.set("MonitorSelfSecuritySessions", server_.session_count());
  history_.add_to(ad, settings_.cycles_described);
  ad.add_missing(settings_.configured_attributes);
  return ad;
}

OutgoingAd Service::slots_of(std::string_view holder) const {
  return latest_ ? slot_report(latest_->claims, holder, settings_.groups) : OutgoingAd{};
}

cedar::Task<> Service::edit(EditQueue::Change change) {
  co_await edits_.store(database_, std::move(change));
  advertise_soon();
}

void Service::request(ControlRequest request) {
  // This is posted, because the request may stop or change the server whose handler is running now.
  boost::asio::post(update_timer_.get_executor(), [this, request] { on_request_(request); });
}

void Service::choose_feeds() {
  const auto client = std::make_shared<cedar::Client>(settings_.security);
  auto former = std::exchange(feeds_, {});
  for (const cedar::Address& collector : pool::collector_addresses(settings_.configuration)) {
    const std::pair key{collector.text(), settings_.name};
    feeds_.insert(former.extract(key));
    auto& feed = feeds_[key];
    if (!feed)
      feed = std::make_shared<CollectorFeed>(update_timer_.get_executor(), collector, settings_.name);
    feed->set_client(client);
  }
  for (const auto& [key, feed] : former) feed->withdraw([] {});
}

void Service::advertise_regularly() {
  refresh_own_ad();
  refresh_accounting_ads();
  feed_collectors();
  update_timer_.expires_after(settings_.update_interval);
  update_timer_.async_wait([this](const error_code& error) {
    if (!error && !stopped_) advertise_regularly();
  });
}

void Service::advertise_soon() {
  if (std::exchange(edit_timer_is_set_, true)) return;
  edit_timer_.expires_after(kAdvertiseDelay);
  edit_timer_.async_wait([this](const error_code& error) {
    if (error || stopped_) return;
    edit_timer_is_set_ = false;
    refresh_accounting_ads();
    feed_collectors();
  });
}

void Service::refresh_own_ad() {
  ++updates_;
  monitor_.sample(Clock::now(), measure_process(), settings_.monitor);
  advertised_ad_ = std::make_shared<const OutgoingAd>(own_ad());
  write_address_file();
  if (const auto knob = shutdown_knob(*advertised_ad_, std::time(nullptr))) {
    log::info("{} is true", *knob);
    request(ControlRequest::retire);
  }
}

void Service::refresh_accounting_ads() try {
  AdsByName ads;
  if (settings_.advertise_accounting) {
    for (AccountAd& account : accounting_ads()) {
      if (!account.dormant) ads.emplace(std::move(account.name), std::move(account.attributes));
    }
  }
  advertised_accounts_ = std::make_shared<const AdsByName>(std::move(ads));
} catch (const InputError& error) {
  log::error("cannot advertise the accounts: {}", error.what());
}

void Service::feed_collectors() {
  for (const auto& [key, feed] : feeds_) {
    feed->set_capability(server_.administration_capability());
    feed->send(advertised_ad_, advertised_accounts_);
  }
}

void Service::write_address_file() try {
  const std::string address = server_.address();
  if (std::exchange(advertised_address_, address) == address && address_file_ == settings_.address_file)
    return;
  if (address_file_ != settings_.address_file) remove_address_file();
  if (settings_.address_file.empty()) return;
  replace_file(settings_.address_file,
               fmt::format("{}\n{}\n{}\n", address, cedar::condor_version(), cedar::condor_platform()));
  address_file_ = settings_.address_file;
} catch (const std::system_error& error) {
  log::warn("NEGOTIATOR_ADDRESS_FILE: {}", error.what());
}

void Service::remove_address_file() {
  std::error_code already_gone;
  if (!address_file_.empty()) std::filesystem::remove(std::exchange(address_file_, {}), already_gone);
}

}  // namespace parley::daemon
