#include <gmock/gmock.h>

#include <boost/asio/io_context.hpp>

#include "negotiator/cedar/listener.hpp"

namespace parley::cedar {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

NetworkSettings loopback_with(const std::string& lines) {
  return read_network(config::Configuration::parse(
      "NETWORK_INTERFACE = 127.0.0.1\nBIND_ALL_INTERFACES = false\nUSE_SHARED_PORT = false\n" + lines));
}

TEST(Address, NeedsItsBrokersOnlyFromOutsideItsNetwork) {
  const auto address = Address::parse(
      "<10.0.0.5:9618?CCBID=192.0.2.7:9618%3faddrs%3d192.0.2.7-9618#12%20192.0.2.8:9618#3&PrivNet=inside>");
  EXPECT_THAT(address.brokers, ElementsAre("192.0.2.7:9618?addrs=192.0.2.7-9618#12", "192.0.2.8:9618#3"));
  EXPECT_TRUE(address.needs_broker("outside"));
  EXPECT_FALSE(address.needs_broker("inside"));
  EXPECT_FALSE(Address::parse("<10.0.0.5:9618?PrivNet=inside>").needs_broker("outside"));
}

TEST(Address, AHostNameIsItsOwnAlias) {
  EXPECT_EQ(Address::parse("cm.example.org").alias, "cm.example.org");
  EXPECT_EQ(Address::parse("<192.0.2.7:9618?alias=cm.example.org>").alias, "cm.example.org");
  EXPECT_EQ(Address::parse("192.0.2.7").alias, "");
}

TEST(Listener, AdvertisesItsForwardingHostAndItsPrivateAddress) {
  boost::asio::io_context context;
  const Listener listener{
      context.get_executor(),
      loopback_with("TCP_FORWARDING_HOST = 192.0.2.7\nHOST_ALIAS = cm.example.org\n"
                    "PRIVATE_NETWORK_INTERFACE = 127.0.0.1\nPRIVATE_NETWORK_NAME = inside\n"),
      {}};
  const auto address = Address::parse(listener.address());
  EXPECT_EQ(address.alias, "cm.example.org");
  EXPECT_THAT(address.alternatives, ElementsAre(Endpoint{"192.0.2.7", address.port}));
  EXPECT_THAT(address.endpoints("outside"), ElementsAre(Endpoint{"192.0.2.7", address.port}));
  EXPECT_EQ(address.endpoints("inside").front(), (Endpoint{"127.0.0.1", address.port}));
}

TEST(Listener, SaysWhenItsPortIsTaken) {
  boost::asio::io_context context;
  const NetworkSettings network = loopback_with("");
  const Listener first{context.get_executor(), network, {}};
  const Inheritance same{.wanted_port = Address::parse(first.address()).port};
  EXPECT_THAT([&] { Listener(context.get_executor(), network, same); },
              ThrowsMessage<Error>(HasSubstr(std::to_string(same.wanted_port) + " is in use")));
}

TEST(NetworkSettings, PortsOfOneDirectionWinOverTheGeneralOnes) {
  const auto network =
      loopback_with("LOWPORT = 2000\nHIGHPORT = 2100\nOUT_LOWPORT = 3000\nOUT_HIGHPORT = 3100\n");
  EXPECT_EQ(network.incoming_ports.low, 2000);
  EXPECT_EQ(network.outgoing_ports.high, 3100);
  EXPECT_THAT(network.warnings, testing::IsEmpty());
}

TEST(NetworkSettings, AFaultyRangeOfPortsIsNamedAndStopsNothing) {
  const struct {
    const char* lines;
    int low, high;
  } cases[] = {{"LOWPORT = 2000\n", 0, 0},
               {"LOWPORT = 2000\nHIGHPORT = 2100\nIN_HIGHPORT = 2000\n", 2000, 2100},
               {"LOWPORT = 2000\nHIGHPORT = 2100\nIN_LOWPORT = 2000\n", 0, 0},
               {"LOWPORT = 3000\nHIGHPORT = 2000\n", 0, 0},
               {"LOWPORT = 600\nHIGHPORT = 1023\n", 0, 0},
               {"LOWPORT = 600\nHIGHPORT = 2000\n", 1024, 2000}};
  for (const auto& [lines, low, high] : cases) {
    const auto network = loopback_with(lines);
    EXPECT_EQ(network.incoming_ports.low, low) << lines;
    EXPECT_EQ(network.incoming_ports.high, high) << lines;
    EXPECT_EQ(network.warnings.size(), 1) << lines;
  }
}

TEST(NetworkSettings, AFamilyThatIsOffGivesNoAddress) {
  EXPECT_EQ(loopback_with("ENABLE_IPV4 = Auto\n").own_ip(), "127.0.0.1");
  EXPECT_EQ(loopback_with("ENABLE_IPV4 = false\n").own_ip(), "");
}

}  // namespace
}  // namespace parley::cedar
