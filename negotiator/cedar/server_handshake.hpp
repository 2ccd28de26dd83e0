#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "negotiator/cedar/net/socket.hpp"
#include "negotiator/cedar/security/remote_administration.hpp"
#include "negotiator/cedar/security/security_details.hpp"
#include "negotiator/cedar/server.hpp"

namespace parley::cedar {

struct AuthorizedCommand {
  std::int64_t command = 0;
  Peer peer{};
};

/// The server's half of the handshake. It authenticates the caller and authorizes its command.
class ServerHandshake {
 public:
  explicit ServerHandshake(std::shared_ptr<const Security> security) : security_{std::move(security)} {}

  void reconfigure(std::shared_ptr<const Security> security);
  /// A caller needs any one of `levels`, which must not be empty.
  void set_levels(std::int64_t command, std::vector<Level> levels);
  /// See Server::administration_capability().
  [[nodiscard]] std::string administration_capability(std::string_view own_address);

  /// Leaves the stream at the command's payload. Returns nothing if the caller named an unknown session, and
  /// so must call again. A refusal throws Error.
  Task<std::optional<AuthorizedCommand>> admit(Stream& stream, std::string own_address, Deadline deadline);

 private:
  static constexpr std::size_t kMaxRemembered = 4096;

  struct HandshakeState;

  Task<> make_session(HandshakeState& state);
  Task<bool> resume(HandshakeState& state);
  std::optional<Session> find_session(HandshakeState& state);
  /// Sets the peer's rights in the state, and a refusal if they do not allow the command.
  Task<> authorize(HandshakeState& state);
  Task<DnsResult> names_for(HandshakeState& state);

  std::shared_ptr<const Security> security_;
  std::map<std::int64_t, std::vector<Level>> levels_;
  ExpiringCache<Session> sessions_{kMaxRemembered};
  ExpiringCache<DnsResult> names_{kMaxRemembered};
  RemoteAdministration remote_administration_;
};

}  // namespace parley::cedar
