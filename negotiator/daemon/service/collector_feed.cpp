#include "negotiator/daemon/service/collector_feed.hpp"

#include <algorithm>
#include <boost/asio/as_tuple.hpp>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <cassert>
#include <vector>

#include "classad/print.hpp"
#include "negotiator/cedar/wire/channel.hpp"
#include "negotiator/cedar/wire/commands.hpp"
#include "negotiator/process/log.hpp"

namespace parley::daemon {
namespace {

namespace asio = boost::asio;
namespace command = cedar::command;

constexpr std::chrono::seconds kFirstPause{1};
constexpr std::chrono::seconds kMaxPause{16};
constexpr std::size_t kBatchBytes = 64 << 10;

OutgoingAd invalidation_query(std::string_view type, std::string_view name, std::string_view negotiator) {
  const auto quoted = [](std::string_view text) { return classad::to_string(classad::Value::string(text)); };
  std::string wanted = "TARGET.Name =?= " + quoted(name);
  OutgoingAd query;
  query.set("MyType", "Query");
  query.set("TargetType", type);
  query.set("Name", name);
  if (type == "Accounting") {
    query.set("NegotiatorName", negotiator);
    wanted = fmt::format("TARGET.NegotiatorName =?= {} && {}", quoted(negotiator), wanted);
  }
  classad::ExprPool expressions;
  query.set("Requirements", expressions.parse(wanted, classad::Syntax::new_strings));
  return query;
}

}  // namespace

CollectorFeed::CollectorFeed(const asio::any_io_executor& executor, cedar::Address collector,
                             std::string negotiator)
    : collector_{std::move(collector)}, negotiator_{std::move(negotiator)}, pause_{executor} {}

void CollectorFeed::send(std::shared_ptr<const OutgoingAd> own_ad,
                         std::shared_ptr<const AdsByName> accounts) {
  assert(client_ && !on_withdrawn_);
  own_ad_ = std::move(own_ad);
  accounts_ = std::move(accounts);
  wake();
}

void CollectorFeed::withdraw(std::function<void()> done) {
  on_withdrawn_ = std::move(done);
  // A collector that never got anything is not worth waiting for.
  if (!holds_own_ad_) return std::exchange(on_withdrawn_, [] {})();
  wake();
}

void CollectorFeed::wake() {
  pause_.cancel();
  if (std::exchange(working_, true)) return;
  asio::co_spawn(pause_.get_executor(), [self = shared_from_this()] { return self->work(); }, asio::detached);
}

cedar::Task<> CollectorFeed::work() {
  auto pause = kFirstPause;
  while (!on_withdrawn_ && (own_ad_ != sent_own_ad_ || accounts_ != sent_accounts_)) {
    const bool sent = co_await attempt();
    if (sent || on_withdrawn_) continue;
    pause_.expires_after(pause);
    co_await pause_.async_wait(asio::as_tuple(asio::use_awaitable));
    pause = std::min(2 * pause, kMaxPause);
  }
  if (on_withdrawn_) {
    if (holds_own_ad_) co_await attempt();
    on_withdrawn_();
  }
  working_ = false;
}

cedar::Task<bool> CollectorFeed::attempt() {
  try {
    // The collector acknowledges nothing, so a closed connection is the only sign that it has restarted.
    if (stream_ && stream_->is_stale()) stream_.reset();
    if (on_withdrawn_) {
      co_await retract();
    } else {
      co_await update();
    }
    if (stream_) co_await stream_->flush();
    if (!std::exchange(failure_, {}).empty())
      log::info("the collector at {} answers again", collector_.text());
    co_return true;
  } catch (const std::exception& error) {
    stream_.reset();
    sent_own_ad_.reset();
    if (std::exchange(failure_, error.what()) != error.what())
      log::warn("cannot update the collector at {}: {}", collector_.text(), error.what());
    co_return false;
  }
}

cedar::Task<> CollectorFeed::update() {
  const auto own_ad = own_ad_;
  const auto accounts = accounts_;
  const bool is_new = !stream_;
  if (is_new || own_ad != sent_own_ad_) co_await put(command::kUpdateNegotiator, *own_ad);
  holds_own_ad_ = true;
  sent_own_ad_ = own_ad;
  if (!is_new && accounts == sent_accounts_) co_return;
  for (const auto& entry : *accounts) {
    held_accounts_.insert(entry.first);
    co_await put(command::kUpdateAccounting, entry.second);
  }
  co_await withdraw_accounts_not_in(accounts);
  sent_accounts_ = accounts;
}

cedar::Task<> CollectorFeed::retract() {
  const OutgoingAd query = invalidation_query("Negotiator", negotiator_, negotiator_);
  co_await put(command::kWithdrawNegotiator, query);
  const auto none = std::make_shared<const AdsByName>();
  co_await withdraw_accounts_not_in(none);
}

cedar::Task<> CollectorFeed::withdraw_accounts_not_in(std::shared_ptr<const AdsByName> kept) {
  const auto is_gone = [&kept](const std::string& name) { return !kept->contains(name); };
  for (const std::string& name : held_accounts_) {
    if (!is_gone(name)) continue;
    const OutgoingAd query = invalidation_query("Accounting", name, negotiator_);
    co_await put(command::kWithdrawAccounting, query);
  }
  co_await stream_->flush();
  std::erase_if(held_accounts_, is_gone);
}

cedar::Task<> CollectorFeed::put(int command, const OutgoingAd& ad) {
  if (stream_) {
    stream_->put_int(command);
  } else {
    const auto client = client_;  // A reload may replace it during the call.
    const cedar::Call call{.address = collector_, .command = command};
    stream_.emplace(co_await client->start_command(call));
  }
  if (command == command::kUpdateNegotiator && !capability_.empty() && stream_->channel().is_encrypted()) {
    OutgoingAd with_secret = ad;
    with_secret.set("_condor_PrivRemoteAdminCapability", capability_);
    stream_->put_ad(with_secret.lines());
  } else {
    stream_->put_ad(ad.lines());
  }
  stream_->end_message();
  if (stream_->unsent_bytes() >= kBatchBytes) co_await stream_->flush();
}

}  // namespace parley::daemon
