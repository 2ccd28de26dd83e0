#include "negotiator/cedar/wire/crypto.hpp"

#include <openssl/core_names.h>
#include <openssl/ec.h>
#include <openssl/evp.h>
#include <openssl/hmac.h>
#include <openssl/kdf.h>
#include <openssl/rand.h>

#include <algorithm>
#include <iterator>

#include <boost/algorithm/hex.hpp>
#include <boost/endian/conversion.hpp>

#include "negotiator/cedar/net/error.hpp"

namespace parley::cedar {
namespace {

constexpr std::size_t kKeyBytes = 32;
constexpr std::size_t kPointBytes = 65;

using KeyContext = std::unique_ptr<EVP_PKEY_CTX, void (*)(EVP_PKEY_CTX*)>;

const unsigned char* in(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

unsigned char* into(std::string& bytes) {
  return reinterpret_cast<unsigned char*>(bytes.data());
}

int length(std::string_view bytes) {
  return static_cast<int>(bytes.size());
}

void check(bool succeeded) {
  if (!succeeded) throw Error{"OpenSSL failed"};
}

std::string hmac(const EVP_MD* digest, std::string_view key, std::string_view data) {
  std::string code(EVP_MD_get_size(digest), '\0');
  check(HMAC(digest, key.data(), length(key), in(data), data.size(), into(code), nullptr) != nullptr);
  return code;
}

}  // namespace

std::string random_bytes(std::size_t count) {
  std::string bytes(count, '\0');
  check(RAND_bytes(into(bytes), length(bytes)) == 1);
  return bytes;
}

std::string sha256(std::string_view data) {
  std::string hash(kKeyBytes, '\0');
  check(EVP_Digest(data.data(), data.size(), into(hash), nullptr, EVP_sha256(), nullptr) == 1);
  return hash;
}

std::string hmac_sha1(std::string_view key, std::string_view data) {
  return hmac(EVP_sha1(), key, data);
}

std::string hmac_sha256(std::string_view key, std::string_view data) {
  return hmac(EVP_sha256(), key, data);
}

std::string hkdf(std::string_view material, std::string_view salt, std::string_view info) {
  const KeyContext context{EVP_PKEY_CTX_new_id(EVP_PKEY_HKDF, nullptr), EVP_PKEY_CTX_free};
  std::string key(kKeyBytes, '\0');
  std::size_t size = key.size();
  check(EVP_PKEY_derive_init(context.get()) == 1 &&
        EVP_PKEY_CTX_set_hkdf_md(context.get(), EVP_sha256()) == 1 &&
        EVP_PKEY_CTX_set1_hkdf_key(context.get(), in(material), length(material)) == 1 &&
        EVP_PKEY_CTX_set1_hkdf_salt(context.get(), in(salt), length(salt)) == 1 &&
        EVP_PKEY_CTX_add1_hkdf_info(context.get(), in(info), length(info)) == 1 &&
        EVP_PKEY_derive(context.get(), into(key), &size) == 1);
  return key;
}

std::string session_key(std::string_view shared_secret) {
  return hkdf(shared_secret, "htcondor", "keygen");
}

bool same_secret(std::string_view a, std::string_view b) {
  return a.size() == b.size() && CRYPTO_memcmp(a.data(), b.data(), a.size()) == 0;
}

std::string to_hex(std::string_view bytes) {
  return boost::algorithm::hex_lower(std::string{bytes});
}

std::string from_hex(std::string_view text) {
  return boost::algorithm::unhex(std::string{text});
}

std::string to_base64(std::string_view bytes) {
  std::string text((bytes.size() / 3 * 4) + 5, '\0');
  text.resize(EVP_EncodeBlock(into(text), in(bytes), length(bytes)));
  return text;
}

std::string to_base64_url(std::string_view bytes) {
  std::string text = to_base64(bytes);
  std::erase(text, '=');
  std::ranges::replace(text, '+', '-');
  std::ranges::replace(text, '/', '_');
  return text;
}

std::optional<std::string> from_base64(std::string_view text) {
  std::string padded{text.substr(0, text.find_last_not_of('=') + 1)};
  std::ranges::replace(padded, '-', '+');
  std::ranges::replace(padded, '_', '/');
  const std::size_t size = padded.size() * 3 / 4;
  padded.resize((padded.size() + 3) / 4 * 4, '=');
  std::string bytes(padded.size(), '\0');
  if (EVP_DecodeBlock(into(bytes), in(padded), length(padded)) < 0) return std::nullopt;
  bytes.resize(size);
  return bytes;
}

KeyExchange::KeyExchange() : key_{EVP_EC_gen("P-256"), EVP_PKEY_free} {
  check(key_ != nullptr);
}

std::string KeyExchange::public_key() const {
  std::string point(kPointBytes, '\0');
  check(EVP_PKEY_get_octet_string_param(key_.get(), OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY, into(point),
                                        point.size(), nullptr) == 1);
  return to_base64(point);
}

std::optional<std::string> KeyExchange::agree(std::string_view peer_public_key) const {
  const auto point = from_base64(peer_public_key);
  if (!point || point->size() != kPointBytes) return std::nullopt;
  const decltype(key_) peer{EVP_PKEY_new(), EVP_PKEY_free};
  const KeyContext context{EVP_PKEY_CTX_new(key_.get(), nullptr), EVP_PKEY_CTX_free};
  check(peer && EVP_PKEY_copy_parameters(peer.get(), key_.get()) == 1 &&
        EVP_PKEY_derive_init(context.get()) == 1);
  std::string secret(kKeyBytes, '\0');
  std::size_t size = secret.size();
  if (EVP_PKEY_set1_encoded_public_key(peer.get(), in(*point), point->size()) != 1 ||
      EVP_PKEY_derive_set_peer(context.get(), peer.get()) != 1 ||
      EVP_PKEY_derive(context.get(), into(secret), &size) != 1) {
    return std::nullopt;
  }
  return session_key(secret);
}

Cipher::Cipher(std::string_view key, std::string_view iv)
    : context_{EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free}, nonce_{iv} {
  check(context_ && key.size() == kKeyBytes && iv.size() == kIvBytes &&
        EVP_EncryptInit_ex(context_.get(), EVP_aes_256_gcm(), nullptr, nullptr, nullptr) == 1 &&
        EVP_CIPHER_CTX_ctrl(context_.get(), EVP_CTRL_GCM_SET_IVLEN, kIvBytes, nullptr) == 1 &&
        EVP_EncryptInit_ex(context_.get(), nullptr, nullptr, in(key), nullptr) == 1);
}

void Cipher::run(bool sealing, std::string_view input, std::string_view associated, std::string& out) {
  const std::size_t start = out.size();
  out.resize(start + input.size());
  int written = 0;
  check(EVP_CipherInit_ex(context_.get(), nullptr, nullptr, nullptr, in(nonce_), sealing ? 1 : 0) == 1 &&
        EVP_CipherUpdate(context_.get(), nullptr, &written, in(associated), length(associated)) == 1 &&
        EVP_CipherUpdate(context_.get(), into(out) + start, &written, in(input), length(input)) == 1);
  boost::endian::store_big_u32(into(nonce_), boost::endian::load_big_u32(in(nonce_)) + 1);
}

void Cipher::seal(std::string_view plain, std::string_view associated, std::string& out) {
  run(true, plain, associated, out);
  char tag[kTagBytes];
  int written = 0;
  check(EVP_CipherFinal_ex(context_.get(), into(out) + out.size(), &written) == 1 &&
        EVP_CIPHER_CTX_ctrl(context_.get(), EVP_CTRL_GCM_GET_TAG, kTagBytes, tag) == 1);
  out.append(tag, kTagBytes);
}

bool Cipher::open(std::string_view sealed, std::string_view associated, std::string& out) {
  if (sealed.size() < kTagBytes) return false;
  const std::size_t start = out.size();
  char tag[kTagBytes];
  sealed.copy(tag, kTagBytes, sealed.size() - kTagBytes);
  run(false, sealed.substr(0, sealed.size() - kTagBytes), associated, out);
  int written = 0;
  const bool genuine = EVP_CIPHER_CTX_ctrl(context_.get(), EVP_CTRL_GCM_SET_TAG, kTagBytes, tag) == 1 &&
                       EVP_CipherFinal_ex(context_.get(), into(out) + out.size(), &written) == 1;
  if (!genuine) out.resize(start);
  return genuine;
}

}  // namespace parley::cedar
