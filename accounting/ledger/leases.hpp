#pragma once

#include <cstdint>
#include <string_view>
#include <variant>

#include "accounting/ledger/ledger.hpp"

// A factor, ceiling or floor that goes back to its former value at a given time, as from HTCondor 25.11.
namespace parley::accounting {

/// How a setting and its lease are named.
struct LeaseNames {
  std::string_view word;  ///< For people, and in JSON.
  // HTCondor's attributes.
  std::string_view value;
  std::string_view former;
  std::string_view expires;
};
[[nodiscard]] const LeaseNames& names_of(Leased setting);

/// What an account has if the setting was never given.
[[nodiscard]] double unset_value(Leased setting);

/// The value that the lease will put back: a real number for a factor, and otherwise a whole one.
[[nodiscard]] std::variant<std::int64_t, double> former_value(Leased setting, const Lease& lease);

/// Remembers the setting's present value, to go back to. False if it has a lease already.
[[nodiscard]] bool begin_lease(Account& account, Leased setting, std::int64_t expires);
/// Puts the former value back. False if the setting has no lease.
bool end_lease(Account& account, Leased setting);
void end_expired_leases(Account& account, std::int64_t now);
void end_expired_leases(Ledger& ledger, std::int64_t now);

}  // namespace parley::accounting
