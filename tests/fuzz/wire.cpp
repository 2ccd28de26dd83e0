// What a peer sends. The first letter says who reads the rest:
//
//   g  a server, as a caller's handshake     c  a client, as a server's handshake
//   a  a stream, as ads and numbers          e  the same, encrypted
//   t  the keyring, as a token's claims      s  the parsers of addresses, sessions and other short texts
//
// After G, C, A or E the bytes are sent as they are. After g, c, a or e they are a script, whose lengths are
// always right: each line is a number, a '*' and a blob, a string, or nothing to end the message.
#include <tuple>

#include "negotiator/cedar/client.hpp"
#include "negotiator/cedar/net/text.hpp"
#include "negotiator/cedar/server_handshake.hpp"
#include "negotiator/cedar/wire/channel.hpp"
#include "negotiator/cedar/wire/commands.hpp"
#include "tests/fuzz/memory_authorities.hpp"
#include "tests/fuzz/memory_socket.hpp"
#include "tests/fuzz/target.hpp"

namespace parley::fuzz {
namespace {

using namespace cedar;

constexpr std::int64_t kNow = 1'700'000'000;
constexpr std::string_view kKey = "a key of thirty-two bytes, no?!!";
constexpr std::string_view kOwnAddress = "<127.0.0.1:9618?sock=negotiator>";

/// Every folder is a file, so nothing is found in it. The client lacks FS and FS_REMOTE, which make a folder
/// wherever the server asks.
const std::shared_ptr<const Security>& security() {
  static const MemoryFile key{kKey};
  static const MemoryFile pem{key_and_certificate()};
  static const MemoryFile keys{keytab()};
  static const MemoryFile map{R"(CLAIMTOBE ^(\w+)\.(\w+)$ \2@\1.claimed)"};
  static const auto settings =
      read_security(config::Configuration::parse("KEY = " + key.path() + "\nPEM = " + pem.path() +
                                                 "\nKERBEROS_SERVER_KEYTAB = " + keys.path() +
                                                 "\nCERTIFICATE_MAPFILE = " + map.path() + R"(
        SEC_PASSWORD_FILE = $(KEY)
        AUTH_SSL_SERVER_CERTFILE = $(PEM)
        AUTH_SSL_SERVER_KEYFILE = $(PEM)
        AUTH_SSL_SERVER_USE_DEFAULT_CAS = false
        AUTH_SSL_CLIENT_USE_DEFAULT_CAS = false
        SEC_KNOWN_HOSTS = $(KEY)
        FS_REMOTE_DIR = $(KEY)
        SEC_TOKEN_POOL_SIGNING_KEY_FILE = $(KEY)
        SEC_PASSWORD_DIRECTORY = $(KEY)
        SEC_TOKEN_DIRECTORY = $(KEY)
        FS_LOCAL_DIR = $(KEY)
        TRUST_DOMAIN = example.org
        SEC_TOKEN_REVOCATION_EXPR = jti =?= "lost"
        SEC_DEFAULT_AUTHENTICATION = OPTIONAL
        SEC_DEFAULT_ENCRYPTION = OPTIONAL
        SEC_DEFAULT_INTEGRITY = OPTIONAL
        SEC_DEFAULT_AUTHENTICATION_METHODS = FS, FS_REMOTE, $(SEC_CLIENT_AUTHENTICATION_METHODS)
        SEC_CLIENT_AUTHENTICATION_METHODS = IDTOKENS, PASSWORD, SSL, KERBEROS, MUNGE, CLAIMTOBE, ANONYMOUS
        SEC_ADMINISTRATOR_AUTHENTICATION_METHODS = FS, FS_REMOTE, IDTOKENS, PASSWORD, SSL, KERBEROS, ANONYMOUS
        SEC_ADMINISTRATOR_AUTHENTICATION = REQUIRED
        ALLOW_READ = *
        ALLOW_ADMINISTRATOR = admin@example.org/127.0.0.1, condor@*, ssl@unmapped)"),
                    Role::daemon, {.master_session = R"(master#[CryptoMethods="AES";]secret)"});
  return settings;
}

std::string packets_of(std::string_view script, std::string_view key) {
  Channel channel{"script"};
  channel.end_handshake(key, std::string(Cipher::kIvBytes, 'i'));
  while (!script.empty()) {
    const auto [line, rest] = cut(script, '\n');
    script = rest;
    if (line.empty()) {
      channel.end_message();
    } else if (const auto number = to_number(line)) {
      channel.put_int(*number);
    } else if (line.starts_with('*')) {
      channel.put_blob(line.substr(1));
    } else {
      channel.put_string(cut(line, '\0').first);
    }
  }
  channel.end_message();
  return channel.output();
}

Task<> admit_caller() {
  ServerHandshake handshake{security()};
  handshake.set_levels(command::kQueryAccounting, {Level::read});
  handshake.set_levels(command::kNegotiate, {Level::administrator});
  Stream stream{Socket{Executor{}, -1}, "caller"};
  const auto authorized = co_await handshake.admit(stream, std::string{kOwnAddress}, Deadline::max());
  // No input can answer a random challenge.
  require(
      !authorized || !authorized->peer.may(Level::administrator) || authorized->peer.user == "condor@parent",
      "an unauthenticated caller is no administrator");
}

Task<> call_server() {
  Client client{security()};
  Call call{Address::parse(kOwnAddress), command::kNegotiate};
  co_await client.start_command(call);
  co_await client.start_command(call);  // With the session of the first.
}

Task<> read_ads(std::string_view key) {
  Stream stream{Socket{Executor{}, -1}, "sender"};
  stream.channel().end_handshake(key, std::string(Cipher::kIvBytes, 'i'));
  const std::function<void(std::string_view)> take_line = [](std::string_view line) {
    require(line.find('\0') == std::string_view::npos, "a line holds no NUL");
  };
  for (;;) {
    co_await stream.get_ad(take_line);
    co_await stream.get_real();
    co_await stream.get_string();
    co_await stream.end_of_message();
  }
}

void read_token(std::string_view claims) {
  const Keyring& keyring = security()->keyring;
  const Token made = keyring.sign(claims, "POOL");
  const Token token = keyring.accept(made.text, kNow);
  require(token.signature == made.signature, "a token is accepted with its own signature");
  std::ignore = levels_in_scope(token.scope.value_or(""));
}

void read_address(std::string_view text) {
  const Address address = Address::parse(text);
  std::ignore = address.endpoints(address.private_network);
  std::string again;
  std::string moved;
  try {
    again = Address::parse(address.text()).text();
    moved = Address::parse(behind_shared_port(text, "name")).shared_port_name;
  } catch (const Error& error) {
    again = error.what();
  }
  require(again == address.text(), "an address can be read back", address.text(), again);
  require(moved == "name", "an address can be put behind a shared port", text, moved);
}

template <typename Parser>
void allowing_refusal(const Parser& parser) try {
  parser();
} catch (const Error& error) {
  require(*error.what() != '\0', "a refusal says something");
}

void read_short_text(std::string_view text) {
  std::ignore = Session::from_text(text);
  std::ignore = Network::parse(text);
  require(from_base64(to_base64_url(text)) == text, "base64 can be read back");
  allowing_refusal([&] { read_address(text); });
  allowing_refusal([&] { std::ignore = Inheritance::parse(text, text); });
  allowing_refusal([&] { std::ignore = security()->keyring.accept(text, kNow); });
}

}  // namespace

void try_input(std::string_view input) {
  if (input.empty()) return;
  const char reader = ascii::lower(input.front());
  const std::string_view rest = input.substr(1);
  const std::string_view key = reader == 'e' ? kKey : "";
  const auto feed = [&](Task<> task) {
    const std::string bytes = reader == input.front() ? packets_of(rest, key) : std::string{rest};
    converse(bytes, rest.size() % 2 == 0 ? bytes.size() : 13, std::move(task));
  };
  allowing_refusal([&] {
    if (reader == 'g') feed(admit_caller());
    if (reader == 'c') feed(call_server());
    if (reader == 'a' || reader == 'e') feed(read_ads(key));
    if (reader == 't') read_token(rest);
    if (reader == 's') read_short_text(rest);
  });
}

}  // namespace parley::fuzz
