#include "accounting/ledger/leases.hpp"

#include <algorithm>

#include "accounting/ledger/account_edits.hpp"

namespace parley::accounting {
namespace {

double value_of(const Account& account, Leased setting) {
  if (setting == Leased::factor) return account.factor;
  return static_cast<double>(setting == Leased::ceiling ? account.ceiling.value_or(-1) : account.floor);
}

}  // namespace

const LeaseNames& names_of(Leased setting) {
  static constexpr std::array<LeaseNames, kAllLeased.size()> kNames{{
      {"factor", "PriorityFactor", "PriorityFactorPreLeaseValue", "PriorityFactorLeaseExpiration"},
      {"ceiling", "Ceiling", "CeilingPreLeaseValue", "CeilingLeaseExpiration"},
      {"floor", "Floor", "FloorPreLeaseValue", "FloorLeaseExpiration"},
  }};
  return kNames.at(static_cast<std::size_t>(setting));
}

double unset_value(Leased setting) {
  return value_of({}, setting);
}

std::variant<std::int64_t, double> former_value(Leased setting, const Lease& lease) {
  constexpr double kMaxLimit = 1e18;
  if (setting == Leased::factor) return std::clamp(lease.former, 0.0, kMaxFactor);
  return static_cast<std::int64_t>(std::clamp(lease.former, -1.0, kMaxLimit));
}

bool begin_lease(Account& account, Leased setting, std::int64_t expires) {
  return account.leases.try_emplace(setting, Lease{expires, value_of(account, setting)}).second;
}

bool end_lease(Account& account, Leased setting) {
  const auto lease = account.leases.extract(setting);
  if (!lease) return false;
  const auto former = former_value(setting, lease.mapped());
  if (setting == Leased::factor) account.factor = std::get<double>(former);
  if (setting == Leased::ceiling) set_ceiling(account, std::get<std::int64_t>(former));
  if (setting == Leased::floor) set_floor(account, std::get<std::int64_t>(former));
  return true;
}

void end_expired_leases(Account& account, std::int64_t now) {
  for (const Leased setting : kAllLeased) {
    const auto lease = account.leases.find(setting);
    if (lease != account.leases.end() && lease->second.expires <= now) end_lease(account, setting);
  }
}

void end_expired_leases(Ledger& ledger, std::int64_t now) {
  for (auto& [name, account] : ledger.submitters) end_expired_leases(account, now);
}

}  // namespace parley::accounting
