#include "negotiator/daemon/service/account_edits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "classad/literal_text.hpp"
#include "negotiator/process/printable.hpp"

namespace parley::daemon {
namespace {

using accounting::Account;
using accounting::Ledger;
using Kind = AccountEdit::Kind;

constexpr std::size_t kLongestName = 1024;
constexpr double kMaxWhole = 1e15;

[[noreturn]] void refuse(std::string message) {
  throw InputError{{}, std::move(message)};
}

double within(double value, double least, double greatest) {
  if (value >= least && value <= greatest) return value;
  refuse(fmt::format("the value must be from {:g} to {:g}, not {}", least, greatest, value));
}

std::int64_t whole(double value, double least = 0) {
  return static_cast<std::int64_t>(within(value, least, kMaxWhole));
}

void check_new_name(std::string_view name) {
  if (name.size() > kLongestName) refuse(fmt::format("a name may have at most {} bytes", kLongestName));
  const auto at = name.rfind('@');
  if (at == std::string_view::npos || at == 0 || at + 1 == name.size() ||
      name.find(' ') != std::string_view::npos || printable(name) != name) {
    refuse("the name is not a submitter's full name, such as physics.ada@example.org");
  }
}

Account& account_for(Ledger& ledger, const AccountEdit& edit) {
  if (const auto found = ledger.submitters.find(edit.name); found != ledger.submitters.end())
    return found->second;
  if (const auto found = ledger.groups.find(edit.name); found != ledger.groups.end()) {
    if (edit.kind == Kind::factor || edit.kind == Kind::ceiling || edit.kind == Kind::floor)
      refuse("a group's factor and quota are set in the configuration");
    return found->second;
  }
  if (edit.kind == Kind::reset || edit.kind == Kind::remove) refuse("there is no such account");
  check_new_name(edit.name);
  return ledger.submitters[edit.name];
}

void reset_usage(Account& account, double now) {
  account.slot_seconds = 0;
  account.weight_seconds = 0;
  account.first_charged = whole(now);
}

}  // namespace

void apply_edit(Ledger& ledger, const AccountEdit& edit) {
  const auto account = [&]() -> Account& { return account_for(ledger, edit); };
  switch (edit.kind) {
    case Kind::factor:
      account().factor = within(edit.value, accounting::kMinFactor, accounting::kMaxFactor);
      return;
    case Kind::ceiling:
      account().ceiling = whole(edit.value, -1) < 0 ? std::nullopt : std::optional{whole(edit.value)};
      return;
    case Kind::floor:
      account().floor = std::max<std::int64_t>(0, whole(edit.value, -1));
      return;
    case Kind::priority:
      account().real_priority =
          std::max(accounting::kMinPriority, within(edit.value, 0, accounting::kMaxFactor));
      return;
    case Kind::usage:
      account().weight_seconds = within(edit.value, 0, accounting::kMaxFactor);
      return;
    case Kind::first_charged:
      account().first_charged = whole(edit.value);
      return;
    case Kind::last_charged:
      account().last_charged = whole(edit.value);
      return;
    case Kind::reset:
      return reset_usage(account(), edit.value);
    case Kind::reset_all:
      for (auto& [name, each] : ledger.submitters) reset_usage(each, edit.value);
      for (auto& [name, each] : ledger.groups) reset_usage(each, edit.value);
      return;
    case Kind::remove:
      account();
      if (ledger.submitters.erase(edit.name) == 0) ledger.groups.erase(edit.name);
      return;
  }
}

double as_typed(double received) {
  constexpr int kDigitsKept = 10;
  const double size = std::abs(received);
  for (int digits = 0; digits < kDigitsKept && std::isfinite(size); ++digits) {
    const double rounded = classad::real_value(fmt::format("{:.{}e}", size, digits)).as_real();
    if (std::abs(rounded - size) <= size * 0x1p-30) return std::copysign(rounded, received);
  }
  return received;
}

}  // namespace parley::daemon
