#include "tests/fuzz/memory_socket.hpp"

#include <algorithm>
#include <exception>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/io_context.hpp>

#include "negotiator/cedar/ccb.hpp"
#include "negotiator/cedar/net/blocking.hpp"
#include "negotiator/cedar/net/resolve.hpp"
#include "tests/fuzz/target.hpp"

namespace parley {
namespace {

std::string_view unread;
std::size_t piece_bytes = 0;

}  // namespace

void fuzz::converse(std::string_view bytes, std::size_t piece, cedar::Task<> task) {
  unread = bytes;
  piece_bytes = piece;
  boost::asio::io_context context{1};
  std::exception_ptr failure;
  boost::asio::co_spawn(context, std::move(task),
                        [&](const std::exception_ptr& thrown) { failure = thrown; });
  context.run();
  if (failure) std::rethrow_exception(failure);
}

namespace cedar {

Socket::Socket(const Executor& /*executor*/, int /*descriptor*/) {}

Task<Socket> Socket::connect(Endpoint /*endpoint*/, Source /*source*/,  // NOLINT(performance-*)
                             Deadline /*deadline*/) {
  co_return Socket{Executor{}, -1};
}

Task<std::size_t> Socket::read_some(std::span<char> space, Deadline /*deadline*/) {
  fuzz::require(!space.empty(), "there is room to read into");
  if (unread.empty()) throw ClosedByPeer{};
  const std::size_t count = unread.copy(space.data(), std::min(space.size(), piece_bytes));
  unread.remove_prefix(count);
  co_return count;
}

Task<std::size_t> Socket::write_some(std::string_view bytes, Deadline /*deadline*/) {
  co_return bytes.size();
}

bool Socket::is_readable() const {
  return !unread.empty();
}

Endpoint Socket::local() const {
  return {"127.0.0.1", 9618};
}

Endpoint Socket::remote() const {
  return {"127.0.0.1", 40000};
}

bool Socket::is_within_host() const {
  return true;
}

Task<> pause_for(Clock::duration /*time*/) {
  co_return;
}

Task<bool> run_blocking(std::function<void()> work, Deadline /*deadline*/) {  // NOLINT(performance-*)
  work();
  co_return true;
}

Task<std::vector<std::string>> resolve(std::string host, Deadline /*deadline*/) {  // NOLINT(performance-*)
  co_return std::vector<std::string>(1, host);
}

Task<Stream> connect_through_broker(Client& /*client*/, const Address& /*address*/,
                                    const Security& /*security*/, Deadline /*deadline*/) {
  throw Error{"there is no broker"};
}

}  // namespace cedar
}  // namespace parley
