#include "negotiator/daemon/service/account_ads.hpp"

#include <algorithm>
#include <map>

#include "accounting/ledger/leases.hpp"
#include "classad/literal_text.hpp"
#include "negotiator/process/printable.hpp"

namespace parley::daemon {
namespace {

using accounting::Account;
using accounting::Group;
using accounting::GroupFigures;
using accounting::GroupId;

/// Without -allusers, condor_userprio shows only the submitters that were charged within this time.
constexpr std::int64_t kRecentSeconds = 86400;

/// A name with a control character, which can only have come from a file, would make the whole reply invalid.
bool fits_the_wire(std::string_view name) {
  return printable(name) == name;
}

OutgoingAd common_attributes(std::string_view name, std::string_view group, const Account& account) {
  OutgoingAd ad;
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

Account stored_account(const AccountsView& view, const Group& group) {
  const auto found = view.ledger.groups.find(group.name);
  Account account = found != view.ledger.groups.end() ? found->second : Account{};
  account.factor = group.priority_factor != 0 ? group.priority_factor : view.rules.default_factor;
  return account;
}

std::vector<Account> group_accounts(const AccountsView& view, GroupUse use) {
  std::vector<Account> accounts;
  accounts.reserve(view.tree.size());
  for (const Group& group : view.tree.groups()) accounts.push_back(stored_account(view, group));
  if (use == GroupUse::own) return accounts;
  for (auto id = static_cast<GroupId>(accounts.size() - 1); id > accounting::kRoot; --id)
    roll_into(accounts[view.tree[id].parent], accounts[id]);
  return accounts;
}

std::string_view surplus_policy(const Group& group) {
  if (group.autoregroup) return "regroup";
  return group.accepts_surplus ? "byquota" : "no";
}

std::vector<AccountAd> group_records(const AccountsView& view, GroupUse use, bool with_factor) {
  std::map<std::string_view, GroupFigures, ascii::ILess> latest;
  for (const GroupFigures& figures : view.figures) latest.emplace(figures.name, figures);
  const std::vector<Account> accounts = group_accounts(view, use);
  std::vector<AccountAd> records;
  records.reserve(view.tree.size() + view.ledger.submitters.size());
  for (GroupId id = 0; id < view.tree.size(); ++id) {
    const Group& group = view.tree[id];
    const GroupFigures& figures = latest[group.name];
    const Account own = stored_account(view, group);
    OutgoingAd ad = common_attributes(group.name, view.tree[group.parent].name, accounts[id]);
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

bool is_dormant(const AccountsView& view, std::string_view name, const Account& account) {
  const Account fresh = account_of({}, name, view.tree, view.rules);
  return account.use.slots == 0 &&
         account.last_charged <= std::max<std::int64_t>(0, view.ledger.updated - kRecentSeconds) &&
         account.real_priority == fresh.real_priority && account.factor == fresh.factor && !account.ceiling &&
         account.floor == 0 && account.leases.empty();
}

std::vector<AccountAd> all_records(const AccountsView& view, GroupUse use, bool with_group_factors) {
  std::vector<AccountAd> records = group_records(view, use, with_group_factors);
  std::map<std::string_view, cycle::FirstShare> shares;
  for (const cycle::SubmitterFigures& each : view.submitters) {
    if (each.share) shares.emplace(each.name, *each.share);
  }
  for (const auto& [name, stored] : view.ledger.submitters) {
    if (!fits_the_wire(name)) continue;
    const Account account = account_of(view.ledger, name, view.tree, view.rules);
    OutgoingAd ad = common_attributes(name, view.tree[view.tree.group_of(name)].name, account);
    ad.set("IsAccountingGroup", false);
    ad.set("PriorityFactor", account.factor);
    ad.set("Ceiling", account.ceiling.value_or(-1));
    ad.set("Floor", account.floor);
    ad.set("SubmitterShare", shares[name].fraction);
    ad.set("SubmitterLimit", shares[name].weight);
    for (const auto& [setting, lease] : account.leases) {
      const accounting::LeaseNames& names = names_of(setting);
      std::visit([&](auto former) { ad.set(names.former, former); }, former_value(setting, lease));
      ad.set(names.expires, lease.expires);
    }
    records.push_back({name, std::move(ad), is_dormant(view, name, account)});
  }
  return records;
}

void add_concurrency_use(const std::map<std::string, double>& use, OutgoingAd& report) {
  std::map<std::string, double> by_attribute;
  for (const auto& [limit, units] : use) {
    std::string attribute = "ConcurrencyLimit_" + limit;
    std::ranges::replace(attribute, '.', '_');
    // Jobs name the limits, and one bad name would make the whole reply invalid.
    if (classad::is_identifier(attribute)) by_attribute[attribute] += units;
  }
  for (const auto& [attribute, units] : by_attribute) report.set(attribute, units);
}

}  // namespace

std::vector<AccountAd> account_ads(const AccountsView& view, std::string_view negotiator) {
  std::vector<AccountAd> ads = all_records(view, GroupUse::own, /*with_group_factors=*/true);
  for (AccountAd& ad : ads) {
    ad.attributes.set("MyType", "Accounting");
    ad.attributes.set("NegotiatorName", negotiator);
    ad.attributes.set("LastUpdate", view.ledger.updated);
  }
  return ads;
}

OutgoingAd priority_report(const AccountsView& view, GroupUse use) {
  // condor_negotiator shows groups' factors only in the rolled-up report. This copies that, so that
  // condor_userprio prints the same table.
  const bool with_group_factors = use == GroupUse::with_subgroups;
  OutgoingAd report;
  std::size_t count = 0;
  for (const AccountAd& record : all_records(view, use, with_group_factors))
    report.add_numbered(record.attributes, ++count);
  report.set("LastUpdate", view.ledger.updated);
  report.set("NumSubmittors", count);
  add_concurrency_use(view.concurrency_use, report);
  return report;
}

OutgoingAd slot_report(std::span<const cycle::Report::Claim> claims, std::string_view holder,
                       const accounting::GroupTree& tree) {
  const auto group = tree.find(holder);
  OutgoingAd report;
  std::size_t count = 0;
  for (const auto& claim : claims) {
    const bool is_held = group ? tree.group_of(claim.submitter) == *group : claim.submitter == holder;
    if (!is_held || !fits_the_wire(claim.slot)) continue;
    OutgoingAd record;
    record.set("Name", claim.slot);
    record.set("StartTime", claim.start_time);
    report.add_numbered(record, ++count);
  }
  return report;
}

}  // namespace parley::daemon
