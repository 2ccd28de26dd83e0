#pragma once

#include <cstdint>
#include <memory>

#include "config/configuration.hpp"
#include "negotiator/cedar/security/inheritance.hpp"

namespace parley::cedar {

enum class Level : std::uint8_t { anyone, read, write, administrator, daemon, negotiator, advertise_schedd };

/// A set of levels.
class Levels {
 public:
  [[nodiscard]] bool has(Level level) const { return (bits_ & bit(level)) != 0; }
  void add(Level level) { bits_ |= bit(level); }

 private:
  static unsigned bit(Level level) { return 1U << static_cast<unsigned>(level); }

  unsigned bits_ = 0;
};

/// Whose knobs apply: a daemon's, or those of a tool that a user runs.
enum class Role : std::uint8_t { daemon, tool };

/// The security knobs, checked, and the sessions inherited from condor_master. Immutable; safe on any thread.
class Security;

/// Throws InputError.
[[nodiscard]] std::shared_ptr<const Security> read_security(const config::Configuration& configuration,
                                                            Role role, const Inheritance& inheritance = {});

}  // namespace parley::cedar
