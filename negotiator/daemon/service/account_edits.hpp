#pragma once

#include <cstdint>
#include <string>

#include "accounting/ledger/ledger.hpp"

namespace parley::daemon {

/// A change that condor_userprio asks for.
struct AccountEdit {
  enum class Kind : std::uint8_t {
    factor,
    ceiling,
    floor,
    priority,
    usage,
    first_charged,
    last_charged,
    reset,
    reset_all,
    remove
  };

  Kind kind;
  std::string name{};
  double value = 0;  ///< For the two kinds of reset, the time from which usage counts anew.
};

/// Throws InputError for a bad name or value. The ledger must then be dropped.
void apply_edit(accounting::Ledger& ledger, const AccountEdit& edit);

/// The wire keeps 30 bits of a real, so 1 arrives as 0.9999999995. Gives the shortest number that can have
/// been sent.
[[nodiscard]] double as_typed(double received);

}  // namespace parley::daemon
