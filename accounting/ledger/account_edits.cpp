#include "accounting/ledger/account_edits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>
#include <utility>

#include "accounting/ledger/leases.hpp"
#include "classad/diagnostic.hpp"

namespace parley::accounting {
namespace {

constexpr std::size_t kMaxNameBytes = 1024;
constexpr double kMaxEditedTime = 1e15;

[[noreturn]] void refuse_edit(std::string message) {
  throw InputError{{}, std::move(message)};
}

/// The control characters include U+0080 to U+009F, in UTF-8.
bool has_blank_or_control(std::string_view name) {
  unsigned char previous = 0;
  for (const unsigned char byte : name) {
    if (byte <= ' ' || byte == 0x7f || (previous == 0xc2 && byte >= 0x80 && byte < 0xa0)) return true;
    previous = byte;
  }
  return false;
}

template <typename Number>
Number value_within(const AccountEdit& edit, double min, double max) {
  assert(std::holds_alternative<Number>(edit.value));
  const Number value = std::get<Number>(edit.value);
  if (static_cast<double>(value) >= min && static_cast<double>(value) <= max) return value;
  refuse_edit(fmt::format("the value must be from {:g} to {:g}, not {}", min, max, value));
}

std::int64_t time_value(const AccountEdit& edit) {
  return value_within<std::int64_t>(edit, 0, kMaxEditedTime);
}

/// A ceiling or a floor, or -1 for none.
std::int64_t limit_value(const AccountEdit& edit) {
  return value_within<std::int64_t>(edit, -1, 0x1p63);
}

Account& account_to_edit(Ledger& ledger, const AccountEdit& edit) {
  using Kind = AccountEdit::Kind;
  if (const auto found = ledger.submitters.find(edit.name); found != ledger.submitters.end()) {
    end_expired_leases(found->second, edit.now);
    return found->second;
  }
  if (const auto found = ledger.groups.find(edit.name); found != ledger.groups.end()) {
    if (edit.kind == Kind::factor || edit.kind == Kind::ceiling || edit.kind == Kind::floor)
      refuse_edit("a group's factor and quota are set in the configuration");
    return found->second;
  }
  if (edit.kind == Kind::reset || edit.kind == Kind::remove) refuse_edit("there is no such account");
  if (auto refusal = new_name_refusal(edit.name, "the name")) refuse_edit(*std::move(refusal));
  return ledger.submitters[edit.name];
}

void reset_usage(Account& account, std::int64_t now) {
  account.slot_seconds = 0;
  account.weight_seconds = 0;
  account.first_charged = now;
}

}  // namespace

// Each value is checked before account() can open an account. The right side of `=` is evaluated first.
void apply_edit(Ledger& ledger, const AccountEdit& edit) {
  using Kind = AccountEdit::Kind;
  const auto account = [&]() -> Account& { return account_to_edit(ledger, edit); };
  switch (edit.kind) {
    case Kind::factor:
      account().factor = value_within<double>(edit, kMinFactor, kMaxFactor);
      return;
    case Kind::priority:
      account().real_priority = std::max(kMinPriority, value_within<double>(edit, 0, kMaxFactor));
      return;
    case Kind::usage:
      account().weight_seconds = value_within<double>(edit, 0, kMaxFactor);
      return;
    case Kind::ceiling: {
      const std::int64_t ceiling = limit_value(edit);
      return set_ceiling(account(), ceiling);
    }
    case Kind::floor: {
      const std::int64_t floor = limit_value(edit);
      return set_floor(account(), floor);
    }
    case Kind::first_charged:
      account().first_charged = time_value(edit);
      return;
    case Kind::last_charged:
      account().last_charged = time_value(edit);
      return;
    case Kind::reset:
      return reset_usage(account(), time_value(edit));
    case Kind::reset_all:
      for (auto& [name, each] : ledger.submitters) reset_usage(each, time_value(edit));
      for (auto& [name, each] : ledger.groups) reset_usage(each, time_value(edit));
      return;
    case Kind::remove:
      account();  // Refuses a name that has no account.
      if (ledger.submitters.erase(edit.name) == 0) ledger.groups.erase(edit.name);
      return;
  }
}

void apply_edit(Ledger& ledger, const LeaseEdit& edit) {
  // The work is done on a copy, so that a refusal changes nothing.
  Ledger copy{.groups = ledger.groups};
  if (const auto found = ledger.submitters.find(edit.name); found != ledger.submitters.end())
    copy.submitters.insert(*found);
  const AccountEdit change{kind_of(edit.setting), edit.name, edit.value, edit.now};
  Account& account = account_to_edit(copy, change);
  const std::string setting = fmt::format("the {} of {:.200}", names_of(edit.setting).word, edit.name);
  if (edit.until) {
    if (*edit.until <= edit.now) refuse_edit("a lease must end in the future");
    if (static_cast<double>(*edit.until) > kMaxEditedTime) refuse_edit("the lease is too long");
    if (edit.setting == Leased::floor) value_within<std::int64_t>(change, 0, 0x1p63);
    if (!begin_lease(account, edit.setting, *edit.until))
      refuse_edit(setting + " has a lease already; cancel that first");
    apply_edit(copy, change);
  } else if (!end_lease(account, edit.setting)) {
    refuse_edit(setting + " has no lease");
  }
  ledger.submitters[edit.name] = std::move(account);
}

AccountEdit::Kind kind_of(Leased setting) {
  using Kind = AccountEdit::Kind;
  if (setting == Leased::factor) return Kind::factor;
  return setting == Leased::ceiling ? Kind::ceiling : Kind::floor;
}

std::optional<std::string> new_name_refusal(std::string_view name, std::string_view subject) {
  if (name.size() > kMaxNameBytes) return fmt::format("a name may have at most {} bytes", kMaxNameBytes);
  const auto at = name.rfind('@');
  if (at == std::string_view::npos || at == 0 || at + 1 == name.size() || has_blank_or_control(name))
    return fmt::format("{} is not a submitter's full name, such as physics.ada@example.org", subject);
  return std::nullopt;
}

void set_ceiling(Account& account, std::int64_t ceiling) {
  account.ceiling = ceiling < 0 ? std::nullopt : std::optional{ceiling};
}

void set_floor(Account& account, std::int64_t floor) {
  account.floor = std::max<std::int64_t>(0, floor);
}

}  // namespace parley::accounting
