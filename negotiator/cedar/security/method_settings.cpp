#include "negotiator/cedar/security/method_settings.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "classad/byte_order_mark.hpp"
#include "config/release.hpp"
#include "negotiator/cedar/security/secret_files.hpp"

namespace parley::cedar {
namespace {

// Some defaults changed between releases. Parley takes those of the pool's other daemons, for which the ALLOW
// lists were written.

bool maps_root_by_default(const config::Release& installed) {
  const auto [major, minor, patch] = installed;
  if (major == 24) return (minor == 0 || minor == 12) && patch >= 21;
  if (major == 25 && minor == 0) return patch >= 11;
  return installed >= config::Release{25, 11, 0};
}

bool claims_domain_by_default(const config::Release& installed) {
  return installed >= config::Release{24, 7, 0};
}

/// The lines of KERBEROS_MAP_FILE are `REALM = domain`.
std::optional<std::map<std::string, std::string>> read_realms(const config::Configuration& configuration) {
  const auto file = configuration.text("KERBEROS_MAP_FILE");
  if (!file || why_unreadable(*file)) return std::nullopt;
  const std::string text = read_secret(*file);
  std::map<std::string, std::string> domains;
  for (const std::string_view line : ascii::items(classad::without_byte_order_mark(text), "\r\n")) {
    const auto words = ascii::items(line, "= \t");
    if (words.size() >= 2 && !words[0].starts_with('#')) domains[std::string{words[0]}] = words[1];
  }
  return domains;
}

/// Only commas divide such a list, since a path may hold blanks.
std::vector<std::string> paths_in(const config::Configuration& configuration, const std::string& knob) {
  const std::string list = configuration.text(knob).value_or("");
  std::vector<std::string> paths;
  for (const std::string_view path : ascii::items(list, ",")) paths.emplace_back(ascii::trim(path));
  return paths;
}

TlsSettings read_tls(const config::Configuration& configuration, std::string_view side) {
  const auto knob = [&](std::string_view name) { return fmt::format("AUTH_SSL_{}_{}", side, name); };
  TlsSettings tls{.ca_files = paths_in(configuration, knob("CAFILE")),
                  .ca_folder = configuration.text(knob("CADIR")).value_or(""),
                  .uses_default_cas = configuration.boolean(knob("USE_DEFAULT_CAS")),
                  .ciphers = configuration.text("AUTH_SSL_CIPHERLIST").value_or("")};
  const std::vector<std::string> certificates = paths_in(configuration, knob("CERTFILE"));
  const std::vector<std::string> keys = paths_in(configuration, knob("KEYFILE"));
  for (std::size_t at = 0; at < std::min(certificates.size(), keys.size()); ++at)
    tls.pairs.push_back({certificates[at], keys[at]});
  return tls;
}

std::vector<std::filesystem::path> known_hosts_files(const config::Configuration& configuration, Role role) {
  if (const auto file = configuration.text("SEC_KNOWN_HOSTS")) return {*file};
  std::vector<std::filesystem::path> files;
  if (const char* home = std::getenv("HOME"); role == Role::tool && home != nullptr)
    files.push_back(std::filesystem::path{home} / ".condor/known_hosts");
  files.emplace_back(configuration.text("SEC_SYSTEM_KNOWN_HOSTS").value_or(""));
  return files;
}

SslSettings read_ssl(const config::Configuration& configuration, Role role) {
  SslSettings ssl{.client = read_tls(configuration, "CLIENT"),
                  .server = read_tls(configuration, "SERVER"),
                  .checks_host = !configuration.boolean("SSL_SKIP_HOST_CHECK"),
                  .requires_client_certificate = configuration.boolean("AUTH_SSL_REQUIRE_CLIENT_CERTIFICATE"),
                  .requires_client_mapping = configuration.boolean("AUTH_SSL_REQUIRE_CLIENT_MAPPING")};
  ssl.server.allows_proxies = configuration.boolean("AUTH_SSL_ALLOW_CLIENT_PROXY");
  ssl.client.known_hosts = known_hosts_files(configuration, role);
  const char* proxy = std::getenv("X509_USER_PROXY");
  if (configuration.boolean("AUTH_SSL_USE_CLIENT_PROXY_ENV_VAR") && proxy != nullptr)
    ssl.client.pairs = {KeyPair{proxy, proxy}};
  return ssl;
}

}  // namespace

MethodSettings read_method_settings(const config::Configuration& configuration, Role role) {
  const config::Release installed = config::release_in(configuration.text("CONDOR_VERSION").value_or(""));
  return {.fs = {.local_folder = configuration.text("FS_LOCAL_DIR").value_or("/tmp"),
                 .remote_folder = configuration.text("FS_REMOTE_DIR").value_or("/tmp"),
                 .root_is_pool_user = configuration.optional_boolean("FS_ROOT_TO_CONDOR")
                                          .value_or(maps_root_by_default(installed)),
                 .binds_to_connection = configuration.boolean("SEC_FS_ENFORCE_CHANNEL_BINDING")},
          .claimtobe = {.user = configuration.text("SEC_CLAIMTOBE_USER").value_or(""),
                        .includes_domain = configuration.optional_boolean("SEC_CLAIMTOBE_INCLUDE_DOMAIN")
                                               .value_or(claims_domain_by_default(installed))},
          .password_file = configuration.text("SEC_PASSWORD_FILE").value_or(""),
          .kerberos = {.keytab = configuration.text("KERBEROS_SERVER_KEYTAB").value_or(""),
                       .principal = configuration.text("KERBEROS_SERVER_PRINCIPAL").value_or(""),
                       .service = configuration.text("KERBEROS_SERVER_SERVICE").value_or("host"),
                       .user = configuration.text("KERBEROS_SERVER_USER"),
                       .domains = read_realms(configuration)},
          .ssl = read_ssl(configuration, role)};
}

}  // namespace parley::cedar
