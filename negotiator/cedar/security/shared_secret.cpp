#include "negotiator/cedar/security/shared_secret.hpp"

#include <fmt/core.h>

#include "config/release.hpp"

namespace parley::cedar {
namespace {

constexpr std::size_t kNonceBytes = 256;

void put_name(Channel& channel, std::string_view name) {
  channel.put_int(std::ssize(name));
  channel.put_string(name);
}

std::string get_name(Channel& channel) {
  channel.get_int();
  return channel.get_string();
}

std::string server_proof(const SecretClaim& claim, std::string_view server_name,
                         std::string_view client_nonce, std::string_view server_nonce) {
  return hmac_sha1(claim.key,
                   fmt::format("{} {}{}{}{}", claim.name, server_name, '\0', client_nonce, server_nonce));
}

std::string client_proof(const SecretClaim& claim, std::string_view server_nonce) {
  return hmac_sha1(claim.key, fmt::format("{}{}{}", claim.name, '\0', server_nonce));
}

/// Answers the client's first message, and returns the proof that the client must send. Throws Error.
std::string challenge(Channel& channel, const SecretClaim& claim, std::string_view own_name,
                      std::string_view client_nonce) {
  if (client_nonce.size() != kNonceBytes) throw Error{"the caller's message is malformed"};
  const std::string nonce = random_bytes(kNonceBytes);
  channel.put_int(0);
  put_name(channel, claim.name);
  put_name(channel, own_name);
  channel.put_blob(client_nonce);
  channel.put_blob(nonce);
  channel.put_blob(server_proof(claim, own_name, client_nonce, nonce));
  return client_proof(claim, nonce);
}

}  // namespace

bool expects_former_pool_name(const HandshakeAd& peer) {
  const config::Release release = config::release_in(peer.text("RemoteVersion"));
  return release != config::Release{} && release < config::Release{23, 9, 0};
}

std::string proof_seed() {
  return from_hex(
      "3e4a502047d5f4e5dc7c69bb5210cbb6167add8084f7dd9ef3ad2cca71d283dd"
      "114a4fbb7b1ee90adfa862c44304de5473a3172f735c2cbb6e775b5d40d39fac"
      "e873182523f9252b623be0d4b167a3a8040cacfee9ee3da02c0abbf4d9d8b11f"
      "89004c943923ce5d9508bb3f04bc66a3fa20a13a416c5e6f4e0d3187d45fc783"
      "35c5e485db2c5a3717970cc26e7b6b9d1965b47a67df77a31f22f08a6c0ba570"
      "97a21a9ca7c60424f72739ab5cb915a4185bd109828e35e42108ab851c08a3df"
      "fde0e3b06f3d3938cdad6df6ef9a6f6dc2cb74f0228512eb7a3d6823010684b0"
      "15c12ac3014c4f9f938e384dad1e3bd745ff8c141fd70b465ba8af5d1b98b4b1");
}

Task<MethodResult> prove_secret(Stream& stream, const SecretClaim& claim) {
  Channel& channel = stream.channel();
  const std::string nonce = random_bytes(kNonceBytes);
  channel.put_int(0);
  put_name(channel, claim.name);
  if (claim.token) channel.put_string(*claim.token);
  channel.put_blob(nonce);
  co_await stream.exchange();

  MethodResult result{"it refuses " + claim.secret};
  std::string server_nonce;
  if (channel.get_int() == 0) {
    get_name(channel);
    result.user = get_name(channel);
    channel.get_blob();
    server_nonce = channel.get_blob();
    const bool is_genuine =
        server_nonce.size() == kNonceBytes &&
        same_secret(channel.get_blob(), server_proof(claim, result.user, nonce, server_nonce));
    result.failure = is_genuine ? "" : "it has another key for " + claim.secret;
  }
  const bool goes_on = result.failure.empty();
  channel.put_int(status_of(result.failure));
  put_name(channel, goes_on ? claim.name : "");
  channel.put_blob(goes_on ? server_nonce : "");
  channel.put_blob(goes_on ? client_proof(claim, server_nonce) : "");
  co_return result;
}

Task<MethodResult> demand_secret(Stream& stream, std::string_view own_name, bool has_token,
                                 const ClaimCheck& check) {
  Channel& channel = stream.channel();
  co_await stream.exchange();
  MethodResult result;
  SecretClaim claim;
  std::string expected_proof;
  try {
    if (channel.get_int() != 0)
      throw Error{has_token ? "the caller has no token" : "the caller has no password"};
    claim.name = get_name(channel);
    if (has_token) claim.token = channel.get_string();
    check(claim);
    expected_proof = challenge(channel, claim, own_name, channel.get_blob());
  } catch (const Error& error) {
    result.failure = error.what();
    channel.put_int(-1);
    for (int name = 0; name < 2; ++name) put_name(channel, "");
    for (int blob = 0; blob < 3; ++blob) channel.put_blob("");
  }
  co_await stream.exchange();
  if (!result.failure.empty()) co_return result;
  if (channel.get_int() == 0) {
    get_name(channel);
    channel.get_blob();
    if (same_secret(channel.get_blob(), expected_proof)) co_return MethodResult{.user = claim.name};
  }
  co_return MethodResult{"the caller has another key for " + claim.secret};
}

}  // namespace parley::cedar
