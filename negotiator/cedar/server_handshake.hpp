#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "negotiator/cedar/net/socket.hpp"
#include "negotiator/cedar/security/settings.hpp"
#include "negotiator/cedar/server.hpp"

namespace parley::cedar {

struct Admission {
  std::int64_t command = 0;
  Peer peer{};
};

/// The server's half of the handshake: who is calling, and whether it may.
class Gate {
 public:
  explicit Gate(std::shared_ptr<const Security> security) : security_{std::move(security)} {}

  void reconfigure(std::shared_ptr<const Security> security);
  void set_levels(std::int64_t command, std::vector<Level> levels) { levels_[command] = std::move(levels); }

  /// Leaves the stream at the command's payload. Nothing if the caller is told to come back with a new
  /// session. A refusal throws Error.
  Task<std::optional<Admission>> admit(Stream& stream, std::string own_address, Deadline deadline);

 private:
  static constexpr std::size_t kMaxRemembered = 4096;

  struct Visit;

  Task<> make_session(Visit& visit);
  Task<bool> resume(Visit& visit);
  std::optional<Session> find_session(Visit& visit);
  /// Sets the visit's rights, and its refusal if they do not admit the command.
  Task<> judge(Visit& visit);
  Task<Answer> names_for(Visit& visit);

  std::shared_ptr<const Security> security_;
  std::map<std::int64_t, std::vector<Level>> levels_;
  Cache<Session> sessions_{kMaxRemembered};
  Cache<Answer> names_{kMaxRemembered};
  /// Each running look-up holds a copy.
  std::shared_ptr<const bool> lookups_ = std::make_shared<const bool>();
};

}  // namespace parley::cedar
