#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>

#include "negotiator/daemon/service/collector_feed.hpp"
#include "negotiator/daemon/service/commands.hpp"
#include "negotiator/daemon/service/edit_queue.hpp"
#include "negotiator/daemon/service/negotiator_ad.hpp"
#include "negotiator/daemon/service/service_settings.hpp"

namespace parley::daemon {

/// The negotiator as the pool sees it: it answers commands, and advertises itself and its accounts.
/// Use it only on the executor's thread.
class Service final : CommandBackend {
 public:
  /// Starts to listen and to advertise. Throws if it cannot listen.
  Service(const boost::asio::any_io_executor& executor, ServiceSettings settings,
          std::shared_ptr<OpenDatabase> database, const cedar::Inheritance& inheritance,
          std::function<void(ControlRequest)> on_request);

  [[nodiscard]] std::string address() const { return server_.address(); }

  void reconfigure(ServiceSettings settings, std::shared_ptr<OpenDatabase> database);
  void cycle_started();
  /// Both are null if the cycle failed.
  void cycle_ended(std::shared_ptr<const cycle::Report> report, std::shared_ptr<cycle::Answerer> answerer);
  /// Stops answering, finishes the edits and the questions, withdraws the ads, and then calls `done`. Call
  /// nothing after it.
  void stop(std::function<void()> done);

 private:
  AccountsView accounts_view() const override;
  std::vector<AccountAd> accounting_ads() const override;
  OutgoingAd own_ad() const override;
  OutgoingAd slots_of(std::string_view holder) const override;
  const config::Configuration& configuration() const override { return settings_.configuration; }
  cedar::Task<> edit(EditQueue::Change change) override;
  cedar::Task<> await_edits() const override { return edits_.settle(); }
  cedar::Task<QuestionDesk::Reply> ask(cycle::Question question, const cedar::Peer& peer) override {
    return questions_.ask(std::move(question), peer, settings_.questions_per_minute);
  }
  void request(ControlRequest request) override;

  void choose_feeds();
  void advertise_regularly();
  void advertise_soon();
  void refresh_own_ad();
  void refresh_accounting_ads();
  void feed_collectors();
  void write_address_file();
  void remove_address_file();

  ServiceSettings settings_;
  std::shared_ptr<OpenDatabase> database_;
  EditQueue edits_;
  QuestionDesk questions_;
  std::function<void(ControlRequest)> on_request_;
  std::int64_t started_;
  std::int64_t reconfigured_ = started_;
  bool stopped_ = false;

  std::shared_ptr<KeepAlive> keep_alive_;  ///< Null unless condor_master started the daemon.
  SelfMonitor monitor_;
  CycleHistory history_;
  std::int64_t updates_ = 0;  ///< Of the Negotiator ad.
  std::shared_ptr<const cycle::Report> latest_;
  std::shared_ptr<const OutgoingAd> advertised_ad_;
  std::shared_ptr<const AdsByName> advertised_accounts_ = std::make_shared<const AdsByName>();
  /// By the collector's address and the negotiator's name.
  std::map<std::pair<std::string, std::string>, std::shared_ptr<CollectorFeed>> feeds_;
  boost::asio::steady_timer update_timer_;
  boost::asio::steady_timer edit_timer_;
  bool edit_timer_is_set_ = false;
  std::filesystem::path address_file_;
  std::string advertised_address_;
  cedar::Server server_;
};

}  // namespace parley::daemon
