#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "accounting/groups/group_tree.hpp"
#include "accounting/ledger/waiting.hpp"

namespace parley::accounting {

inline constexpr double kMinPriority = 0.5;
inline constexpr double kMinFactor = 1;
/// Keeps effective priorities, and sums of their ratios, finite.
inline constexpr double kMaxFactor = 1e100;

/// The claims that a submitter or a group holds.
struct Use {
  std::int64_t slots = 0;
  double weight = 0;

  friend bool operator==(const Use&, const Use&) = default;
};

/// The settings of an account that can be given for a limited time. The database stores these numbers.
enum class Leased : std::uint8_t { factor, ceiling, floor };
inline constexpr std::array kAllLeased{Leased::factor, Leased::ceiling, Leased::floor};

struct Lease {
  std::int64_t expires = 0;
  double former = 0;  ///< The value that the setting goes back to; -1 for no ceiling.

  friend bool operator==(const Lease&, const Lease&) = default;
};
using Leases = std::map<Leased, Lease>;

/// The record of a submitter or a group.
struct Account {
  double real_priority = kMinPriority;
  double factor = 0;  ///< Below kMinFactor until a cycle or an administrator gives it one.
  std::optional<std::int64_t> ceiling{};
  std::int64_t floor = 0;
  Use use{};  ///< As the latest cycle's slot ads showed it.
  double slot_seconds = 0;
  double weight_seconds = 0;
  std::int64_t first_charged = 0;
  std::int64_t last_charged = 0;
  /// For a group: when it last got a slot from allocate_remainders(), or had no demand.
  std::int64_t last_remainder_slot = 0;
  /// For a group: the weight that its subgroups hold. It counts for its priority, but is not charged to it.
  double subgroup_weight = 0;
  Leases leases{};

  /// Lower is better.
  [[nodiscard]] double effective_priority() const { return real_priority * factor; }

  friend bool operator==(const Account&, const Account&) = default;
};

struct Ledger {
  std::int64_t updated = 0;  ///< When priorities last aged; 0 if never.
  std::map<std::string, Account, std::less<>> submitters{};
  std::map<std::string, Account, ascii::ILess> groups{};
  Waiting waiting{};
  /// The work lost to preemption so far, as amount times seconds, by group and resource.
  std::map<std::string, std::map<std::string, double>, ascii::ILess> preempted{};

  [[nodiscard]] bool has_accounts() const { return !submitters.empty() || !groups.empty(); }
};

struct PriorityRules {
  double halflife = 86400;
  double default_factor = 1000;
  double remote_factor = 1e7;
  double nice_user_factor = 1e10;
  std::string local_domain{};
  std::int64_t cycle_interval = 60;  ///< NEGOTIATOR_INTERVAL.

  [[nodiscard]] static PriorityRules from(const config::Configuration& configuration);
};

/// The submitter's account, or a new one. If it has no factor yet, it gets the one that the rules give.
[[nodiscard]] Account account_of(const Ledger& ledger, std::string_view submitter, const GroupTree& tree,
                                 const PriorityRules& rules);

/// Whether use is charged for the time between two cycles. A gap of over 62 days is not: either the clock was
/// wrong, or the claims from before the gap have long ended.
[[nodiscard]] bool is_charged(std::int64_t start, std::int64_t end);

/// Charges the time since `ledger.updated` to each account's use, decays the priorities, and ends the leases
/// that have expired. `ledger.updated` never goes back, so no time is charged twice.
void age(Ledger& ledger, std::int64_t now, const PriorityRules& rules);

/// Every submitter that a cycle met, with or without claims.
using UseBySubmitter = std::map<std::string, Use, std::less<>>;

/// Replaces the use of all submitters and groups, and opens accounts for new submitters.
void observe(Ledger& ledger, const UseBySubmitter& use, const GroupTree& tree, const PriorityRules& rules);

}  // namespace parley::accounting
