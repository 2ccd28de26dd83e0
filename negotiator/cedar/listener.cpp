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

/// The address of a socket that is not behind the shared port.
std::string own_port_address(Endpoint own, const NetworkSettings& network) {
  if (own.host == any_address_like(own.host)) {
    const std::string& chosen = network.own_ip_like(own.host);
    if (chosen.empty()) throw InputError{network.no_interface};
    own.host = chosen;
  }
  Address address{
      .host = own.host, .port = own.port, .private_network = network.private_network, .alias = network.alias};
  if (!network.forwarding_host.empty())
    address.host = forwarding_ip(addresses_of(network.forwarding_host).found, own.host);
  if (!network.private_ip.empty() && network.private_ip != address.host)
    address.private_endpoint = {network.private_ip, own.port};
  return address.to_advertise();
}

}  // namespace

std::string forwarding_ip(const std::vector<std::string>& ips, std::string_view own_ip) {
  if (ips.empty()) throw Error{"DNS gives no address for TCP_FORWARDING_HOST"};
  const auto alike = std::ranges::find(ips, is_ipv6(own_ip), is_ipv6);
  return alike != ips.end() ? *alike : ips.front();
}

Listener::Listener(const Executor& executor, const NetworkSettings& network, const Inheritance& inheritance)
    : shared_port_file_{network.shared_port_file}, shared_port_name_{inheritance.shared_port_name} {
  if (inheritance.listener >= 0) {
    socket_.emplace(executor, inheritance.listener);
  } else if (inheritance.wanted_port == 0 && network.uses_shared_port &&
             !address_in(shared_port_file_).empty()) {
    listen_behind_shared_port(executor, network, inheritance.wanted_socket);
  } else {
    listen_on_tcp(executor, network, inheritance.wanted_port);
  }
  if (shared_port_name_.empty()) {
    address_ = own_port_address(socket_->local(), network);
  } else {
    address_ = behind_shared_port(inheritance.master_address, shared_port_name_);
    refresh();
  }
}

void Listener::listen_behind_shared_port(const Executor& executor, const NetworkSettings& network,
                                         const std::string& name) {
  shared_port_name_ =
      name.empty() ? fmt::format("negotiator_{}_{}", getpid(), to_hex(random_bytes(4))) : name;
  const std::filesystem::path file = network.socket_folder / shared_port_name_;
  std::error_code ignored;  // If this fails, listening fails too and gives the cause.
  std::filesystem::create_directories(network.socket_folder, ignored);
  try {
    if (file.filename() != shared_port_name_) throw Error{"-sock takes a name, not a path"};
    // A daemon that was killed leaves its socket behind.
    if (std::filesystem::is_socket(file, ignored)) std::filesystem::remove(file, ignored);
    socket_ = Socket::listen_at_path(executor, file);
  } catch (const Error& error) {
    throw Error{fmt::format("cannot listen at {} (DAEMON_SOCKET_DIR): {}", file.native(), error.what())};
  }
  own_socket_file_ = file;
}

void Listener::listen_on_tcp(const Executor& executor, const NetworkSettings& network, std::uint16_t port) {
  if (network.own_ip().empty()) throw InputError{network.no_interface};
  const std::string ip = network.binds_all_interfaces ? any_address_like(network.own_ip()) : network.own_ip();
  try {
    socket_ = Socket::listen(executor, ip, port == 0 ? network.incoming_ports : PortRange{port, port});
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
