#include "negotiator/cedar/ccb.hpp"

#include <fmt/core.h>

#include <random>

#include <boost/asio/this_coro.hpp>

#include "negotiator/cedar/listener.hpp"
#include "negotiator/cedar/net/resolve.hpp"
#include "negotiator/cedar/net/text.hpp"
#include "negotiator/cedar/security/security_details.hpp"
#include "negotiator/cedar/wire/channel.hpp"
#include "negotiator/cedar/wire/commands.hpp"
#include "negotiator/cedar/wire/handshake_ad.hpp"
#include "negotiator/process/is_writable.hpp"
#include "negotiator/process/printable.hpp"

namespace parley::cedar {
namespace {

/// The daemon has sent its greeting before the broker reports success, so only a stranger takes this long.
constexpr std::chrono::seconds kGreetingTime{5};

/// What the daemon needs in order to call back.
struct Callback {
  Listener& listener;
  std::string secret;
};

/// Returns once the broker says that the daemon has called.
Task<> request_callback(Client& client, std::string_view contact, const Callback& callback,
                        Deadline deadline) {
  const auto [place, id] = cut(contact, '#');
  Call call{.address = Address::parse(place),
            .command = command::kCcbRequest,
            .timeout = std::chrono::ceil<std::chrono::seconds>(deadline - Clock::now())};
  call.address.brokers.clear();  // A broker is always dialled, so an address cannot make brokers nest.
  Stream broker = co_await client.start_command(call);
  broker.set_deadline(deadline);
  broker.set_read_allowance(kHandshakeBytes);
  HandshakeAd{}
      .set_text("CCBID", printable_excerpt(id))
      .set_text("ClaimId", callback.secret)
      .set_text("MyAddress", callback.listener.address())
      .set_text("Name", "Parley")
      .put(broker.channel());
  co_await broker.exchange();
  const HandshakeAd reply = HandshakeAd::get(broker.channel());
  if (!reply.is("Result", "true")) broker.channel().fail(printable_excerpt(reply.text("ErrorString"), 300));
}

/// Gives nothing if the caller is not the daemon.
Task<std::optional<Stream>> take_callback(const Callback& callback, std::string peer, Deadline deadline) try {
  Socket accepted = co_await callback.listener.accept();
  Socket socket = co_await callback.listener.caller_socket(std::move(accepted), deadline);
  Stream stream{std::move(socket), std::move(peer)};
  stream.set_deadline(deadline);
  stream.set_read_allowance(kHandshakeBytes);
  co_await stream.exchange();
  if (stream.channel().get_int() != command::kCcbReverseConnect ||
      !same_secret(HandshakeAd::get(stream.channel()).text("ClaimId"), callback.secret)) {
    co_return std::nullopt;
  }
  co_await stream.end_of_message();
  co_return std::move(stream);
} catch (const Error&) {
  co_return std::nullopt;
}

Task<Stream> wait_for_callback(const Callback& callback, std::string peer, Deadline deadline) {
  for (;;) {
    try {
      co_await callback.listener.wait_for_caller(deadline);
    } catch (const Error&) {
      throw Error{"it did not call back at " + callback.listener.address()};
    }
    const Deadline greeting = std::min(deadline, Clock::now() + kGreetingTime);
    std::optional<Stream> stream = co_await take_callback(callback, peer, greeting);
    if (stream) co_return std::move(*stream);
  }
}

/// Behind a firewall, the shared port is the one way in. A tool must not make its folder, which would then
/// belong to the wrong user.
bool may_use_shared_port(const std::filesystem::path& folder, Role role) {
  if (std::error_code ignored; exists(folder, ignored)) return is_writable(folder);
  return role == Role::daemon && is_writable(folder.parent_path());
}

Task<NetworkSettings> network_for_callback(const Security& security, Deadline deadline) {
  NetworkSettings network = security.network;
  if (!may_use_shared_port(network.socket_folder, security.role)) network.uses_shared_port = false;
  if (!network.forwarding_host.empty()) {
    // The listener would hold up all other calls while it asked DNS.
    const std::vector<std::string> ips = co_await resolve(network.forwarding_host, deadline);
    network.forwarding_host = forwarding_ip(ips, network.own_ip());
  }
  co_return network;
}

}  // namespace

Task<Stream> connect_through_broker(Client& client, const Address& address, const Security& security,
                                    Deadline deadline) {
  const NetworkSettings network = co_await network_for_callback(security, deadline);
  const Executor executor = co_await boost::asio::this_coro::executor;
  std::vector<std::string> contacts = address.brokers;
  std::ranges::shuffle(contacts, std::minstd_rand{std::random_device{}()});
  std::string failures;
  auto left = std::ssize(contacts);
  for (const std::string& contact : contacts) {
    const Deadline share = share_of_time(deadline, left--);
    try {
      Listener listener{executor, network, {}};
      const Callback callback{listener, to_hex(random_bytes(20))};
      co_await request_callback(client, contact, callback, share);
      Stream stream = co_await wait_for_callback(callback, address.text(), share);
      stream.set_deadline(deadline);
      stream.set_read_allowance(Channel::kUnlimited);
      co_return stream;
    } catch (const std::runtime_error& error) {
      add_item(failures, error.what(), "; ");
    }
  }
  throw Error{fmt::format("{}: cannot connect through CCB: {}", address.text(), failures)};
}

}  // namespace parley::cedar
