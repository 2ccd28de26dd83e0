#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "accounting/journal/journal.hpp"
#include "accounting/ledger/leases.hpp"
#include "classad/literal_text.hpp"

namespace parley::accounting {
namespace {

// These bound the size of the file, even if a damaged account shows an absurd number of claims.
constexpr std::int64_t kMaxClaims = 1'000'000;
constexpr double kMaxBytesOfClaims = 256 << 20;

/// In HTCondor's journal a blank ends a key, and a string cannot end in a backslash.
bool fits_a_key(std::string_view name) {
  return !name.ends_with('\\') && std::ranges::none_of(name, [](unsigned char c) { return c <= ' '; });
}

/// The fraction of each submitter's claims that gets a record. Those records still carry its whole weight.
double fraction_of_claims_that_fits(const Ledger& ledger) {
  constexpr std::size_t kBytesBesideName = 220;
  double bytes = 0;
  for (const auto& [name, account] : ledger.submitters) {
    const auto claims = static_cast<double>(std::clamp<std::int64_t>(account.use.slots, 0, kMaxClaims));
    bytes += claims * static_cast<double>(kBytesBesideName + classad::old_string_literal(name).size());
  }
  return kMaxBytesOfClaims / std::max(bytes, kMaxBytesOfClaims);
}

class JournalWriter {
 public:
  JournalWriter(std::int64_t updated, double fraction_of_claims)
      : updated_{updated},
        fraction_of_claims_{fraction_of_claims},
        text_{fmt::format("107 1 CreationTimestamp {}\n", updated)} {}

  void add_submitter(const std::string& name, const Account& account) {
    add_account(name, account);
    for (const auto& [setting, lease] : account.leases) add_lease(setting, lease);
    add_claims(name, account.use);
  }

  void add_group(const std::string& name, const Account& account) {
    add_account(name, account);
    set("HierWeightedResourcesUsed", account.use.weight + account.subgroup_weight);
  }

  /// The time comes last, so that a copy that was cut short has none.
  std::string finish() {
    create("Accountant.");
    if (updated_ != 0) set("LastUpdateTime", updated_);
    return std::move(text_);
  }

 private:
  void create(std::string key) {
    key_ = std::move(key);
    fmt::format_to(std::back_inserter(text_), "101 {} * *\n", key_);
  }

  void set(std::string_view name, std::string_view value) {
    fmt::format_to(std::back_inserter(text_), "103 {} {} {}\n", key_, name, value);
  }
  void set(std::string_view name, std::int64_t value) { set(name, fmt::to_string(value)); }
  void set(std::string_view name, double value) { set(name, fmt::format("{:#}", value)); }

  void add_account(const std::string& name, const Account& account) {
    create("Customer." + name);
    set("Priority", account.real_priority);
    if (account.factor >= kMinFactor) set("PriorityFactor", account.factor);
    if (account.ceiling) set("Ceiling", *account.ceiling);
    if (account.floor != 0) set("Floor", account.floor);
    set("ResourcesUsed", account.use.slots);
    set("WeightedResourcesUsed", account.use.weight);
    set("AccumulatedUsage", account.slot_seconds);
    set("WeightedAccumulatedUsage", account.weight_seconds);
    set("BeginUsageTime", account.first_charged);
    set("LastUsageTime", account.last_charged);
  }

  void add_lease(Leased setting, const Lease& lease) {
    const LeaseNames& names = names_of(setting);
    std::visit([&](auto former) { set(names.former, former); }, former_value(setting, lease));
    set(names.expires, lease.expires);
  }

  /// condor_negotiator starts by recounting each account's use from its records of claims, so without any the
  /// time until its first cycle would be free. So made-up claims are written. The first cycle finds no such
  /// slots and ends them, and charges the real claims from the same moment.
  void add_claims(const std::string& submitter, const Use& use) {
    const auto held = static_cast<double>(std::min(use.slots, kMaxClaims));
    const auto count = static_cast<std::int64_t>(std::ceil(held * fraction_of_claims_));
    const std::string user = classad::old_string_literal(submitter);
    for (std::int64_t claim = 0; claim < count; ++claim) {
      const double each = std::floor(use.weight / static_cast<double>(count));
      create(fmt::format("Resource.parley{}@<exported>", ++claims_));
      set("RemoteUser", user);
      set("SlotWeight", claim == 0 ? use.weight - each * static_cast<double>(count - 1) : each);
      set("StartTime", updated_);
    }
  }

  std::int64_t updated_;
  double fraction_of_claims_;
  std::string text_;
  std::string key_;
  std::size_t claims_ = 0;
};

}  // namespace

std::string journal_text(const Ledger& ledger, std::vector<Diagnostic>& warnings) {
  const auto leave_out = [&](const std::string& name) {
    warnings.push_back(
        {.message = fmt::format("the account {:?} was left out: HTCondor cannot hold its name", name)});
  };
  JournalWriter writer{ledger.updated, fraction_of_claims_that_fits(ledger)};
  for (const auto& [name, account] : ledger.groups) {
    fits_a_key(name) ? writer.add_group(name, account) : leave_out(name);
  }
  for (const auto& [name, account] : ledger.submitters) {
    fits_a_key(name) && !ledger.groups.contains(name) ? writer.add_submitter(name, account) : leave_out(name);
  }
  return writer.finish();
}

}  // namespace parley::accounting
