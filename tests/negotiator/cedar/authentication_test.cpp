#include <gmock/gmock.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <future>
#include <latch>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/this_coro.hpp>
#include <boost/asio/use_future.hpp>

#include "negotiator/cedar/net/blocking_calls.hpp"
#include "negotiator/cedar/security/authentication.hpp"
#include "negotiator/cedar/security/remote_administration.hpp"
#include "negotiator/cedar/security/unmet.hpp"

namespace parley::cedar {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;

template <typename Result>
std::future<Result> start(boost::asio::io_context& loop, Task<Result> task) {
  return boost::asio::co_spawn(loop, std::move(task), boost::asio::use_future);
}

/// A configuration whose $(ETC) is an empty folder.
class Authentication : public testing::Test {
 protected:
  Authentication() { std::filesystem::create_directory(folder); }
  ~Authentication() override { std::filesystem::remove_all(folder); }

  void write(const std::string& name, std::string_view text) const {
    std::filesystem::create_directories((folder / name).parent_path());
    std::ofstream{folder / name} << text;
    std::filesystem::permissions(folder / name, std::filesystem::perms::owner_all);
  }
  [[nodiscard]] config::Configuration configured(const std::string& lines) const {
    return config::Configuration::parse(
        "ETC = " + folder.native() +
        "\nKERBEROS_SERVER_KEYTAB = $(ETC)/keytab\nAUTH_SSL_SERVER_CERTFILE = $(ETC)/host.pem\n"
        "AUTH_SSL_SERVER_KEYFILE = $(ETC)/host.key\n" +
        lines);
  }
  [[nodiscard]] std::vector<Diagnostic> unmet_with(const std::string& methods) const {
    return unmet_security(
        configured("SEC_DEFAULT_AUTHENTICATION = REQUIRED\nSEC_DEFAULT_AUTHENTICATION_METHODS = " + methods));
  }

