#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>

#include "negotiator/cedar/net/network_settings.hpp"
#include "negotiator/cedar/security/access.hpp"
#include "negotiator/cedar/security/method_settings.hpp"
#include "negotiator/cedar/security/name_map.hpp"
#include "negotiator/cedar/security/security.hpp"
#include "negotiator/cedar/security/session.hpp"

namespace parley::cedar {

/// The definition of the class that security.hpp declares. Nothing outside cedar/ includes this file.
class Security : public std::enable_shared_from_this<Security> {
 public:
  Role role = Role::daemon;
  SecurityPolicy calling;                              ///< From SEC_CLIENT_*.
  std::array<SecurityPolicy, kLevels.size()> serving;  ///< From SEC_<level>_*.
  Access access;
  Access servers;  ///< ALLOW_CLIENT and DENY_CLIENT.
  Keyring keyring;
  std::string uid_domain;
  MethodSettings methods;
  NameMap name_map;
  bool allows_remote_administration = false;
  NetworkSettings network;
  bool uses_capabilities = true;
  bool skips_handshake = false;  ///< SEC_CLIENT_NEGOTIATION is NEVER.
  std::optional<Session> master_session;
  std::optional<Session> family_session;

  [[nodiscard]] const SecurityPolicy& policy(Level level) const {
    return serving.at(static_cast<std::size_t>(level));
  }
  /// Adds UID_DOMAIN to a name that has no domain.
  [[nodiscard]] std::string with_domain(std::string_view name) const;
  /// Advice for a client that has no token.
  [[nodiscard]] std::string how_to_get_a_token() const;
  /// The levels that the lists, the token's scope and the level's policy all grant.
  [[nodiscard]] Levels rights(const Session& session, const Ip& ip, const DnsResult& names) const;
  /// Says why rights() does not grant the level. It is empty if the level is granted.
  [[nodiscard]] std::string why_refused(Level level, const Session& session, const Ip& ip,
                                        const DnsResult& names) const;
};

}  // namespace parley::cedar
