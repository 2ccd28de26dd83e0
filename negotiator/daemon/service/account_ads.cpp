#include "negotiator/daemon/service/account_ads.hpp"

#include <algorithm>
#include <map>

#include "negotiator/process/printable.hpp"

namespace parley::daemon {
namespace {

using accounting::Account;
using accounting::Group;
using accounting::GroupFigures;
using accounting::GroupId;

/// As far back as condor_userprio looks unless it asks the negotiator for all users.
constexpr std::int64_t kRecentSeconds = 86400;

/// A name with a line end, which only a file can have brought, would spoil a whole reply.
bool fits_the_wire(std::string_view name) {
  return printable(name) == name;
}

Attributes common_attributes(std::string_view name, std::string_view group, const Account& account) {
  Attributes ad;
  ad.set("Name", name);
  ad.set("AccountingGroup", group);
  ad.set("Priority", account.effective_priority());
  ad.set("ResourcesUsed", account.use.slots);
  ad.set("WeightedResourcesUsed", account.use.weight);
  ad.set("AccumulatedUsage", account.slot_seconds);
  ad.set("WeightedAccumulatedUsage", account.weight_seconds);
  ad.set("BeginUsageTime", account.first_charged);
  ad.set("LastUsageTime", account.last_charged);
  return ad;
}

void roll_into(Account& parent, const Account& child) {
  parent.use.slots += child.use.slots;
  parent.use.weight += child.use.weight;
  parent.slot_seconds += child.slot_seconds;
  parent.weight_seconds += child.weight_seconds;
  if (child.first_charged != 0 && (parent.first_charged == 0 || child.first_charged < parent.first_charged))
    parent.first_charged = child.first_charged;
  parent.last_charged = std::max(parent.last_charged, child.last_charged);
}

Account stored_account(const BufferedStore& books, const Group& group) {
  const auto found = books.ledger.groups.find(group.name);
  Account account = found != books.ledger.groups.end() ? found->second : Account{};
  account.factor = group.priority_factor != 0 ? group.priority_factor : books.rules.default_factor;
  return account;
}

std::vector<Account> group_accounts(const BufferedStore& books, GroupUse use) {
  std::vector<Account> accounts;
  accounts.reserve(books.tree.size());
  for (const Group& group : books.tree.groups()) accounts.push_back(stored_account(books, group));
  if (use == GroupUse::own) return accounts;
  for (auto id = static_cast<GroupId>(accounts.size() - 1); id > accounting::kRoot; --id)
    roll_into(accounts[books.tree[id].parent], accounts[id]);
  return accounts;
}

std::string_view surplus_policy(const Group& group) {
  if (group.autoregroup) return "regroup";
  return group.accepts_surplus ? "byquota" : "no";
}

std::vector<AccountAd> group_records(const BufferedStore& books, GroupUse use, bool with_factor) {
  std::map<std::string_view, GroupFigures, ascii::ILess> latest;
  for (const GroupFigures& figures : books.figures) latest.emplace(figures.name, figures);
  const std::vector<Account> accounts = group_accounts(books, use);
  std::vector<AccountAd> records;
  records.reserve(books.tree.size() + books.ledger.submitters.size());
  for (GroupId id = 0; id < books.tree.size(); ++id) {
    const Group& group = books.tree[id];
    const GroupFigures& figures = latest[group.name];
    const Account own = stored_account(books, group);
    Attributes ad = common_attributes(group.name, books.tree[group.parent].name, accounts[id]);
    ad.set("IsAccountingGroup", true);
    ad.set("PriorityFactor", with_factor ? own.factor : 0.0);
    ad.set("HierWeightedResourcesUsed", own.use.weight + own.subgroup_weight);
    ad.set("ConfigQuota", group.setting);
    ad.set("EffectiveQuota", figures.quota);
    ad.set("SubtreeQuota", figures.subtree_quota);
    ad.set("Requested", figures.requested);
    ad.set("GroupSortKey", figures.sort_key);
    ad.set("SurplusPolicy", surplus_policy(group));
    records.push_back({group.name, std::move(ad)});
  }
  return records;
}

bool is_dormant(const BufferedStore& books, std::string_view name, const Account& account) {
  const Account newcomer = account_of({}, name, books.tree, books.rules);
  return account.use.slots == 0 &&
         account.last_charged <= std::max<std::int64_t>(0, books.ledger.updated - kRecentSeconds) &&
         account.real_priority == newcomer.real_priority && account.factor == newcomer.factor &&
         !account.ceiling && account.floor == 0;
}

std::vector<AccountAd> all_records(const BufferedStore& books, GroupUse use, bool with_group_factors) {
  std::vector<AccountAd> records = group_records(books, use, with_group_factors);
  for (const auto& [name, stored] : books.ledger.submitters) {
    if (!fits_the_wire(name)) continue;
    const Account account = account_of(books.ledger, name, books.tree, books.rules);
    Attributes ad = common_attributes(name, books.tree[books.tree.group_of(name)].name, account);
    ad.set("IsAccountingGroup", false);
    ad.set("PriorityFactor", account.factor);
    ad.set("Ceiling", account.ceiling.value_or(-1));
    ad.set("Floor", account.floor);
    records.push_back({name, std::move(ad), is_dormant(books, name, account)});
  }
  return records;
}

}  // namespace

std::vector<AccountAd> account_ads(const BufferedStore& books, std::string_view negotiator) {
  std::vector<AccountAd> ads = all_records(books, GroupUse::own, /*with_group_factors=*/true);
  for (AccountAd& ad : ads) {
    ad.attributes.set("MyType", "Accounting");
    ad.attributes.set("NegotiatorName", negotiator);
    ad.attributes.set("LastUpdate", books.ledger.updated);
  }
  return ads;
}

Attributes priority_report(const BufferedStore& books, GroupUse use) {
  // As condor_negotiator does, so that the tool prints the same table.
  const bool with_group_factors = use == GroupUse::with_subgroups;
  Attributes report;
  std::size_t count = 0;
  for (const AccountAd& record : all_records(books, use, with_group_factors))
    report.add_numbered(record.attributes, ++count);
  report.set("LastUpdate", books.ledger.updated);
  report.set("NumSubmittors", count);
  return report;
}

Attributes slot_report(std::span<const cycle::Report::Claim> claims, std::string_view holder,
                       const accounting::GroupTree& tree) {
  const auto group = tree.find(holder);
  Attributes report;
  std::size_t count = 0;
  for (const auto& claim : claims) {
    const bool is_held = group ? tree.group_of(claim.submitter) == *group : claim.submitter == holder;
    if (!is_held || !fits_the_wire(claim.slot)) continue;
    Attributes record;
    record.set("Name", claim.slot);
    record.set("StartTime", claim.start_time);
    report.add_numbered(record, ++count);
  }
  return report;
}

}  // namespace parley::daemon