  std::filesystem::path folder = testing::TempDir() + "parley-authentication-" + std::to_string(getpid());
};

auto says(const char* text) {
  return Field(&Diagnostic::message, HasSubstr(text));
}

TEST_F(Authentication, ACipherListWithoutAesIsFoundOnce) {
  const auto found = unmet_security(configured("SEC_DEFAULT_CRYPTO_METHODS = BLOWFISH, 3DES"));
  ASSERT_THAT(found, ElementsAre(AllOf(says("AES"), Field(&Diagnostic::knob, "SEC_DEFAULT_CRYPTO_METHODS"))));
  EXPECT_EQ(found[0].place.line, 5);
  EXPECT_THAT(unmet_security(configured("SEC_DEFAULT_CRYPTO_METHODS = BLOWFISH, aes")), IsEmpty());
  EXPECT_THAT(
      unmet_security(configured("SEC_DEFAULT_CRYPTO_METHODS = 3DES\nSEC_DEFAULT_AUTHENTICATION = NEVER")),
      IsEmpty());
}

TEST_F(Authentication, OneUsableMethodIsEnoughWhereOneIsNeeded) {
  EXPECT_THAT(unmet_with("SCITOKENS"), ElementsAre(says("none of the methods")));
  EXPECT_THAT(unmet_with("SCITOKENS, PASSWORD, FS"), IsEmpty());
  EXPECT_THAT(unmet_security(configured("SEC_DEFAULT_AUTHENTICATION_METHODS = SCITOKENS")), IsEmpty());
  EXPECT_THAT(
      unmet_security(configured("SEC_DAEMON_ENCRYPTION = REQUIRED\nSEC_DAEMON_AUTHENTICATION_METHODS = GSI")),
      ElementsAre(Field(&Diagnostic::knob, "SEC_DAEMON_AUTHENTICATION_METHODS")));
}

TEST_F(Authentication, AMethodThatLacksItsFilesIsFoundUntilTheyAreThere) {
  EXPECT_THAT(unmet_with("PASSWORD"), ElementsAre(says("passwords.d/POOL")));
  EXPECT_THAT(unmet_with("IDTOKENS"), ElementsAre(says("neither a token"), says("no signing key")));
  EXPECT_THAT(unmet_with("SSL"), ElementsAre(says("AUTH_SSL_SERVER_CERTFILE")));
  EXPECT_THAT(unmet_with("KERBEROS"), ElementsAre(Field(&Diagnostic::knob, "KERBEROS_SERVER_KEYTAB")));
  write("passwords.d/POOL", "password");
  write("host.pem", "");
  write("host.key", "");
  write("keytab", "\5\2");
  for (const char* method : {"PASSWORD", "IDTOKENS", "SSL", "KERBEROS"})
    EXPECT_THAT(unmet_with(method), IsEmpty()) << method;
}

TEST_F(Authentication, FilesThatThisUserMayNotReadAreNotCalledMissing) {
  std::filesystem::permissions(folder, std::filesystem::perms::none);
  const auto count_as_another_user = [&] {
    if (getuid() == 0 && setuid(65534) != 0) return std::size_t{99};
    std::size_t count = 0;
    for (const char* method : {"PASSWORD", "IDTOKENS", "SSL", "KERBEROS"}) count += unmet_with(method).size();
    return count;
  };
  EXPECT_EXIT(_exit(static_cast<int>(count_as_another_user())), testing::ExitedWithCode(0), "");
  std::filesystem::permissions(folder, std::filesystem::perms::owner_all);
}

TEST_F(Authentication, AServerOffersOnlyMethodsThatItCanPerform) {
  write("passwords.d/POOL", "password");
  HandshakeAd offer;
  std::string methods = "SSL,PASSWORD,KERBEROS,FS";
  offer.set_text("AuthMethods", methods);
  const std::string reasons =
      drop_unusable_methods(methods, *read_security(configured(""), Role::daemon), offer);
  EXPECT_EQ(methods, "PASSWORD,FS");
  EXPECT_THAT(reasons, AllOf(HasSubstr("SSL: no certificate"), HasSubstr("KERBEROS: the keytab")));
}

TEST_F(Authentication, TheMapFilesFirstLineThatFitsWins) {
  write("map",
        "\xEF\xBB\xBF# Who is who\r\nSSL \"^/CN=(a\\\\w+) \\\"x\\\"$\" \\1\r\n@include more\r\nssl CN= "
        "anyone\r\n");
  write("more/1", "SSL ^/CN=b first\nKERBEROS ^(.*)@(.*)$ \\1@\\2.example\n");
  write("more/2", "SSL ^/CN=b second\n");
  write("more/0~", "SSL .* backup\n");
  const NameMap map{configured("CERTIFICATE_MAPFILE = $(ETC)/map")};
  EXPECT_THAT(map.faults(), ElementsAre(says("byte-order mark")));
  EXPECT_EQ(map.look_up(Method::ssl, R"(/CN=ada "x")"), "ada");
  EXPECT_EQ(map.look_up(Method::ssl, "/CN=bo"), "first");
  EXPECT_EQ(map.look_up(Method::ssl, "/O=Site/CN=cy"), "anyone");
  EXPECT_EQ(map.look_up(Method::kerberos, "ada@SITE"), "ada@SITE.example");
  EXPECT_EQ(map.look_up(Method::fs, "/CN=bo"), std::nullopt);
}

TEST_F(Authentication, WithHashKeysANameIsLiteralUnlessItHasSlashes) {
  write("map", "SSL \"/CN=a.a\" literal\nSSL /^.cn=(.+)b/iU \\1\n");
  const NameMap map{
      configured("CERTIFICATE_MAPFILE = $(ETC)/map\nCERTIFICATE_MAPFILE_ASSUME_HASH_KEYS = true")};
  EXPECT_EQ(map.look_up(Method::ssl, "/CN=a.a"), "literal");
  EXPECT_EQ(map.look_up(Method::ssl, "/CN=ada"), std::nullopt);
  EXPECT_EQ(map.look_up(Method::ssl, "/CN=abab"), "a");
}

TEST_F(Authentication, WhatIsPassedOverInTheMapFileIsReportedWithItsPlace) {
  write("map", "SSL lonely\nSSL ( broken\n@include gone\n@include map\nSSL .* everyone\n");
  const auto configuration = configured("CERTIFICATE_MAPFILE = $(ETC)/map");
  EXPECT_EQ(NameMap{configuration}.look_up(Method::ssl, "("), "everyone");
  const auto found = unmet_security(configuration);
  ASSERT_GE(found.size(), 4);
  EXPECT_THAT(to_string(found[0]), AllOf(HasSubstr("map:1:"), HasSubstr("three fields")));
  EXPECT_THAT(to_string(found[1]), AllOf(HasSubstr("map:2:"), HasSubstr("bad pattern")));
  EXPECT_THAT(found[2], says("/gone'"));
  EXPECT_THAT(found.back(), says("cannot include another"));
}

TEST_F(Authentication, LinesOfTheMapFileThatCannotBeMeantAreReported) {
  write("map",
        "SLL .* a\nSSL /CN=Ada Example ada\nSSL ^(a)b \\2\nSciTokens ^(.*),x$ \\1 # Fine\nSSL .* \\0\n");
  EXPECT_THAT(unmet_security(configured("CERTIFICATE_MAPFILE = $(ETC)/map")),
              ElementsAre(says("'SLL' is no method"), says("'ada' is ignored"), says("a group")));
}

TEST_F(Authentication, AMapFileThatThisUserMayNotReadIsReported) {
  write("map", "SSL .* everyone\n");
  std::filesystem::permissions(folder / "map", std::filesystem::perms::none);
  const auto count_as_another_user = [&] {
    if (getuid() == 0 && setuid(65534) != 0) return std::size_t{99};
    return unmet_security(configured("CERTIFICATE_MAPFILE = $(ETC)/map")).size();
  };
  EXPECT_EXIT(_exit(static_cast<int>(count_as_another_user())), testing::ExitedWithCode(1), "");
}

TEST_F(Authentication, AMisspeltMethodAndAnOpenSecretAreReported) {
  EXPECT_THAT(unmet_with("FS, PASWORD, SciTokens"), ElementsAre(says("'PASWORD'")));
  write("passwords.d/POOL", "password");
  std::filesystem::permissions(folder / "passwords.d/POOL", std::filesystem::perms::group_read,
                               std::filesystem::perm_options::add);
  EXPECT_THAT(unmet_with("PASSWORD"), ElementsAre(says("other users have access")));
}

TEST_F(Authentication, AToolHasItsOwnKnobsAndNotTheNegotiators) {
  const auto configuration = configured(
      "SEC_CLIENT_AUTHENTICATION_METHODS = FS\nNEGOTIATOR.SEC_CLIENT_AUTHENTICATION_METHODS = SSL\n"
      "UID_DOMAIN = site\nTOOL.UID_DOMAIN = tools.$(UID_DOMAIN)\nDENY_CLIENT_NEGOTIATOR = "
      "a@b\nDENY_CLIENT_TOOL = c@d\n");
  const auto tool = read_security(configuration, Role::tool);
  const auto daemon = read_security(configuration, Role::daemon);
  EXPECT_EQ(tool->calling.methods, "FS");
  EXPECT_EQ(daemon->calling.methods, "SSL");
  EXPECT_EQ(tool->uid_domain, "tools.site");
  const Ip ip = to_ip("127.0.0.1").value();
  EXPECT_TRUE(tool->servers.admits_server("a@b", ip, {}));
  EXPECT_FALSE(tool->servers.admits_server("c@d", ip, {}));
  EXPECT_FALSE(daemon->servers.admits_server("a@b", ip, {}));
  EXPECT_TRUE(daemon->servers.admits_server("c@d", ip, {}));
}

TEST_F(Authentication, DefaultsAreThoseOfTheInstalledRelease) {
  const struct {
    const char* release;
    bool maps_root, claims_domain;
  } cases[] = {{"23.9.6", false, false},  {"24.0.20", false, false}, {"24.0.21", true, false},
               {"24.12.20", false, true}, {"24.12.21", true, true},  {"25.0.11", true, true},
               {"25.10.1", false, true},  {"25.11.0", true, true},   {"26.0.0", true, true}};
  for (const auto& [release, maps_root, claims_domain] : cases) {
    const auto settings =
        read_method_settings(configured(std::string{"CONDOR_VERSION = "} + release), Role::daemon);
    EXPECT_EQ(settings.fs.root_is_pool_user, maps_root) << release;
    EXPECT_EQ(settings.claimtobe.includes_domain, claims_domain) << release;
  }
  EXPECT_TRUE(
      read_method_settings(configured("CONDOR_VERSION = 23.9.6\nFS_ROOT_TO_CONDOR = true"), Role::daemon)
          .fs.root_is_pool_user);
}

/// A connection on 127.0.0.1, at one end of which the test plays a release of HTCondor.
class FsNames : public Authentication {
 protected:
  FsNames() {
    Socket listener = Socket::listen(loop.get_executor(), "127.0.0.1", {});
    address = {.host = "127.0.0.1", .port = listener.local().port, .shared_port_name = "collector"};
    auto accepted = start(loop, accept(listener));
    auto connected = start(loop, connect(listener.local()));
    run();
    server = accepted.get();
    client = connected.get();
  }

