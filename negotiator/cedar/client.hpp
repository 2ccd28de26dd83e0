#pragma once

#include <chrono>
#include <memory>
#include <string>

#include "negotiator/cedar/net/address.hpp"
#include "negotiator/cedar/security/security.hpp"
#include "negotiator/cedar/wire/stream.hpp"

namespace parley::cedar {

struct Call {
  Address address;
  int command = 0;
  std::chrono::seconds timeout{20};  ///< Bounds connecting and the handshake, then each wait.
  /// A session in the form of a claim id, which is tried first. It is a secret.
  std::string capability{};
  /// Whether to try first the session that was inherited for calls to condor_master.
  bool over_master_session = false;
};

/// Calls other daemons, and caches the sessions. Only one thread may use it at a time, but that thread may
/// have any number of calls under way.
class Client {
 public:
  explicit Client(std::shared_ptr<const Security> security);
  ~Client();

  /// Connects on the coroutine's executor, and secures the connection. The caller then puts the payload.
  Task<Stream> start_command(Call call);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace parley::cedar
