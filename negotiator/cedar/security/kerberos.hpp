#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <system_error>

#include "negotiator/cedar/security/method_settings.hpp"

namespace parley::cedar {

/// One side of a mutual authentication, on MIT Kerberos. The calls may wait for a KDC or DNS, and throw
/// Error.
class Kerberos {
 public:
  struct KeytabState {
    std::string name;
    std::error_code error;  ///< Why no key can be read from it.
  };

  explicit Kerberos(KerberosSettings settings);
  ~Kerberos();

  /// This call waits for nobody.
  [[nodiscard]] KeytabState keytab_state();

  /// Makes a client's request to the service at that IP address. A daemon gets its ticket with the keytab,
  /// and a tool from its user's cache.
  void make_request(Role role, const std::string& server_ip);
  void check_reply(std::string_view reply);

  /// Checks a client's request, and makes the reply.
  void answer(std::string_view request, const std::string& client_ip);

  /// The request or reply that was made.
  [[nodiscard]] const std::string& message() const { return message_; }
  /// The principal that the other side has to be, or has shown itself to be.
  [[nodiscard]] const std::string& peer() const { return peer_; }

 private:
  struct Handles;

  KerberosSettings settings_;
  std::unique_ptr<Handles> handles_;
  std::string message_;
  std::string peer_;
};

}  // namespace parley::cedar
