#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "negotiator/cedar/security/method_settings.hpp"

struct ssl_st;
struct x509_store_ctx_st;

namespace parley::cedar {

/// The certificates and keys that can be read now.
[[nodiscard]] std::vector<KeyPair> readable_pairs(const TlsSettings& settings);

/// One side of TLS on memory buffers, on OpenSSL. Whatever fails throws Error.
class Tls {
 public:
  /// Reads the files anew, so that a renewed certificate counts at once. `host` is the server that a client
  /// means to reach.
  Tls(const TlsSettings& settings, Side side, std::string host);
  Tls(const Tls&) = delete;
  Tls& operator=(const Tls&) = delete;

  void add_input(std::string_view bytes);
  [[nodiscard]] std::string take_output();
  /// Returns true once the handshake is complete, and the peer's certificate, if any, is trusted. It may read
  /// the folder of CAs.
  bool advance();
  void write(std::string_view bytes);
  /// Whether a message has arrived. It is dropped.
  bool skip_message();

  [[nodiscard]] bool peer_is_host() const;
  /// As `/O=Site/CN=name`. For a proxy it is that of the certificate from which the proxy was made.
  [[nodiscard]] std::optional<std::string> peer_subject() const;

 private:
  static int verify(int is_trusted, x509_store_ctx_st* chain);

  std::string host_;
  std::string known_certificate_;  ///< What known_hosts has for the host, as DER.
  std::unique_ptr<ssl_st, void (*)(ssl_st*)> connection_;
};

}  // namespace parley::cedar
