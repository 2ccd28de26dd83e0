#include "negotiator/cedar/security/authentication.hpp"

#include <fmt/core.h>
#include <pwd.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cassert>
#include <ctime>

#include "negotiator/cedar/net/socket.hpp"
#include "negotiator/cedar/net/text.hpp"
#include "negotiator/cedar/wire/channel.hpp"
#include "negotiator/process/printable.hpp"

namespace parley::cedar {
namespace {

constexpr std::size_t kNonceBytes = 256;
constexpr std::string_view kPoolName = "condor@password";

/// Why a method failed; empty if it succeeded. Either way the stream is ready for what comes next.
using Failure = std::string;

std::int64_t status_of(const Failure& failure) {
  return failure.empty() ? 0 : -1;
}

// FS: the client makes a folder where the server asks, and the server sees who owns it.

/// Ties the folder's name to one server, so that a server cannot relay another's challenge to its client.
std::string connection_suffix(const Endpoint& server, std::string_view shared_port_name) {
  return fmt::format("{}{}{}", server.text(), shared_port_name.empty() ? "" : "?sock=", shared_port_name);
}

struct RemoveFolder {
  void operator()(const char* path) const { rmdir(path); }
};

Task<Failure> fs_as_client(Stream& stream, const Address& called) {
  Channel& channel = stream.channel();
  co_await stream.exchange();
  std::string path = channel.get_string();
  const std::string suffix =
      path.ends_with('_') ? connection_suffix(stream.socket().remote(), called.shared_port_name) : "";
  path += suffix;
  Failure failure;
  if (!path.starts_with('/') || !path.substr(path.rfind('/')).starts_with("/FS_")) {
    failure = "the server asks for an improper folder";
  } else if (mkdir(path.c_str(), S_IRWXU) != 0) {
    failure =
        fmt::format("cannot make {}: {}", printable_excerpt(path), std::generic_category().message(errno));
  }
  const std::unique_ptr<const char, RemoveFolder> folder{failure.empty() ? path.c_str() : nullptr};
  channel.put_int(status_of(failure));
  if (!suffix.empty()) channel.put_string(suffix);
  co_await stream.exchange();
  if (channel.get_int() != 0 && failure.empty()) failure = "it works only within one host";
  co_return failure;
}

/// The owner's name, if the path is a private folder without subfolders, as a new one is. Otherwise empty.
std::string owner_of(const std::string& path) {
  struct stat status{};
  if (lstat(path.c_str(), &status) != 0 || status.st_mode != (S_IFDIR | S_IRWXU) || status.st_nlink > 2)
    return {};
  passwd account{};
  passwd* found = nullptr;
  std::array<char, 16384> buffer{};
  getpwuid_r(status.st_uid, &account, buffer.data(), buffer.size(), &found);
  return found == nullptr ? "" : account.pw_name;
}

Task<Failure> fs_as_server(Stream& stream, const Security& security, const Address& own, Identity& identity) {
  Channel& channel = stream.channel();
  const Endpoint local = stream.socket().local();
  const std::string path =
      fmt::format("{}/FS_{}_{}_{}_", security.fs_folder, local.host, local.port, to_hex(random_bytes(12)));
  channel.put_string(path);
  co_await stream.exchange();
  const bool was_made = channel.get_int() == 0;
  const std::string suffix = channel.at_end() ? "" : channel.get_string();
  const auto is_ours = [&](const Endpoint& each) {
    return suffix == connection_suffix(each, "") || suffix == connection_suffix(each, own.shared_port_name);
  };
  const bool is_bound =
      suffix.empty() || is_ours(local) || std::ranges::any_of(own.endpoints(own.private_network), is_ours);
  std::string owner = was_made && is_bound ? owner_of(path + suffix) : "";
  if (owner == "root" && security.fs_root_is_condor) owner = "condor";
  identity.user = fmt::format("{}@{}", owner, security.uid_domain);
  const Failure failure = owner.empty() ? "the caller made no folder on this host" : "";
  channel.put_int(status_of(failure));
  channel.end_message();
  co_return failure;
}

// IDTOKENS: each side proves that it has the token's signature. After a failure the messages are still sent,
// with empty fields.

void put_name(Channel& channel, std::string_view name) {
  channel.put_int(std::ssize(name));
  channel.put_string(name);
}

std::string get_name(Channel& channel) {
  channel.get_int();
  return channel.get_string();
}

Task<Failure> token_as_client(Stream& stream, const Token& token) {
  Channel& channel = stream.channel();
  const std::string nonce = random_bytes(kNonceBytes);
  channel.put_int(0);
  put_name(channel, token.subject);
  channel.put_string(token.text);
  channel.put_blob(nonce);
  co_await stream.exchange();

  Failure failure = fmt::format("it refuses the token of '{}'", printable_excerpt(token.subject));
  std::string server_nonce;
  std::string proof;
  if (channel.get_int() == 0) {
    get_name(channel);
    const std::string server_name = get_name(channel);
    channel.get_blob();
    server_nonce = channel.get_blob();
    const TokenProofs proofs = prove(token, server_name, nonce, server_nonce);
    const bool is_genuine = same_secret(channel.get_blob(), proofs.of_server);
    failure = is_genuine
                  ? ""
                  : fmt::format("its key did not sign the token of '{}'", printable_excerpt(token.subject));
    if (is_genuine) proof = proofs.of_client;
  }
  channel.put_int(status_of(failure));
  put_name(channel, failure.empty() ? token.subject : "");
  channel.put_blob(failure.empty() ? server_nonce : "");
  channel.put_blob(proof);
  channel.end_message();
  co_return failure;
}

/// Answers the client's first message, and returns the proof that the client must send. Throws Error.
std::string challenge(Channel& channel, const Token& token, std::string_view name,
                      std::string_view client_nonce) {
  if (name != token.subject || client_nonce.size() != kNonceBytes)
    throw Error{"the caller's message is malformed"};
  const std::string nonce = random_bytes(kNonceBytes);
  const TokenProofs proofs = prove(token, kPoolName, client_nonce, nonce);
  channel.put_int(0);
  put_name(channel, name);
  put_name(channel, kPoolName);
  channel.put_blob(client_nonce);
  channel.put_blob(nonce);
  channel.put_blob(proofs.of_server);
  return proofs.of_client;
}

Task<Failure> token_as_server(Stream& stream, const Security& security, Identity& identity) {
  Channel& channel = stream.channel();
  co_await stream.exchange();
  Failure failure;
  std::string expected_proof;
  try {
    if (channel.get_int() != 0) throw Error{"the caller has no token"};
    identity.user = get_name(channel);
    identity.token = security.keyring.accept(channel.get_string(), std::time(nullptr));
    expected_proof = challenge(channel, *identity.token, identity.user, channel.get_blob());
  } catch (const Error& error) {
    failure = error.what();
    channel.put_int(-1);
    for (int name = 0; name < 2; ++name) put_name(channel, "");
    for (int blob = 0; blob < 3; ++blob) channel.put_blob("");
  }
  co_await stream.exchange();
  if (!failure.empty()) co_return failure;
  if (channel.get_int() == 0) {
    get_name(channel);
    channel.get_blob();
    if (same_secret(channel.get_blob(), expected_proof)) {
      if (identity.user.find('@') == std::string::npos) identity.user += '@' + security.uid_domain;
      co_return failure;
    }
  }
  co_return fmt::format("the token of '{}' was not signed by our key", identity.user);
}

/// The subject of the token that a daemon mints for itself. HTCondor changed it in 23.9.
std::string_view pool_name_for(std::string_view version) {
  const auto words = ascii::items(version, " .");
  const bool is_old =
      words.size() > 2 && std::pair{to_number(words[1]).value_or(0), to_number(words[2]).value_or(0)} <
                              std::pair<std::int64_t, std::int64_t>{23, 9};
  return is_old ? "condor_pool@" : kPoolName;
}

/// The first of the methods whose bit is in the mask.
Method first_in(std::string_view methods, std::int64_t mask) {
  for (const std::string_view name : ascii::items(methods)) {
    if ((bit_of(to_method(name)) & mask) != 0) return to_method(name);
  }
  return Method::none;
}

void note(AuthenticationResult& result, std::string_view method, std::string_view failure) {
  add_item(result.failures,
           fmt::format("{}: {}", to_method(method) == Method::token ? "IDTOKENS" : method, failure), "; ");
}

/// The methods that both sides allow and that can be tried. The others are noted as failures.
std::int64_t usable_methods(const Security& security, const HandshakeAd& negotiated,
                            std::optional<Token>& token, AuthenticationResult& result) {
  const std::string offered = printable_excerpt(
      negotiated.text(negotiated.has("AuthMethodsList") ? "AuthMethodsList" : "AuthMethods"));
  std::int64_t mask = 0;
  for (const std::string_view name : ascii::items(offered)) {
    const Method method = to_method(name);
    if (method == Method::none) note(result, name, "Parley lacks it");
    // An anonymous negotiator would be refused later anyway, with a less helpful message.
    if (method == Method::anonymous && security.role == Role::daemon) continue;
    if (list_has(security.calling.methods, name_of(method))) mask |= bit_of(method);
  }
  if ((mask & bit_of(Method::token)) == 0) return mask;
  const std::string domain = negotiated.text("TrustDomain");
  token = security.keyring.token_for(cut(domain, ',').first, negotiated.text("IssuerKeys"),
                                     pool_name_for(negotiated.text("RemoteVersion")), std::time(nullptr));
  if (token) return mask;
  note(result, "TOKEN",
       fmt::format("there is no unexpired token for the trust domain '{}'", printable_excerpt(domain)));
  return mask & ~bit_of(Method::token);
}

}  // namespace

Task<AuthenticationResult> authenticate_to_server(Stream& stream, const Security& security,
                                                  const HandshakeAd& negotiated, const Address& called) {
  Channel& channel = stream.channel();
  AuthenticationResult result;
  std::optional<Token> token;
  for (std::int64_t mask = usable_methods(security, negotiated, token, result);;) {
    channel.put_int(mask);
    co_await stream.exchange();
    const Method method = first_in(security.calling.methods, channel.get_int() & mask);
    if (method == Method::none) co_return result;
    Failure failure;
    if (method == Method::fs) {
      failure = co_await fs_as_client(stream, called);
    } else if (method == Method::token) {
      assert(token);
      failure = co_await token_as_client(stream, *token);
    } else {
      co_await stream.exchange();
    }
    if (failure.empty()) {
      co_await stream.exchange();
      if (channel.get_int() != 0) channel.fail("it sends a key in a way that Parley does not support");
      result.identity.method = method;
      co_return result;
    }
    note(result, name_of(method), failure);
    mask &= ~bit_of(method);
  }
}

Task<AuthenticationResult> authenticate_client(Stream& stream, const Security& security,
                                               std::string_view methods, const Address& own) {
  Channel& channel = stream.channel();
  AuthenticationResult result;
  for (std::int64_t tried = 0;;) {
    try {
      co_await stream.exchange();
    } catch (const Error& error) {
      throw Error{
          fmt::format("{}{}{}", error.what(), result.failures.empty() ? "" : ", after ", result.failures)};
    }
    Identity identity{first_in(methods, channel.get_int() & ~tried)};
    channel.put_int(bit_of(identity.method));
    channel.end_message();
    if (identity.method == Method::none) co_return result;
    Failure failure;
    if (identity.method == Method::fs) {
      failure = co_await fs_as_server(stream, security, own, identity);
    } else if (identity.method == Method::token) {
      failure = co_await token_as_server(stream, security, identity);
    } else {
      identity.user = "CONDOR_ANONYMOUS_USER@CONDOR_ANONYMOUS_USER";
      channel.put_int(1);
      channel.end_message();
    }
    if (failure.empty()) {
      channel.put_int(0);  // No key follows.
      channel.end_message();
      result.identity = std::move(identity);
      co_return result;
    }
    note(result, name_of(identity.method), failure);
    tried |= bit_of(identity.method);
  }
}

}  // namespace parley::cedar
