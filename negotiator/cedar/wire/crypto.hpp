#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

struct evp_cipher_ctx_st;
struct evp_pkey_st;

// OpenSSL's primitives, on strings of bytes. Should OpenSSL fail, they throw Error.
namespace parley::cedar {

[[nodiscard]] std::string random_bytes(std::size_t count);
[[nodiscard]] std::string sha256(std::string_view data);
[[nodiscard]] std::string hmac_sha1(std::string_view key, std::string_view data);
[[nodiscard]] std::string hmac_sha256(std::string_view key, std::string_view data);
/// 32 bytes of HKDF-SHA256.
[[nodiscard]] std::string hkdf(std::string_view material, std::string_view salt, std::string_view info);
[[nodiscard]] std::string session_key(std::string_view shared_secret);
/// Compares in constant time.
[[nodiscard]] bool same_secret(std::string_view a, std::string_view b);

[[nodiscard]] std::string to_hex(std::string_view bytes);
[[nodiscard]] std::string from_hex(std::string_view text);
[[nodiscard]] std::string to_base64(std::string_view bytes);
[[nodiscard]] std::string to_base64_url(std::string_view bytes);
/// Reads either alphabet, padded or not.
[[nodiscard]] std::optional<std::string> from_base64(std::string_view text);

/// One side of ECDH on P-256.
class KeyExchange {
 public:
  KeyExchange();
  /// In base64.
  [[nodiscard]] std::string public_key() const;
  /// Gives the session key, or nothing if the peer's public key is not a point on the curve.
  [[nodiscard]] std::optional<std::string> agree(std::string_view peer_public_key) const;

 private:
  std::unique_ptr<evp_pkey_st, void (*)(evp_pkey_st*)> key_;
};

/// AES-256-GCM for the packets of one direction. The nonce advances with each packet.
class Cipher {
 public:
  static constexpr std::size_t kIvBytes = 16;
  static constexpr std::size_t kTagBytes = 16;

  Cipher(std::string_view key, std::string_view iv);
  /// Appends the ciphertext and its tag.
  void seal(std::string_view plain, std::string_view associated, std::string& out);
  /// Appends the plain text. If the tag is wrong, it appends nothing and returns false.
  [[nodiscard]] bool open(std::string_view sealed, std::string_view associated, std::string& out);

 private:
  void run(bool sealing, std::string_view input, std::string_view associated, std::string& out);

  std::unique_ptr<evp_cipher_ctx_st, void (*)(evp_cipher_ctx_st*)> context_;
  std::string nonce_;
};

}  // namespace parley::cedar
