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
  std::chrono::seconds timeout{20};  ///< For connecting and the handshake, and then the stream's.
  /// A session handed over as text, to try first. It is a secret.
  std::string capability{};
};

/// Calls other daemons, and keeps the sessions. For one thread at a time, but any number of calls at once.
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
