#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "negotiator/cedar/client.hpp"
#include "negotiator/daemon/service/outgoing_ad.hpp"

#include <boost/asio/steady_timer.hpp>

namespace parley::daemon {

using AdsByName = std::map<std::string, OutgoingAd>;

/// Keeps one collector's copy of one negotiator's ads up to date. Nobody waits for it: while the collector is
/// slow or unreachable, newer ads replace those not yet sent. Use it only on the executor's thread.
class CollectorFeed : public std::enable_shared_from_this<CollectorFeed> {
 public:
  CollectorFeed(const boost::asio::any_io_executor& executor, cedar::Address collector,
                std::string negotiator);

  /// New connections use this client. An open one is kept.
  void set_client(std::shared_ptr<cedar::Client> client) { client_ = std::move(client); }

  /// The secret of remote administration, or nothing. It goes with the negotiator's ad, if that is encrypted.
  void set_capability(std::string capability) { capability_ = std::move(capability); }

  /// Accounting ads that were sent before and are not among `accounts` are withdrawn.
  void send(std::shared_ptr<const OutgoingAd> own_ad, std::shared_ptr<const AdsByName> accounts);
  /// Makes one attempt to withdraw all that was sent, and then calls `done`. Send nothing after it.
  void withdraw(std::function<void()> done);

 private:
  void wake();
  cedar::Task<> work();
  cedar::Task<bool> attempt();
  cedar::Task<> update();
  cedar::Task<> retract();
  cedar::Task<> withdraw_accounts_not_in(std::shared_ptr<const AdsByName> kept);
  cedar::Task<> put(int command, const OutgoingAd& ad);

  cedar::Address collector_;
  std::string negotiator_;
  std::shared_ptr<cedar::Client> client_;
  std::string capability_;
  std::optional<cedar::Stream> stream_;
  boost::asio::steady_timer pause_;

  std::shared_ptr<const OutgoingAd> own_ad_;
  std::shared_ptr<const AdsByName> accounts_;
  // What was sent over the present connection.
  std::shared_ptr<const OutgoingAd> sent_own_ad_;
  std::shared_ptr<const AdsByName> sent_accounts_;
  // What the collector may hold.
  bool holds_own_ad_ = false;
  std::set<std::string> held_accounts_;

  bool working_ = false;
  std::function<void()> on_withdrawn_;  ///< Set once withdraw() has been called.
  std::string failure_;
};

}  // namespace parley::daemon