  static Task<std::optional<Stream>> accept(Socket listener) {
    Socket socket = co_await listener.accept();
    co_return Stream{std::move(socket), "client"};
  }
  static Task<std::optional<Stream>> connect(Endpoint endpoint) {
    const Source source;
    Socket socket = co_await Socket::connect(endpoint, source, Clock::now() + 1h);
    co_return Stream{std::move(socket), "server"};
  }

  void run() {
    loop.restart();
    loop.run();
  }

  /// Gives what the client added to the name, or "refused".
  Task<std::string> ask_for(std::string path) {
    Channel& channel = server->channel();
    channel.put_string(path);
    co_await server->exchange();
    const bool agrees = channel.get_int() == 0;
    const std::string suffix = channel.at_end() ? "" : channel.get_string();
    EXPECT_EQ(std::filesystem::is_directory(path + suffix), agrees);
    channel.put_int(0);
    channel.end_message();
    co_await server->flush();
    co_return agrees ? suffix : "refused";
  }

  std::string suffix_towards(const std::string& release, const std::string& name) {
    HandshakeAd terms;
    terms.set_text("RemoteVersion", "$CondorVersion: " + release + " 2026-01-01 $");
    const Attempt attempt{*client, *security, terms, address, Clock::now() + 1h};
    auto result = start(loop, fs_method().as_client(attempt));
    auto suffix = start(loop, ask_for(folder / name));
    run();
    result.get();
    EXPECT_TRUE(std::filesystem::is_empty(folder));
    return suffix.get();
  }

