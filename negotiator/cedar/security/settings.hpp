#pragma once

#include <array>
#include <optional>
#include <string>

#include "negotiator/cedar/security/access.hpp"
#include "negotiator/cedar/security/security.hpp"
#include "negotiator/cedar/security/session.hpp"

namespace parley::cedar {

/// Only this folder sees inside it.
class Security {
 public:
  Role role = Role::daemon;
  Policy calling;
  std::array<Policy, kLevels.size()> serving;
  Access access;
  Keyring keyring;
  std::string uid_domain;
  std::string fs_folder;
  bool fs_root_is_condor = false;
  std::string private_network;
  bool uses_capabilities = true;
  bool calls_bare = false;  ///< Commands go out without a handshake.
  std::optional<Session> master_session;
  std::optional<Session> family_session;

  [[nodiscard]] const Policy& policy(Level level) const {
    return serving.at(static_cast<std::size_t>(level));
  }
  /// The levels that the lists, the token's scope and the level's policy all grant.
  [[nodiscard]] Levels rights(const Session& session, const Ip& ip, const Answer& names) const;
  /// Why rights() lacks the level; empty if it has it.
  [[nodiscard]] std::string obstacle(Level level, const Session& session, const Ip& ip,
                                     const Answer& names) const;
};

}  // namespace parley::cedar
