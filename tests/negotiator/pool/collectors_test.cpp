#include <gmock/gmock.h>

#include "negotiator/pool/client/collector.hpp"
#include "negotiator/pool/client/collector_addresses.hpp"
#include "negotiator/pool/client/loop.hpp"

namespace parley::pool {
namespace {

/// The hosts that two queries are put to, if the collector on `down` fails. Nothing is sent.
std::vector<std::string> collectors_asked(const std::string& lines, const std::string& down = "") {
  Collectors collectors{config::Configuration::parse(
      "COLLECTOR_HOST = 192.0.2.1, 192.0.2.2, 192.0.2.3\nNETWORK_HOSTNAME = 192.0.2.9\n" + lines)};
  std::vector<std::string> asked;
  std::vector<std::string> warnings;
  const auto answer = [](bool fails) -> cedar::Task<> {
    if (fails) throw cedar::Error{"it is down"};
    co_return;
  };
  const auto ask = [&](const cedar::Call& call) {
    return answer(asked.emplace_back(call.address.host) == down);
  };
  Loop loop;
  loop.run(collectors.ask_any(ask, warnings));
  loop.run(collectors.ask_any(ask, warnings));
  return asked;
}

TEST(Collectors, TheOneOnThisHostOrOnTheChosenHostIsAskedFirst) {
  using ::testing::Each;
  EXPECT_THAT(collectors_asked("NETWORK_INTERFACE = 127.0.0.1\n"), Each("192.0.2.1"));
  EXPECT_THAT(collectors_asked("NETWORK_INTERFACE = 192.0.2.2\n"), Each("192.0.2.2"));
  EXPECT_THAT(collectors_asked("NETWORK_INTERFACE = 192.0.2.2\nCOLLECTOR_HOST_FOR_NEGOTIATOR = 192.0.2.3\n"),
              Each("192.0.2.3"));
}

TEST(Collectors, OneThatHasFailedIsNotAskedAgainAtOnce) {
  EXPECT_THAT(collectors_asked("NETWORK_INTERFACE = 192.0.2.3\n", "192.0.2.3"),
              ::testing::ElementsAre("192.0.2.3", "192.0.2.1", "192.0.2.1"));
}

TEST(Collectors, PortsComeFromTheEntryElseFromCollectorPortElseFromTheAddressFile) {
  const auto addresses = collector_addresses(
      config::Configuration::parse("COLLECTOR_HOST = a:9000, b, c:0\nCOLLECTOR_PORT = 9700\nLOG = /log\n"));
  ASSERT_EQ(addresses.size(), 3);
  EXPECT_EQ(addresses[0].port, 9000);
  EXPECT_EQ(addresses[1].port, 9700);
  EXPECT_EQ(addresses[1].address_file, "");
  EXPECT_EQ(addresses[2].address_file, "/log/.collector_address");
}

}  // namespace
}  // namespace parley::pool
