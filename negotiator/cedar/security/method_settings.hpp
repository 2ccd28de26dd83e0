#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "negotiator/cedar/security/security.hpp"

namespace parley::cedar {

enum class Side : std::uint8_t { client, server };

struct FsSettings {
  std::string local_folder{};
  std::string remote_folder{};
  bool root_is_pool_user = true;
  bool binds_to_connection = true;
};

struct ClaimToBeSettings {
  std::string user{};  ///< Empty for the process's own.
  bool includes_domain = true;
};

struct KerberosSettings {
  std::string keytab{};     ///< Empty for the library's default.
  std::string principal{};  ///< Empty for the service at this host.
  std::string service{};
  std::optional<std::string> user{};
  /// By realm. Without a map, each realm is its own domain.
  std::optional<std::map<std::string, std::string>> domains{};
};

struct KeyPair {
  std::string certificate;
  std::string key;
};

/// For one side of a connection.
struct TlsSettings {
  std::vector<KeyPair> pairs{};
  std::vector<std::string> ca_files{};
  std::string ca_folder{};
  bool uses_default_cas = true;
  std::string ciphers{};  ///< Empty for OpenSSL's default.
  bool allows_proxies = false;
  std::vector<std::filesystem::path> known_hosts{};
};

struct SslSettings {
  TlsSettings client{};
  TlsSettings server{};
  bool checks_host = true;
  bool requires_client_certificate = false;
  bool requires_client_mapping = false;
};

/// The knobs of the authentication methods, other than those of IDTOKENS.
struct MethodSettings {
  FsSettings fs{};
  ClaimToBeSettings claimtobe{};
  std::filesystem::path password_file{};
  KerberosSettings kerberos{};
  SslSettings ssl{};
};

/// Throws InputError.
[[nodiscard]] MethodSettings read_method_settings(const config::Configuration& configuration, Role role);

}  // namespace parley::cedar
