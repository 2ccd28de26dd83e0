#include <gmock/gmock.h>
#include <unistd.h>

#include <fstream>

#include "negotiator/cedar/net/error.hpp"
#include "negotiator/cedar/security/access.hpp"
#include "negotiator/cedar/security/policy.hpp"
#include "negotiator/cedar/security/tokens.hpp"
#include "negotiator/cedar/wire/handshake_ad.hpp"

namespace parley::cedar {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

bool admits(std::string_view lists, Level level, std::string_view ip = "10.1.2.3",
            const DnsResult& names = {}) {
  return Access{config::Configuration::parse(lists)}.admits(level, "ada@example.org", to_ip(ip).value(),
                                                            names);
}

TEST(Access, RefusesByDefault) {
  EXPECT_FALSE(admits("", Level::administrator));
  EXPECT_FALSE(admits("ALLOW_WRITE = *", Level::administrator));
}

TEST(Access, MatchesUsersNetworksAndNames) {
  for (const auto* entry : {"*", "ada@*", "10.1.*", "10.0.0.0/8", "*@example.org/10.1.2.3"})
    EXPECT_TRUE(admits(std::string{"ALLOW_DAEMON = "} + entry, Level::daemon)) << entry;
  for (const auto* entry : {"bo@*", "10.2.*", "10.0.0.0/16", "ada@example.org/10.1.2.4", "*.example.org"})
    EXPECT_FALSE(admits(std::string{"ALLOW_DAEMON = "} + entry, Level::daemon)) << entry;
  EXPECT_TRUE(admits("ALLOW_DAEMON = *.example.org", Level::daemon, "10.1.2.3", {{"cm.example.org"}}));
}

TEST(Access, AHigherLevelImpliesLowerOnesAndDenyWins) {
  EXPECT_TRUE(admits("ALLOW_ADMINISTRATOR = ada@*", Level::write));
  EXPECT_FALSE(admits("ALLOW_ADMINISTRATOR = *\nDENY_ADMINISTRATOR = 10.*", Level::administrator));
}

TEST(Access, ADeniedNameCountsWhileDnsFails) {
  constexpr std::string_view kLists = "ALLOW_WRITE = *\nDENY_WRITE = bad.example.org";
  EXPECT_TRUE(admits(kLists, Level::write));
  EXPECT_FALSE(admits(kLists, Level::write, "10.1.2.3", {.is_complete = false}));
}

TEST(Access, ThePoolsTwoNamesAreOne) {
  const auto admits_daemon = [](const char* lists) {
    return Access{config::Configuration::parse(lists)}.admits(Level::daemon, "condor@password", {}, {});
  };
  EXPECT_TRUE(admits_daemon("ALLOW_DAEMON = condor_pool@*"));
  EXPECT_FALSE(admits_daemon("ALLOW_DAEMON = condor_pool@*\nUSE_POOL_USERNAME_EQUIVALENT = false"));
  EXPECT_FALSE(admits_daemon("ALLOW_DAEMON = *\nDENY_DAEMON = condor_pool@password"));
}

TEST(Access, AnyServerMayBeCalledUnlessTheListsSayOtherwise) {
  const auto admits_server = [](const char* lists) {
    return Access::of_servers(config::Configuration::parse(lists))
        .admits_server("condor@example.org", to_ip("10.1.2.3").value(), {});
  };
  EXPECT_TRUE(admits_server(""));
  EXPECT_TRUE(admits_server("ALLOW_CLIENT = condor@*/10.*"));
  EXPECT_FALSE(admits_server("ALLOW_CLIENT = ada@*\nALLOW_DAEMON = *"));
  EXPECT_FALSE(admits_server("DENY_CLIENT = 10.1.*"));
}

TEST(Address, ReadsWhatDaemonsAdvertise) {
  const auto address =
      Address::parse("<192.0.2.7:9618?addrs=192.0.2.7-9618+[2001-db8--7]-9620&sock=schedd_1>");
  EXPECT_EQ(address.text(), "<192.0.2.7:9618?sock=schedd_1>");
  EXPECT_EQ(address.endpoints(""), (std::vector<Endpoint>{{"192.0.2.7", 9618}, {"2001:db8::7", 9620}}));
  EXPECT_EQ(Address::parse("cm.example.org").port, 9618);
  for (const auto* bad : {"", "cm:99999", "cm?sock=../x"})
    EXPECT_THROW((void)Address::parse(bad), Error) << bad;
}

TEST(NegotiatedPolicy, MethodsThatParleyLacksAreNamedWithTheCure) {
  HandshakeAd offer;
  offer.set_text("Authentication", "REQUIRED").set_text("AuthMethods", "SCITOKENS,SSL");
  const SecurityPolicy own{.authentication = SecRequirement::required, .methods = "FS,TOKEN,SCITOKENS"};
  EXPECT_THAT([&] { (void)reconcile(own, offer); },
              ThrowsMessage<Error>(AllOf(HasSubstr("SCITOKENS,SSL"), HasSubstr("condor_token_create"))));
}

class Tokens : public testing::Test {
 protected:
  Tokens() { std::ofstream{keyring.pool_key_file} << "a key"; }
  ~Tokens() override { std::filesystem::remove(keyring.pool_key_file); }

  Token token_with(const std::string& claims) const {
    return keyring.sign(R"({"sub": "ada@example.org", "iss": "example.org")" + claims + "}", "POOL");
  }

  void expect_refusal(const Token& token, std::string_view cause) const {
    EXPECT_THAT([&] { (void)keyring.accept(token.text, 1000); }, ThrowsMessage<Error>(HasSubstr(cause)));
  }

  Keyring keyring{.trust_domain = "example.org",
                  .pool_key_file = testing::TempDir() + "parley-key-" + std::to_string(getpid())};
};

TEST_F(Tokens, OnlyTheSameKeyGivesTheSameSignature) {
  const Token token = token_with("");
  EXPECT_EQ(keyring.accept(token.text, 1000).signature, token.signature);
  std::ofstream{keyring.pool_key_file} << "another key";
  EXPECT_NE(keyring.accept(token.text, 1000).signature, token.signature);
}

TEST_F(Tokens, CountOnlyInTheirTimeAndDomain) {
  expect_refusal(token_with(R"(, "exp": 1000)"), "has expired");
  expect_refusal(token_with(R"(, "exp": "never")"), "has expired");
  expect_refusal(token_with(R"(, "nbf": 1001)"), "not valid yet");
  keyring.max_age = 10;
  expect_refusal(token_with(R"(, "iat": 900)"), "SEC_TOKEN_MAX_AGE");
  keyring.trust_domain = "example.com";
  expect_refusal(token_with(""), "trust domain");
}

TEST_F(Tokens, AMistakeInTheRevocationRevivesNone) {
  const auto pool = std::make_shared<classad::ExprPool>();
  keyring.revocation = {pool, &pool->parse(R"(jti == "7")", classad::Syntax::new_strings)};
  EXPECT_EQ(keyring.accept(token_with(R"(, "jti": "8")").text, 1000).subject, "ada@example.org");
  expect_refusal(token_with(R"(, "jti": "7")"), "revoked");
  expect_refusal(token_with(""), "revoked");
}

TEST_F(Tokens, AScopeGrantsOnlyWhatItImplies) {
  const Levels levels = levels_in_scope(token_with(R"(, "scope": "condor:/WRITE")").scope.value());
  EXPECT_TRUE(levels.has(Level::read));
  EXPECT_FALSE(levels.has(Level::administrator));
}

}  // namespace
}  // namespace parley::cedar
