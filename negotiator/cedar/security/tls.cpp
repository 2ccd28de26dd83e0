#include "negotiator/cedar/security/tls.hpp"

#include <fmt/core.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

#include <algorithm>
#include <array>

#include "classad/byte_order_mark.hpp"
#include "negotiator/cedar/net/error.hpp"
#include "negotiator/cedar/net/network.hpp"
#include "negotiator/cedar/security/privileges.hpp"
#include "negotiator/cedar/security/secret_files.hpp"
#include "negotiator/cedar/wire/crypto.hpp"
#include "negotiator/process/printable.hpp"

namespace parley::cedar {
namespace {

using TlsContext = std::unique_ptr<SSL_CTX, void (*)(SSL_CTX*)>;

constexpr std::array kUnknownIssuer{
    X509_V_ERR_DEPTH_ZERO_SELF_SIGNED_CERT, X509_V_ERR_SELF_SIGNED_CERT_IN_CHAIN,
    X509_V_ERR_UNABLE_TO_GET_ISSUER_CERT_LOCALLY, X509_V_ERR_UNABLE_TO_VERIFY_LEAF_SIGNATURE,
    X509_V_ERR_UNABLE_TO_GET_ISSUER_CERT};

void check_tls(bool succeeded, std::string_view subject = "TLS") {
  if (succeeded) return;
  const char* reason = ERR_reason_error_string(ERR_peek_error());
  ERR_clear_error();
  throw Error{fmt::format("{}: {}", printable(subject), reason == nullptr ? "OpenSSL failed" : reason)};
}

void load_authorities(SSL_CTX* context, const TlsSettings& settings) {
  std::vector<std::string> files = settings.ca_files;
  std::erase_if(files, [](const std::string& file) { return bool{why_unreadable(file)}; });
  if (!files.empty()) check_tls(SSL_CTX_load_verify_file(context, files.back().c_str()) == 1, files.back());
  if (!settings.ca_folder.empty())
    check_tls(SSL_CTX_load_verify_dir(context, settings.ca_folder.c_str()) == 1, settings.ca_folder);
  if (settings.uses_default_cas) check_tls(SSL_CTX_set_default_verify_paths(context) == 1);
}

TlsContext make_tls_context(const TlsSettings& settings) {
  TlsContext owned{SSL_CTX_new(TLS_method()), SSL_CTX_free};
  SSL_CTX* context = owned.get();
  check_tls(context != nullptr && SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION) == 1);
  // Without this, OpenSSL would ask the terminal for the pass phrase of a key.
  SSL_CTX_set_default_passwd_cb(context, [](char*, int, int, void*) { return -1; });
  if (!settings.ciphers.empty())
    check_tls(SSL_CTX_set_cipher_list(context, settings.ciphers.c_str()) == 1, "AUTH_SSL_CIPHERLIST");
  if (settings.allows_proxies)
    check_tls(X509_VERIFY_PARAM_set_flags(SSL_CTX_get0_param(context), X509_V_FLAG_ALLOW_PROXY_CERTS) == 1);
  const RootAccess root;
  load_authorities(context, settings);
  for (const auto& [certificate, key] : readable_pairs(settings)) {
    check_tls(SSL_CTX_use_certificate_chain_file(context, certificate.c_str()) == 1, certificate);
    check_tls(SSL_CTX_use_PrivateKey_file(context, key.c_str(), SSL_FILETYPE_PEM) == 1, key);
  }
  return owned;
}

/// The lines are `host SSL base64`. The host's first line decides, and `!host` trusts nothing.
std::string certificate_known_for(const TlsSettings& settings, const std::string& host) {
  for (const auto& file : settings.known_hosts) {
    const std::string text = read_secret(file);
    for (const std::string_view line : ascii::items(classad::without_byte_order_mark(text), "\r\n")) {
      const auto words = ascii::items(line, " \t");
      if (words.size() < 3 || words[1] != "SSL") continue;
      if (ascii::iequals(words[0], host)) return from_base64(words[2]).value_or("");
      if (ascii::iequals(words[0], '!' + host)) return {};
    }
  }
  return {};
}

std::string der_of(const X509* certificate) {
  std::string bytes(std::max(i2d_X509(certificate, nullptr), 0), '\0');
  auto* end = reinterpret_cast<unsigned char*>(bytes.data());
  if (!bytes.empty()) i2d_X509(certificate, &end);
  return bytes;
}

}  // namespace

std::vector<KeyPair> readable_pairs(const TlsSettings& settings) {
  std::vector<KeyPair> pairs = settings.pairs;
  std::erase_if(pairs, [](const KeyPair& pair) {
    return why_unreadable(pair.certificate) || why_unreadable(pair.key);
  });
  return pairs;
}

