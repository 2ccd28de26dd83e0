#include "accounting/ledger/ledger.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <utility>
#include <vector>

#include "accounting/ledger/leases.hpp"

namespace parley::accounting {
namespace {

std::string_view domain_of(std::string_view submitter) {
  const auto at = submitter.rfind('@');
  return at == std::string_view::npos ? std::string_view{} : submitter.substr(at + 1);
}

/// The order of the tests is that of HTCondor's Accountant::GetPriorityFactor.
double configured_factor(std::string_view submitter, const Group& group, const PriorityRules& rules) {
  if (submitter.starts_with("nice-user")) return rules.nice_user_factor;
  if (group.priority_factor != 0) return group.priority_factor;
  if (!rules.local_domain.empty() && rules.local_domain != domain_of(submitter)) return rules.remote_factor;
  return rules.default_factor;
}

double initial_factor(std::string_view submitter, const Group& group, const PriorityRules& rules) {
  return std::min(configured_factor(submitter, group, rules), kMaxFactor);
}

/// The time between two updates.
struct Period {
  std::int64_t start;
  std::int64_t end;
  double seconds;
  double decay;
};

/// The decay is that of HTCondor's Accountant::UpdatePriorities.
void charge(Account& account, const Period& period) {
  assert(period.start < period.end);
  const double charged = account.use.weight * period.seconds;
  const double mean_use = charged / period.seconds + account.subgroup_weight;
  account.real_priority =
      std::max(kMinPriority, account.real_priority * period.decay + mean_use * (1 - period.decay));
  if (account.use == Use{} || !is_charged(period.start, period.end)) return;
  account.weight_seconds += charged;
  account.slot_seconds += static_cast<double>(account.use.slots) * period.seconds;
  if (account.first_charged == 0) account.first_charged = period.start;
  account.last_charged = period.end;
}

void observe_groups(Ledger& ledger, const std::vector<Use>& own_use, const GroupTree& tree) {
  // Groups that left the configuration keep their accounts, but hold nothing.
  for (auto& [name, account] : ledger.groups) {
    account.use = {};
    account.subgroup_weight = 0;
  }
  std::vector<double> below(tree.size());
  for (auto id = static_cast<GroupId>(tree.size()); id-- > kRoot;) {
    Account& account = ledger.groups[tree[id].name];
    account.use = own_use[id];
    account.subgroup_weight = below[id];
    // The root's account stands for the submitters without a group, not for the whole pool.
    if (tree[id].parent != kRoot) below[tree[id].parent] += own_use[id].weight + below[id];
  }
}

}  // namespace

PriorityRules PriorityRules::from(const config::Configuration& configuration) {
  return {.halflife = configuration.real("PRIORITY_HALFLIFE"),
          .default_factor = configuration.real("DEFAULT_PRIO_FACTOR"),
          .remote_factor = configuration.real("REMOTE_PRIO_FACTOR"),
          .nice_user_factor = configuration.real("NICE_USER_PRIO_FACTOR"),
          .local_domain = configuration.text("ACCOUNTANT_LOCAL_DOMAIN").value_or(""),
          .cycle_interval = configuration.integer("NEGOTIATOR_INTERVAL")};
}

Account account_of(const Ledger& ledger, std::string_view submitter, const GroupTree& tree,
                   const PriorityRules& rules) {
  const auto found = ledger.submitters.find(submitter);
  Account account = found != ledger.submitters.end() ? found->second : Account{};
  if (account.factor < kMinFactor)
    account.factor = initial_factor(submitter, tree[tree.group_of(submitter)], rules);
  return account;
}

bool is_charged(std::int64_t start, std::int64_t end) {
  constexpr double kMaxGapSeconds = 62 * 86'400;
  return start != 0 && end > start && static_cast<double>(end) - static_cast<double>(start) <= kMaxGapSeconds;
}

void age(Ledger& ledger, std::int64_t now, const PriorityRules& rules) {
  end_expired_leases(ledger, now);
  if (now <= ledger.updated) return;
  const std::int64_t start = std::exchange(ledger.updated, now);
  if (start == 0) return;
  const double seconds = static_cast<double>(now) - static_cast<double>(start);
  const Period period{start, now, seconds, std::pow(0.5, seconds / rules.halflife)};
  for (auto& [name, account] : ledger.submitters) charge(account, period);
  for (auto& [name, account] : ledger.groups) charge(account, period);
}

void observe(Ledger& ledger, const UseBySubmitter& use, const GroupTree& tree, const PriorityRules& rules) {
  for (auto& [name, account] : ledger.submitters) account.use = {};
  std::vector<Use> group_use(tree.size());
  for (const auto& [name, held] : use) {
    const GroupId group = tree.group_of(name);
    Account& account = ledger.submitters[name];
    if (account.factor < kMinFactor) account.factor = initial_factor(name, tree[group], rules);
    account.use = held;
    group_use[group].slots += held.slots;
    group_use[group].weight += held.weight;
  }
  observe_groups(ledger, group_use, tree);
}

}  // namespace parley::accounting
