#include "negotiator/cedar/wire/stream.hpp"

#include <gmock/gmock.h>
#include <sys/socket.h>
#include <unistd.h>

#include <exception>
#include <string>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/io_context.hpp>

#include "negotiator/cedar/net/socket.hpp"
#include "negotiator/process/printable.hpp"

namespace parley::cedar {
namespace {

TEST(Stream, APeerThatHangsUpIsToldApartByTypeAndNamed) {
  int ends[2];
  ASSERT_EQ(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
  close(ends[1]);
  boost::asio::io_context context;
  Stream stream{Socket{context.get_executor(), ends[0]}, "the schedd"};
  boost::asio::co_spawn(context, stream.exchange(), [](const std::exception_ptr& thrown) {
    if (thrown) std::rethrow_exception(thrown);
  });
  EXPECT_THAT([&] { context.run(); },
              testing::ThrowsMessage<ClosedByPeer>(testing::StrEq("the schedd: it closed the connection")));
}

TEST(PeerText, IsQuotedAsShortPrintableAscii) {
  EXPECT_EQ(printable_excerpt("a\n\xff\xc3\xa9"), R"(a\x0a\xff\xc3\xa9)");
  EXPECT_EQ(printable_excerpt(std::string(201, 'a')), std::string(200, 'a'));
}

}  // namespace
}  // namespace parley::cedar
