#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "accounting/ledger/ledger.hpp"

// The rules for changing an account by hand, for condor_userprio and `parley userprio` alike.
namespace parley::accounting {

struct AccountEdit {
  enum class Kind : std::uint8_t {
    // These take a real number.
    factor,
    priority,
    usage,
    // These take a whole number. For a reset it is the time from which usage counts anew.
    ceiling,
    floor,
    first_charged,
    last_charged,
    reset,
    reset_all,
    // This takes no value.
    remove
  };

  Kind kind;
  std::string name{};  ///< Of a submitter or a group.
  std::variant<std::int64_t, double> value{};
  std::int64_t now = 0;  ///< Leases that have expired by then end first, or they would undo the edit.
};

/// An edit that sets a value opens an account for a new submitter. Throws InputError for a bad name or value,
/// and then the ledger is unchanged.
void apply_edit(Ledger& ledger, const AccountEdit& edit);

/// Sets a factor, ceiling or floor until a time, or cancels that.
struct LeaseEdit {
  Leased setting;
  std::string name{};
  std::int64_t now = 0;
  std::optional<std::int64_t> until{};   ///< Nothing cancels the lease.
  decltype(AccountEdit::value) value{};  ///< As for an AccountEdit of that setting.
};

/// Throws InputError as for any edit, and also if `until` has passed, if a lease is running already, or if
/// there is none to cancel.
void apply_edit(Ledger& ledger, const LeaseEdit& edit);

[[nodiscard]] AccountEdit::Kind kind_of(Leased setting);

/// Why an edit may not open an account of that name, or nothing if it may. The sentence refers to the name as
/// `subject`. An account that exists can be edited whatever its name.
[[nodiscard]] std::optional<std::string> new_name_refusal(std::string_view name, std::string_view subject);

/// As in HTCondor, a negative value removes the ceiling or the floor.
void set_ceiling(Account& account, std::int64_t ceiling);
void set_floor(Account& account, std::int64_t floor);

}  // namespace parley::accounting
