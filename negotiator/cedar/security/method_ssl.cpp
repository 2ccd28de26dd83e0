// SSL: a TLS handshake, whose bytes the sides take turns to send. Only the certificates' names are kept of
// it.
#include <fmt/core.h>

#include <algorithm>

#include "negotiator/cedar/net/blocking_calls.hpp"
#include "negotiator/cedar/security/authenticator.hpp"
#include "negotiator/cedar/security/secret_files.hpp"
#include "negotiator/cedar/security/tls.hpp"
#include "negotiator/process/printable.hpp"

namespace parley::cedar {
namespace {

/// What the sender of a frame says about itself.
enum class FrameState : std::uint8_t { reading = 2, giving_up = 3, done = 4 };

constexpr int kMaxFrames = 16;
/// The server sends a key of this size, which is not used with AES.
constexpr std::size_t kUnusedKeyBytes = 256;

// Callers cannot take up the places that our own calls need.
constinit BlockingCalls tls_client_calls{"OpenSSL"};
constinit BlockingCalls tls_server_calls{"OpenSSL"};

/// What the two sides do alike.
class TlsFrames {
 public:
  TlsFrames(const Attempt& attempt, Side side) : attempt_{attempt}, side_{side} {}

  /// Valid once shake_hands() has succeeded.
  [[nodiscard]] Tls& tls() const { return **tls_; }

  /// Returns why it failed, or nothing.
  Task<std::string> shake_hands(const std::string& host) {
    std::string failure = co_await start(host);
    FrameState own = FrameState::reading;
    FrameState theirs = FrameState::reading;
    for (int frame = 0; failure.empty() && (own != FrameState::done || theirs != FrameState::done); ++frame) {
      if (frame == kMaxFrames) attempt_.stream.channel().fail("its TLS handshake does not end");
      if ((frame % 2 == 0) != (side_ == Side::client)) {
        theirs = co_await receive();
        if (theirs == FrameState::giving_up) failure = "it gives up on TLS; it may not trust our certificate";
        continue;
      }
      if (own != FrameState::done) {
        const auto is_done = std::make_shared<bool>();
        const BlockingCalls::Work advance = [tls = tls_, is_done] { *is_done = (*tls)->advance(); };
        failure = co_await calls().run(advance, attempt_.deadline);
        if (failure.empty() && *is_done) own = FrameState::done;
      }
      failure.empty() ? send(own) : give_up();
    }
    co_return failure;
  }

  void send(FrameState state) const { put_frame(state, tls().take_output()); }
  void give_up() const { put_frame(FrameState::giving_up, ""); }

  Task<FrameState> receive() const {
    Channel& channel = attempt_.stream.channel();
    co_await attempt_.stream.exchange();
    const std::int64_t state = channel.get_int();
    tls().add_input(channel.get_blob());
    if (state == static_cast<int>(FrameState::done)) co_return FrameState::done;
    co_return state < 0 || state == static_cast<int>(FrameState::giving_up) ? FrameState::giving_up
                                                                            : FrameState::reading;
  }

 private:
  [[nodiscard]] BlockingCalls& calls() const {
    return side_ == Side::client ? tls_client_calls : tls_server_calls;
  }

  /// Each side says whether it could load its files, the server first.
  Task<std::string> start(const std::string& host) {
    Channel& channel = attempt_.stream.channel();
    const SslSettings& ssl = attempt_.security.methods.ssl;
    const BlockingCalls::Work load = [tls = tls_, settings = side_ == Side::client ? ssl.client : ssl.server,
                                      side = side_, host] { tls->emplace(settings, side, host); };
    std::string failure = co_await calls().run(load, attempt_.deadline);
    if (side_ == Side::server) channel.put_int(status_of(failure));
    co_await attempt_.stream.exchange();
    const bool peer_is_ready = channel.get_int() == 0;
    if (side_ == Side::client) channel.put_int(status_of(failure));
    channel.end_message();
    if (failure.empty() && !peer_is_ready) failure = "it cannot load its certificates";
    co_return failure;
  }

