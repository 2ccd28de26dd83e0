#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "accounting/groups/group_figures.hpp"
#include "accounting/ledger/ledger.hpp"
#include "negotiator/cycle/report/report.hpp"
#include "negotiator/daemon/service/outgoing_ad.hpp"

// The accounts as HTCondor's tools expect them. Groups come first, in tree order.
namespace parley::daemon {

/// The stored accounts, with the settings that are needed to show them.
struct AccountsView {
  accounting::Ledger ledger;
  std::vector<accounting::GroupFigures> figures;  ///< Of the latest cycle, which may have had other groups.
  const accounting::GroupTree& tree;
  const accounting::PriorityRules& rules;
  std::span<const cycle::SubmitterFigures> submitters{};  ///< Of the latest cycle.
  std::map<std::string, double> concurrency_use{};        ///< Likewise.
};

struct AccountAd {
  std::string name;
  OutgoingAd attributes;
  /// A submitter with no recent use and nothing set by hand. An old pool has thousands, so they are not
  /// advertised.
  bool dormant = false;
};

/// The Accounting ads.
[[nodiscard]] std::vector<AccountAd> account_ads(const AccountsView& view, std::string_view negotiator);

enum class GroupUse : std::uint8_t { own, with_subgroups };
/// All accounts in one ad, with numbered attributes, and the use of the concurrency limits.
[[nodiscard]] OutgoingAd priority_report(const AccountsView& view, GroupUse use);

/// The slots that a submitter, or a group's own submitters, hold.
[[nodiscard]] OutgoingAd slot_report(std::span<const cycle::Report::Claim> claims, std::string_view holder,
                                     const accounting::GroupTree& tree);

}  // namespace parley::daemon
