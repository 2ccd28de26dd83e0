// What parleyd has in common with all of HTCondor's daemons.

#include <gmock/gmock.h>
#include <sys/socket.h>
#include <unistd.h>

#include <boost/asio/io_context.hpp>

#include "negotiator/cedar/server.hpp"
#include "negotiator/cedar/wire/commands.hpp"
#include "negotiator/check/usual_attributes.hpp"
#include "negotiator/daemon/command_line.hpp"
#include "negotiator/daemon/service/configured_attributes.hpp"
#include "negotiator/daemon/service/keep_alive.hpp"
#include "negotiator/daemon/service/knob_replies.hpp"
#include "negotiator/daemon/service/log_fetch.hpp"
#include "negotiator/daemon/service/negotiator_ad.hpp"
#include "negotiator/daemon/service/self_monitor.hpp"

namespace parley::daemon {
namespace {

using namespace std::chrono_literals;
using config::Configuration;
using testing::Contains;
using testing::ElementsAre;
using testing::IsSupersetOf;
using testing::Optional;
using testing::StartsWith;

Options options_of(std::string_view line) {
  const auto items = ascii::items(line, " ");
  return settings::read_command_line({items.begin(), items.end()});
}

TEST(CommandLine, TakesTheOptionsOfCondorNegotiator) {
  const Options options = options_of("-f -q -p 9614 -sock neg-1 -pidfile run/pid -r 5 -a gpu -local-name B");
  EXPECT_EQ(options.port, 9614);
  EXPECT_EQ(options.socket, "neg-1");
  EXPECT_EQ(options.pid_file, "run/pid");
  EXPECT_EQ(options.run_for, 5min);
  EXPECT_EQ(options.log_suffix, "gpu");
  EXPECT_EQ(options.configuration.local_name, "B");
  EXPECT_EQ(options_of("-p -1").port, 0);
  for (const char* line : {"-n big", "-name big", "--name=big", "-negotiator big -f", "-f -nn big"})
    EXPECT_EQ(options_of(line).name, "big") << line;
}

TEST(CommandLine, TellsALogFolderFromALocalName) {
  for (const char* line : {"-l B", "-lo B", "-loc B", "--local-name=B"})
    EXPECT_EQ(options_of(line).configuration.local_name, "B") << line;
  for (const char* line : {"-l /logs", "-log /logs"}) EXPECT_EQ(options_of(line).log_folder, "/logs") << line;
}

TEST(CommandLine, RefusesWhatItCannotHonour) {
  for (const char* line : {"-b", "-k pid", "-dynamic", "-z", "-p 65536", "-p x", "-sock ../x", "-n", "-nn"})
    EXPECT_EQ(options_of(line).action, Options::Action::refuse) << line;
}

TEST(CommandLine, KeepsTheFirstRefusalAndReadsOn) {
  const Options options = options_of("-k pid -p x -local-name B --help");
  EXPECT_EQ(options.refusal, "unsupported option '-k'");
  EXPECT_EQ(options.configuration.local_name, "B");
  EXPECT_EQ(options_of("--help -b").action, Options::Action::show_help);
}

TEST(NegotiatorAd, HasOnlyAttributesThatTheCheckKnows) {
  OutgoingAd ad = negotiator_ad({});
  CycleHistory history;
  history.add({}, 1);
  history.add_to(ad, 1);
  const std::chrono::steady_clock::time_point start{};
  SelfMonitor{start, {}}.add_to(ad, start + 1s, {}, {.window = 100s, .interval = 10s});
  for (const std::string& line : ad.lines())
    EXPECT_THAT(check::negotiator_attributes(), Contains(line.substr(0, line.find(' '))));
}

TEST(KeepAliveTimes, LeaveRoomForEveryWaitOfACycle) {
  const auto usual = KeepAliveTimes::read(Configuration::parse("COLLECTOR_HOST = a, b"));
  EXPECT_EQ(usual.timeout, 3600s);
  EXPECT_EQ(usual.period(), 1170s);
  EXPECT_EQ(usual.longest_cycle, 1200s + 2 * 600s);
  const auto brief =
      KeepAliveTimes::read(Configuration::parse("COLLECTOR_HOST = a\nNOT_RESPONDING_TIMEOUT = 9"));
  EXPECT_EQ(brief.timeout, 9s);
  EXPECT_EQ(brief.period(), 1s);
}

cedar::Task<> note_keep_alive(std::vector<std::int64_t>& numbers, cedar::Stream& stream,
                              const cedar::Peer& /*peer*/) {
  const std::int64_t pid = co_await stream.get_int();
  const std::int64_t timeout = co_await stream.get_int();
  numbers.push_back(pid);
  numbers.push_back(timeout);
}

TEST(KeepAlive, IsHeldBackWhileACycleIsStuck) {
  const auto configuration = Configuration::parse(R"(
    NETWORK_INTERFACE = 127.0.0.1
    BIND_ALL_INTERFACES = false
    USE_SHARED_PORT = false
    SEC_DEFAULT_AUTHENTICATION = NEVER
  )");
  const auto security = cedar::read_security(configuration, cedar::Role::daemon, {});
  boost::asio::io_context io;
  std::vector<std::int64_t> numbers;
  cedar::Server master{io.get_executor(), security, [](std::string_view line) { FAIL() << line; }};
  master.handle(cedar::command::kChildAlive, {cedar::Level::anyone},
                std::bind_front(note_keep_alive, std::ref(numbers)));
  master.listen(configuration);
  const auto next_message = [&] {
    while (numbers.empty() && io.run_one_for(60s) > 0) {
    }
    return std::exchange(numbers, {});
  };

  // Each new timeout is due at once, so the first to arrive shows whether an earlier one was held back.
  const auto keep_alive =
      std::make_shared<KeepAlive>(io.get_executor(), cedar::Address::parse(master.address()));
  keep_alive->configure({.timeout = 1000s, .longest_cycle = 1h}, security);
  keep_alive->cycle_started();
  EXPECT_THAT(next_message(), ElementsAre(getpid(), 1000)) << "a cycle within its time holds nothing back";
  keep_alive->cycle_ended();

  keep_alive->configure({.timeout = 2000s, .longest_cycle = 0s}, security);
  keep_alive->cycle_started();
  io.run_for(200ms);
  keep_alive->configure({.timeout = 3000s, .longest_cycle = 0s}, security);
  io.poll();
  keep_alive->cycle_ended();
  EXPECT_THAT(next_message(), ElementsAre(getpid(), 3000));
}

TEST(ProcessUse, CountsOpenSockets) {
  const std::int64_t before = measure_process().sockets;
  const int descriptor = socket(AF_UNIX, SOCK_STREAM, 0);
  EXPECT_EQ(measure_process().sockets, before + 1);
  close(descriptor);
}

TEST(SelfMonitor, CountsCyclesAndCommandsOverTheWindow) {
  constexpr MonitorTimes kTimes{.window = 100s, .interval = 20s};
  const SelfMonitor::Time start{};
  SelfMonitor monitor{start, {}};
  const auto lines_at = [&](std::chrono::seconds age, const ProcessUse& use) {
    OutgoingAd ad;
    monitor.sample(start + age, use, kTimes);
    monitor.add_to(ad, start + age, use, kTimes);
    return ad.lines();
  };
  monitor.cycle_started(start);
  monitor.cycle_ended(start + 5s);
  EXPECT_THAT(lines_at(5s, {}), Contains("RecentDaemonCoreDutyCycle = 0.25"))
      << "the first cycle is no overload";
  const ProcessUse use{.cpu_seconds = 30, .thread_cpu_seconds = 20};
  EXPECT_THAT(lines_at(50s, use), IsSupersetOf({"RecentDaemonCoreDutyCycle = 0.5",
                                                "MonitorSelfCPUUsage = 60.0", "MonitorSelfAge = 50"}));
  EXPECT_THAT(lines_at(200s, use),
              IsSupersetOf({"RecentDaemonCoreDutyCycle = 0.0", "DaemonCoreDutyCycle = 0.125"}));
  monitor.cycle_started(start + 200s);
  EXPECT_THAT(lines_at(300s, use), Contains("RecentDaemonCoreDutyCycle = 1.0"))
      << "a cycle counts before it ends";
}

TEST(ConfiguredAttributes, LeaveOutOnlyWhatCannotBeAdvertised) {
  const auto configuration = Configuration::parse(R"(
    NEGOTIATOR_ATTRS = Site, Broken, Empty, a.b, ClaimId, Name
    B_NEGOTIATOR_EXPRS = Tier site
    Site = "here"
    B_Site = "there"
    Tier = 1 + 1
    Broken = two words
    Empty =
    ClaimId = "secret"
    Name = "other"
  )");
  std::vector<Diagnostic> warnings;
  OutgoingAd ad;
  ad.set("NAME", "own");
  ad.add_missing(configured_attributes(configuration, "B", warnings));
  EXPECT_THAT(ad.lines(), ElementsAre(R"(NAME = "own")", R"(Site = "there")", "Tier = 1 + 1"));
  EXPECT_EQ(warnings.size(), 3);
}

TEST(ConfiguredAttributes, SayWhenToShutDown) {
  const auto knob_at = [](std::string_view text, std::int64_t now) {
    std::vector<Diagnostic> warnings;
    OutgoingAd ad = configured_attributes(Configuration::parse(text), "", warnings);
    ad.set("DaemonStartTime", 100);
    return shutdown_knob(ad, now);
  };
  EXPECT_EQ(knob_at("DAEMON_SHUTDOWN = time() - DaemonStartTime > 60", 160), std::nullopt);
  EXPECT_EQ(knob_at("DAEMON_SHUTDOWN = time() - DaemonStartTime > 60", 161), "DAEMON_SHUTDOWN");
  EXPECT_EQ(knob_at("DaemonShutdownFast = true", 0), "DAEMON_SHUTDOWN_FAST");
  EXPECT_EQ(knob_at(R"(DAEMON_SHUTDOWN = State == "Unclaimed")", 0), std::nullopt)
      << "it is meant for startds";
}

TEST(KnobReplies, DescribeAMacro) {
  const auto configuration =
      Configuration::parse("A = 1\nNEGOTIATOR.B = $(A)2\nEMPTY =\nFAULTY = $INT(B C)\n");
  const auto ask = [&](std::string_view question) {
    return detailed_knob_reply(configuration, question).strings;
  };
  EXPECT_THAT(ask("b"), ElementsAre("12", "NEGOTIATOR.B = $(A)2", ", line 2", ""));
  EXPECT_THAT(ask("EMPTY"), ElementsAre("", "EMPTY = ", ", line 3", ""));
  EXPECT_THAT(ask("FAULTY"), ElementsAre(std::nullopt, "FAULTY = $INT(B C)", ", line 4", ""));
  EXPECT_THAT(ask("QUERY_TIMEOUT"), ElementsAre("60", "QUERY_TIMEOUT = 60", "<Default>", "60"));
  EXPECT_THAT(ask("MISSING"), ElementsAre(std::nullopt));
  EXPECT_THAT(ask("?names:^(b|query_t.*)$"), ElementsAre("B", "QUERY_TIMEOUT"));
  EXPECT_THAT(ask("?names:^none$"), ElementsAre(""));
  for (const char* bad : {"?names:(", R"(?names:^(.*)*(.*)*(.*)*\d\d\d)", "?other"})
    EXPECT_THAT(ask(bad), ElementsAre(Optional(StartsWith("!error:")))) << bad;
}

TEST(LogNamed, IsOnlyOneOfTheNegotiatorsOwn) {
  const auto configuration = Configuration::parse("LOG = /log\nJOB_QUEUE_LOG = /spool/queue");
  EXPECT_EQ(log_named(configuration, "negotiator"), "/log/NegotiatorLog");
  EXPECT_EQ(log_named(configuration, "NEGOTIATOR_MATCH.old"), "/log/MatchLog.old");
  for (const char* name : {"JOB_QUEUE", "NEGOTIATOR./../../spool/queue", "", ".", "/log/NegotiatorLog"})
    EXPECT_EQ(log_named(configuration, name), std::nullopt) << name;
}

}  // namespace
}  // namespace parley::daemon