  void put_frame(FrameState state, std::string_view bytes) const {
    Channel& channel = attempt_.stream.channel();
    channel.put_int(static_cast<int>(state));
    channel.put_blob(bytes);
    channel.end_message();
  }

  const Attempt& attempt_;
  Side side_;
  std::shared_ptr<std::optional<Tls>> tls_ = std::make_shared<std::optional<Tls>>();
};

MethodResult user_of_certificate(const std::optional<std::string>& subject) {
  if (!subject) return {.name = "unauthenticated"};
  return {.user = "ssl@unmapped", .name = *subject};
}

std::string objection_to_client(const Security& security, const std::optional<std::string>& subject) {
  const SslSettings& ssl = security.methods.ssl;
  if (!subject) return ssl.requires_client_certificate ? "the caller has no certificate" : "";
  if (!ssl.requires_client_mapping || security.name_map.look_up(Method::ssl, *subject)) return {};
  return fmt::format("CERTIFICATE_MAPFILE has no line for '{}'", printable_excerpt(*subject));
}

class SslMethod final : public Authenticator {
 public:
  [[nodiscard]] std::optional<Lack> lack(const Security& security, Side side) const override {
    const SslSettings& ssl = security.methods.ssl;
    const TlsSettings& own = side == Side::client ? ssl.client : ssl.server;
    if ((side == Side::client && !ssl.requires_client_certificate) || !readable_pairs(own).empty())
      return std::nullopt;
    const auto may_be_there = [](const std::string& file) {
      return !why_unreadable(file) || is_forbidden(file);
    };
    const std::string knobs = side == Side::client ? "AUTH_SSL_CLIENT" : "AUTH_SSL_SERVER";
    return Lack{knobs + "_CERTFILE",
                fmt::format("no certificate of {0}_CERTFILE can be read with its key of {0}_KEYFILE", knobs),
                "set them to this host's certificate and key",
                std::ranges::none_of(own.pairs, [&](const KeyPair& pair) {
                  return may_be_there(pair.certificate) && may_be_there(pair.key);
                })};
  }

  Task<MethodResult> as_client(const Attempt& attempt) const override {
    const std::string& host = attempt.server.alias.empty() ? attempt.server.host : attempt.server.alias;
    TlsFrames frames{attempt, Side::client};
    const std::string failure = co_await frames.shake_hands(host);
    if (!failure.empty()) co_return MethodResult{failure};
    const FrameState verdict = co_await frames.receive();
    if (verdict == FrameState::giving_up) co_return MethodResult{"it refuses our certificate, or wants one"};
    const std::optional<std::string> subject = frames.tls().peer_subject();
    MethodResult result = user_of_certificate(subject);
    if (!subject || !frames.tls().skip_message()) {
      result.failure = "it does not complete TLS with a certificate";
    } else if (attempt.security.methods.ssl.checks_host && !frames.tls().peer_is_host()) {
      result.failure = fmt::format("its certificate, '{}', is not for the host {}",
                                   printable_excerpt(*subject), printable_excerpt(host));
    }
    result.failure.empty() ? frames.send(FrameState::done) : frames.give_up();
    co_return result;
  }

  Task<MethodResult> as_server(const Attempt& attempt) const override {
    const std::string no_host;
    TlsFrames frames{attempt, Side::server};
    std::string failure = co_await frames.shake_hands(no_host);
    if (!failure.empty()) co_return MethodResult{failure};
    const std::optional<std::string> subject = frames.tls().peer_subject();
    failure = objection_to_client(attempt.security, subject);
    if (!failure.empty()) {
      frames.give_up();
      co_return MethodResult{failure};
    }
    frames.tls().write(random_bytes(kUnusedKeyBytes));
    frames.send(FrameState::done);
    const FrameState verdict = co_await frames.receive();
    if (verdict != FrameState::done)
      co_return MethodResult{"the caller refuses our certificate; it may be for another host name"};
    co_return user_of_certificate(subject);
  }
};

}  // namespace

const Authenticator& ssl_method() {
  static const SslMethod method;
  return method;
}

}  // namespace parley::cedar