  /// Makes the folder with this suffix, and gives the name that the server asked for.
  Task<std::string> comply(std::string suffix) {
    Channel& channel = client->channel();
    co_await client->exchange();
    const std::filesystem::path path = channel.get_string();
    std::filesystem::create_directory(path.native() + suffix);
    std::filesystem::permissions(path.native() + suffix, std::filesystem::perms::owner_all);
    channel.put_int(0);
    if (!suffix.empty()) channel.put_string(suffix);
    channel.end_message();
    co_await client->flush();
    co_return path.filename();
  }

  boost::asio::io_context loop;
  std::shared_ptr<const Security> security = read_security(configured("FS_LOCAL_DIR = $(ETC)"), Role::daemon);
  Address address;
  std::optional<Stream> server;
  std::optional<Stream> client;
};

TEST_F(FsNames, AClientAddsWhatTheServersReleaseTakes) {
  const std::string port = std::to_string(address.port);
  const std::string bound = "FS_127.0.0.1_" + port + "_XXXabc";
  EXPECT_EQ(suffix_towards("23.9.6", "FS_XXXabc"), "");
  EXPECT_EQ(suffix_towards("24.0.22", bound), "");
  for (const char* release : {"24.0.23", "25.0.13", "25.13.2"})
    EXPECT_EQ(suffix_towards(release, bound + '_'), "127.0.0.1:" + port) << release;
  EXPECT_EQ(suffix_towards("25.14.0", bound + '_'), "127.0.0.1:" + port + "?sock=collector");
  EXPECT_EQ(suffix_towards("23.9.6", "FS_127.0.0.1_1_XXXabc"), "refused") << "it is another server's name";
  EXPECT_EQ(suffix_towards("23.9.6", "other"), "refused");
}

TEST_F(FsNames, AServersNameSuitsEveryRelease) {
  const std::string own = "127.0.0.1:" + std::to_string(address.port);
  const HandshakeAd offer;
  const Attempt attempt{*server, *security, offer, address, Clock::now() + 1h};
  const std::pair<std::string, bool> cases[] = {{"", true},
                                                {own, true},
                                                {own + "?sock=collector", true},
                                                {own + "?sock=schedd", false},
                                                {"127.0.0.1:1", false}};
  for (const auto& [suffix, is_admitted] : cases) {
    auto result = start(loop, fs_method().as_server(attempt));
    auto name = start(loop, comply(suffix));
    run();
    EXPECT_THAT(name.get(), testing::MatchesRegex("FS_127.0.0.1_" + std::to_string(address.port) + "_.*_"));
    EXPECT_EQ(result.get().failure.empty(), is_admitted) << suffix;
    server->channel() = Channel{"client"};  // Drops the verdict.
  }
}

TEST(BlockingCalls, CallsThatHangBlockNobodyElseAndAreLimited) {
  static BlockingCalls hanging{"the KDC"};
  static BlockingCalls working{"munged"};
  const auto release = std::make_shared<std::latch>(1);
  const BlockingCalls::Work hang = [release] { release->wait(); };
  const BlockingCalls::Work refuse = [] { throw Error{"no"}; };
  boost::asio::io_context loop;
  const auto result_of = [&](Task<std::string> task) {
    auto result = start(loop, std::move(task));
    loop.restart();
    while (result.wait_for(0s) != std::future_status::ready) loop.run_one();
    return result.get();
  };
  for (int call = 0; call < 16; ++call)
    EXPECT_EQ(result_of(hanging.run(hang, Clock::now())), "the KDC does not answer in time");
  EXPECT_EQ(result_of(hanging.run(refuse, Clock::now())), "16 calls wait for the KDC already");
  auto waiting = start(loop, hanging.run(refuse, Clock::now() + 1h));
  EXPECT_EQ(result_of(working.run(refuse, Clock::now() + 1h)), "no");
  release->count_down();
  while (waiting.wait_for(0s) != std::future_status::ready) loop.run_one();
  EXPECT_EQ(waiting.get(), "no");
}

TEST(RemoteAdministration, ACapabilityIsRenewedAndLastsHalfAnHour) {
  RemoteAdministration administration;
  const Session::Time start_time = Clock::now();
  const auto capability_after = [&](std::chrono::seconds time) {
    return administration.capability("<127.0.0.1:9618>", {449, 459}, start_time + time);
  };
  const std::string first = capability_after(0s);
  const Session given = Session::from_text(first).value();
  EXPECT_EQ(capability_after(29s), first);
  for (auto time = 30s; time < 1800s; time += 30s) EXPECT_NE(capability_after(time), first);
  const Session* found = administration.find(given.id, start_time + 1799s);
  ASSERT_NE(found, nullptr);
  EXPECT_EQ(found->key, given.key);
  EXPECT_THAT(found->commands, ElementsAre(449, 459));
  EXPECT_EQ(administration.find(given.id, start_time + 1800s), nullptr);
}

}  // namespace
}  // namespace parley::cedar
