#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "negotiator/cedar/net/network_settings.hpp"
#include "negotiator/cedar/net/socket.hpp"
#include "negotiator/cedar/security/inheritance.hpp"

namespace parley::cedar {

/// Chooses among the addresses of TCP_FORWARDING_HOST. Throws Error if there are none.
[[nodiscard]] std::string forwarding_ip(const std::vector<std::string>& ips, std::string_view own_ip);

/// The socket on which commands arrive, and the address that leads to it.
class Listener {
 public:
  /// It waits for DNS if the forwarding host is a name. Throws Error or InputError.
  Listener(const Executor& executor, const NetworkSettings& network, const Inheritance& inheritance);
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  ~Listener() { close(); }

  Task<Socket> accept() { return socket_->accept(); }
  Task<> wait_for_caller(Deadline deadline) { return socket_->wait_readable(deadline); }
  /// Gives the caller's socket. Behind the shared port, the accepted connection comes from the shared port,
  /// which passes the caller's socket over it.
  Task<Socket> caller_socket(Socket accepted, Deadline deadline) const;
  /// Reads the shared port's address again.
  void refresh();
  [[nodiscard]] const std::string& address() const { return address_; }
  void close();

 private:
  void listen_behind_shared_port(const Executor& executor, const NetworkSettings& network,
                                 const std::string& name);
  void listen_on_tcp(const Executor& executor, const NetworkSettings& network, std::uint16_t port);

  std::optional<Socket> socket_;
  std::filesystem::path shared_port_file_;
  std::string shared_port_name_;
  std::filesystem::path own_socket_file_;
  std::string address_;
};

}  // namespace parley::cedar
