#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace parley::cedar {

/// What condor_master hands over to a daemon that it starts. Empty for one started by hand.
struct Inheritance {
  int master_pid = 0;
  std::string master_address{};
  int listener = -1;               ///< A listening socket, or -1.
  std::string shared_port_name{};  ///< Set if connections to that socket come through the shared port.
  // Sessions as text. They are secrets.
  std::string master_session{};
  std::string family_session{};
  // From -p and -sock. They count only if there is no listener, since the master has already acted on them.
  std::uint16_t wanted_port = 0;
  std::string wanted_socket{};

  /// Reads the values of CONDOR_INHERIT and CONDOR_PRIVATE_INHERIT. Throws Error.
  [[nodiscard]] static Inheritance parse(std::string_view open_part, std::string_view private_part);
};

/// Moves the inheritance out of the environment. Call it once, before any thread starts. Throws Error.
[[nodiscard]] Inheritance take_inheritance();

}  // namespace parley::cedar