Tls::Tls(const TlsSettings& settings, Side side, std::string host)
    : host_{std::move(host)},
      known_certificate_{certificate_known_for(settings, host_)},
      connection_{SSL_new(make_tls_context(settings).get()), SSL_free} {
  SSL* ssl = connection_.get();
  check_tls(ssl != nullptr);
  SSL_set_bio(ssl, BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
  check_tls(SSL_get_rbio(ssl) != nullptr && SSL_get_wbio(ssl) != nullptr && SSL_set_app_data(ssl, this) == 1);
  SSL_set_verify(ssl, SSL_VERIFY_PEER, verify);
  side == Side::client ? SSL_set_connect_state(ssl) : SSL_set_accept_state(ssl);
}

int Tls::verify(int is_trusted, X509_STORE_CTX* chain) {
  if (is_trusted == 1) return 1;
  const auto* ssl =
      static_cast<const SSL*>(X509_STORE_CTX_get_ex_data(chain, SSL_get_ex_data_X509_STORE_CTX_idx()));
  const std::string& known = static_cast<const Tls*>(SSL_get_app_data(ssl))->known_certificate_;
  // HTCondor records the last certificate of the chain. A person may record the host's own.
  const bool is_known = !known.empty() &&
                        std::ranges::count(kUnknownIssuer, X509_STORE_CTX_get_error(chain)) > 0 &&
                        (der_of(X509_STORE_CTX_get_current_cert(chain)) == known ||
                         der_of(X509_STORE_CTX_get0_cert(chain)) == known);
  if (is_known) X509_STORE_CTX_set_error(chain, X509_V_OK);
  return is_known ? 1 : 0;
}

void Tls::add_input(std::string_view bytes) {
  const auto size = static_cast<int>(bytes.size());
  check_tls(size == 0 || BIO_write(SSL_get_rbio(connection_.get()), bytes.data(), size) == size);
}

std::string Tls::take_output() {
  BIO* output = SSL_get_wbio(connection_.get());
  std::string bytes(BIO_ctrl_pending(output), '\0');
  check_tls(bytes.empty() || BIO_read(output, bytes.data(), static_cast<int>(bytes.size())) > 0);
  return bytes;
}

bool Tls::advance() {
  SSL* ssl = connection_.get();
  ERR_clear_error();
  const int status = SSL_do_handshake(ssl);
  if (const long fault = SSL_get_verify_result(ssl); fault != X509_V_OK)
    throw Error{fmt::format("its certificate is not trusted: {}", X509_verify_cert_error_string(fault))};
  check_tls(status == 1 || SSL_get_error(ssl, status) == SSL_ERROR_WANT_READ);
  return status == 1;
}

void Tls::write(std::string_view bytes) {
  check_tls(SSL_write(connection_.get(), bytes.data(), static_cast<int>(bytes.size())) > 0);
}

bool Tls::skip_message() {
  std::array<char, SSL3_RT_MAX_PLAIN_LENGTH> message{};
  const bool has_arrived = SSL_read(connection_.get(), message.data(), message.size()) > 0;
  ERR_clear_error();
  return has_arrived;
}

bool Tls::peer_is_host() const {
  X509* certificate = SSL_get0_peer_certificate(connection_.get());
  // OpenSSL would take a leading dot for a pattern.
  if (certificate == nullptr || host_.empty() || host_.starts_with('.')) return false;
  if (to_ip(host_) && X509_check_ip_asc(certificate, host_.c_str(), 0) == 1) return true;
  return X509_check_host(certificate, host_.data(), host_.size(), X509_CHECK_FLAG_ALWAYS_CHECK_SUBJECT,
                         nullptr) == 1;
}

std::optional<std::string> Tls::peer_subject() const {
  if (SSL_get0_peer_certificate(connection_.get()) == nullptr) return std::nullopt;
  const STACK_OF(X509)* chain = SSL_get0_verified_chain(connection_.get());
  for (int at = 0; at < sk_X509_num(chain); ++at) {
    X509* certificate = sk_X509_value(chain, at);
    if ((X509_get_extension_flags(certificate) & EXFLAG_PROXY) != 0) continue;
    const std::unique_ptr<char, void (*)(char*)> name{
        X509_NAME_oneline(X509_get_subject_name(certificate), nullptr, 0),
        [](char* text) { OPENSSL_free(text); }};
    check_tls(name != nullptr);
    return name.get();
  }
  return std::nullopt;
}

}  // namespace parley::cedar
