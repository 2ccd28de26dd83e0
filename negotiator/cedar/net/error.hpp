#pragma once

#include <stdexcept>
#include <string>

namespace parley::cedar {

/// A peer is unreachable or slow, refuses us, or breaks the protocol. what() names the peer and the cause,
/// and never holds a secret.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The peer closed the connection while we waited for its bytes.
class ClosedByPeer : public Error {
 public:
  ClosedByPeer() : Error{kCause} {}
  explicit ClosedByPeer(const std::string& peer) : Error{peer + ": " + kCause} {}

 private:
  static constexpr const char* kCause = "it closed the connection";
};

}  // namespace parley::cedar
