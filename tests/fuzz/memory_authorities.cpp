#include "tests/fuzz/memory_authorities.hpp"

#include <krb5.h>
#include <munge.h>
#include <openssl/ec.h>
#include <openssl/pem.h>

#include <cstdarg>
#include <cstring>
#include <memory>

#include "tests/fuzz/target.hpp"

namespace parley::fuzz {

std::string key_and_certificate() {
  const std::unique_ptr<EVP_PKEY, void (*)(EVP_PKEY*)> key{EVP_EC_gen("P-256"), EVP_PKEY_free};
  const std::unique_ptr<X509, void (*)(X509*)> certificate{X509_new(), X509_free};
  const std::unique_ptr<BIO, int (*)(BIO*)> text{BIO_new(BIO_s_mem()), BIO_free};
  X509_gmtime_adj(X509_getm_notBefore(certificate.get()), 0);
  X509_gmtime_adj(X509_getm_notAfter(certificate.get()), 86400);
  require(X509_set_pubkey(certificate.get(), key.get()) == 1 &&
              X509_sign(certificate.get(), key.get(), EVP_sha256()) > 0 &&
              PEM_write_bio_PrivateKey(text.get(), key.get(), nullptr, nullptr, 0, nullptr, nullptr) == 1 &&
              PEM_write_bio_X509(text.get(), certificate.get()) == 1,
          "a certificate can be made");
  char* bytes = nullptr;
  const long size = BIO_get_mem_data(text.get(), &bytes);
  return {bytes, static_cast<std::size_t>(size)};
}

std::string keytab() {
  using namespace std::string_literals;
  // The format, the entry's size, the principal, its type, a time, the key's version, and a key for AES-128.
  return "\5\2"s + "\0\0\0\x32"s + "\0\1\0\13EXAMPLE.ORG\0\4host"s + "\0\0\0\1"s + "\0\0\0\0"s + "\1" +
         "\0\21\0\20"s + "sixteen bytes...";
}

}  // namespace parley::fuzz

extern "C" {

munge_ctx_t munge_ctx_create() {
  static char context;
  return reinterpret_cast<munge_ctx_t>(&context);
}

void munge_ctx_destroy(munge_ctx_t /*context*/) {}

/// It is asked only for the socket, which need only exist.
munge_err_t munge_ctx_get(munge_ctx_t /*context*/, int option, ...) {
  std::va_list arguments;
  va_start(arguments, option);
  *va_arg(arguments, const char**) = "/";
  va_end(arguments);
  return EMUNGE_SUCCESS;
}

munge_err_t munge_encode(char** credential, munge_ctx_t /*context*/, const void* /*payload*/, int /*size*/) {
  *credential = strdup("MUNGE:");
  return EMUNGE_SUCCESS;
}

munge_err_t munge_decode(const char* credential, munge_ctx_t /*context*/, void** /*payload*/, int* /*size*/,
                         uid_t* user, gid_t* /*group*/) {
  *user = 0;
  return std::string_view{credential}.starts_with("MUNGE:") ? EMUNGE_SUCCESS : EMUNGE_BAD_CRED;
}

const char* munge_strerror(munge_err_t /*status*/) {
  return "a bad credential";
}

krb5_error_code krb5_sname_to_principal(krb5_context context, const char* /*host*/, const char* /*service*/,
                                        krb5_int32 /*type*/, krb5_principal* principal) {
  return krb5_parse_name(context, "host@EXAMPLE.ORG", principal);
}

/// The ticket is well formed, and no server could read it.
krb5_error_code krb5_get_init_creds_keytab(krb5_context context, krb5_creds* credentials,
                                           krb5_principal client, krb5_keytab /*keys*/, krb5_deltat /*start*/,
                                           const char* service, krb5_get_init_creds_opt* /*options*/) {
  char ticket[] =
      "\x61\x37\x30\x35\xa0\x03\x02\x01\x05\xa1\x0d\x1b\x0b"
      "EXAMPLE.ORG"
      "\xa2\x11\x30\x0f\xa0\x03\x02\x01\x01\xa1\x08\x30\x06\x1b\x04host"
      "\xa3\x0c\x30\x0a\xa0\x03\x02\x01\x11\xa2\x03\x04\x01x";
  credentials->ticket = {KV5M_DATA, sizeof ticket - 1, strdup(ticket)};
  credentials->times.endtime = KRB5_INT32_MAX;
  parley::fuzz::require(
      krb5_copy_principal(context, client, &credentials->client) == 0 &&
          krb5_parse_name(context, service, &credentials->server) == 0 &&
          krb5_c_make_random_key(context, ENCTYPE_AES128_CTS_HMAC_SHA1_96, &credentials->keyblock) == 0,
      "a ticket can be made");
  return 0;
}
}
