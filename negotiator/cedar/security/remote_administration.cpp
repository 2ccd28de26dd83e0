#include "negotiator/cedar/security/remote_administration.hpp"

#include <fmt/format.h>

#include <ctime>

#include "negotiator/cedar/wire/crypto.hpp"

namespace parley::cedar {

const std::string& RemoteAdministration::capability(std::string_view own_address,
                                                    const std::set<std::int64_t>& commands,
                                                    Session::Time now) {
  if (now < renewal_) return newest_;
  // A command without payload never shows that its sender has the key, so the id must be unguessable too.
  newest_ = fmt::format(
      R"(admin_{}#{}#{}#[Encryption="YES";Integrity="YES";CryptoMethods="AES";ValidCommands="{}";]{})",
      own_address, std::time(nullptr), to_hex(random_bytes(16)), fmt::join(commands, ","),
      to_hex(random_bytes(32)));
  Session session = Session::from_text(newest_).value();
  session.commands = commands;
  session.identity.user = "collector-side@matchsession";
  sessions_.put(session.id, session, now + kLifetime);
  renewal_ = now + kRenewal;
  return newest_;
}

}  // namespace parley::cedar
