#include "negotiator/cedar/listener.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <fstream>

#include "negotiator/cedar/wire/channel.hpp"
#include "negotiator/cedar/wire/commands.hpp"
#include "negotiator/cedar/wire/handshake_ad.hpp"

namespace parley::cedar {
namespace {

/// The address in the shared port's ad file. It is empty if no shared port runs.
std::string address_in(const std::filesystem::path& ad_file) {
  std::ifstream file{ad_file};
  HandshakeAd ad;
  for (std::string line; std::getline(file, line);) ad.add_line(line);
  return ad.text("MyAddress");
}

}  // namespace

Listener::Listener(const Executor& executor, const config::Configuration& configuration,
                   const Inheritance& inheritance)
    : shared_port_file_{configuration.text("SHARED_PORT_DAEMON_AD_FILE").value_or("")},
      shared_port_name_{inheritance.shared_port_name} {
  if (inheritance.listener >= 0) {
    socket_.emplace(executor, inheritance.listener);
  } else if (configuration.boolean("USE_SHARED_PORT") && !address_in(shared_port_file_).empty()) {
    listen_behind_shared_port(executor, configuration);
  } else {
    listen_on_tcp(executor, configuration);
  }
  if (shared_port_name_.empty()) {
    Endpoint own = socket_->local();
    if (own.host == "0.0.0.0") own.host = configuration.text("IPV4_ADDRESS").value_or("127.0.0.1");
    if (own.host == "::") own.host = configuration.text("IPV6_ADDRESS").value_or("::1");
    address_ = fmt::format("<{}?noUDP>", own.text());
  } else {
    address_ = behind_shared_port(inheritance.master_address, shared_port_name_);
    refresh();
  }
}

void Listener::listen_behind_shared_port(const Executor& executor,
                                         const config::Configuration& configuration) {
  std::filesystem::path folder = configuration.text("DAEMON_SOCKET_DIR").value_or("auto");
  if (ascii::iequals(folder.native(), "auto"))
    folder = configuration.text("LOCK").value_or("") + "/daemon_sock";
  shared_port_name_ = fmt::format("negotiator_{}_{}", getpid(), to_hex(random_bytes(2)));
  const std::filesystem::path file = folder / shared_port_name_;
  std::error_code ignored;  // If this fails, listening fails too and gives the cause.
  std::filesystem::create_directories(folder, ignored);
  try {
    socket_ = Socket::listen_at_path(executor, file);
  } catch (const Error& error) {
    throw Error{fmt::format("cannot listen at {} (DAEMON_SOCKET_DIR): {}", file.native(), error.what())};
  }
  own_socket_file_ = file;
}

void Listener::listen_on_tcp(const Executor& executor, const config::Configuration& configuration) {
  std::string ip = configuration.text("IP_ADDRESS").value_or("");
  if (ip.empty()) {
    throw InputError{
        configuration.diagnostic("NETWORK_INTERFACE", "NETWORK_INTERFACE names no interface of this host")};
  }
  if (configuration.boolean("BIND_ALL_INTERFACES")) ip = ip.find(':') == std::string::npos ? "0.0.0.0" : "::";
  try {
    socket_ = Socket::listen(executor, ip);
  } catch (const Error& error) {
    throw Error{fmt::format("cannot listen on {}: {}", ip, error.what())};
  }
}

void Listener::refresh() {
  if (shared_port_name_.empty()) return;
  const std::string shared = address_in(shared_port_file_);
  if (!shared.empty()) address_ = behind_shared_port(shared, shared_port_name_);
  // Programs that clean the folder remove a socket file that has not been touched for a long time.
  std::error_code ignored;
  std::filesystem::last_write_time(own_socket_file_, std::filesystem::file_time_type::clock::now(), ignored);
}

Task<Socket> Listener::caller_socket(Socket accepted, Deadline deadline) const {
  if (shared_port_name_.empty()) co_return accepted;
  Channel expected{""};
  expected.put_int(command::kSharedPortPass);
  expected.end_message();
  // Read exactly the greeting: the descriptor comes with the next byte, and a plain read would drop it.
  std::string greeting(expected.output().size(), '\0');
  for (std::span<char> rest = greeting; !rest.empty();) {
    const std::size_t count = co_await accepted.read_some(rest, deadline);
    rest = rest.subspan(count);
  }
  if (greeting != expected.output()) throw Error{"it does not speak as a shared port does"};
  co_return co_await accepted.receive_socket(deadline);
}

void Listener::close() {
  if (socket_) socket_->close("the server has stopped");
  std::error_code ignored;
  std::filesystem::remove(std::exchange(own_socket_file_, {}), ignored);
}

}  // namespace parley::cedar
