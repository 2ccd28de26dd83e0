#include "accounting/groups/allocation.hpp"

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <numeric>
#include <utility>

#include "accounting/groups/conservation.hpp"
#include "accounting/groups/recipients.hpp"

namespace parley::accounting {
namespace {

enum class Shares : std::uint8_t { by_quota, equal };

/// Divides `amount` in proportion, giving nobody more than it wants, and repeats with what that leaves over.
/// What is taken is subtracted from `amount` and `wanted`.
void offer(std::span<Recipient> recipients, Shares shares, double& amount, double& wanted) {
  const auto weight_of = [shares](const Recipient& recipient) {
    if (recipient.want <= 0) return 0.0;
    return shares == Shares::by_quota ? recipient.weight : 1.0;
  };
  while (amount > 0) {
    double weights = 0;
    for (const Recipient& recipient : recipients) weights += weight_of(recipient);
    if (weights <= 0) return;

    double taken = 0;
    bool capped = false;
    for (Recipient& recipient : recipients) {
      const double offered = amount * (weight_of(recipient) / weights);
      const double accepted = std::min(offered, recipient.want);
      capped |= accepted < offered;
      recipient.receive(accepted);
      taken += accepted;
    }
    wanted -= taken;
    // If everybody took the whole offer, any remainder is only rounding error.
    amount = capped ? std::max(0.0, amount - taken) : 0;
  }
}

class Allocator {
 public:
  Allocator(const GroupTree& tree, std::span<const Quota> quotas)
      : tree_{tree}, quotas_{quotas}, allocated_(tree.size()), unmet_(tree.size()) {}

  std::vector<double> run(std::span<const double> demand) && {
    std::vector<double> passed_up(tree_.size());
    for (auto id = static_cast<GroupId>(tree_.size()); id-- > kRoot;) {
      allocated_[id] = std::min(demand[id], quotas_[id].own);
      unmet_[id].own = unmet_[id].subtree = demand[id] - allocated_[id];
      double spare = quotas_[id].own - allocated_[id];
      for (const GroupId child : tree_[id].children) {
        spare += passed_up[child];
        if (tree_[child].accepts_surplus) unmet_[id].subtree += unmet_[child].subtree;
      }
      passed_up[id] = share_surplus(id, spare);
    }
    assert(conserves_quota(demand, passed_up[kRoot]));
    return std::move(allocated_);
  }

 private:
  /// Whether every group's quota was either allocated or passed up to the root as `unwanted`.
  [[nodiscard]] bool conserves_quota(std::span<const double> demand, double unwanted) const {
    double total = 0;
    for (GroupId id = kRoot; id < tree_.size(); ++id) {
      if (!is_ordinary_amount(demand[id]) || !is_ordinary_amount(quotas_[id].subtree)) return true;
      total += quotas_[id].own;
    }
    return equal_but_for_rounding(std::accumulate(allocated_.begin(), allocated_.end(), unwanted), total);
  }

  /// Shares `amount` within the group's subtree, and returns what nobody there wants.
  double share_surplus(GroupId id, double amount) {
    double& wanted = unmet_[id].subtree;
    if (amount <= 0 || wanted <= 0) return amount;

    std::vector<Recipient> recipients = recipients_at(id, tree_, quotas_, unmet_);
    if (amount >= wanted) {
      for (Recipient& recipient : recipients) recipient.receive(recipient.want);
      amount -= std::exchange(wanted, 0);
    } else {
      offer(recipients, Shares::by_quota, amount, wanted);
      // As in HTCondor, groups without quota get only what the others do not want.
      offer(recipients, Shares::equal, amount, wanted);
    }
    for (const Recipient& recipient : recipients) {
      if (recipient.id == id) {
        allocated_[id] += recipient.received;
        unmet_[id].own -= recipient.received;
      } else {
        share_surplus(recipient.id, recipient.received);
      }
    }
    return amount;
  }

  const GroupTree& tree_;
  std::span<const Quota> quotas_;
  std::vector<double> allocated_;
  std::vector<UnmetDemand> unmet_;
};

}  // namespace

std::vector<double> allocate(const GroupTree& tree, std::span<const Quota> quotas,
                             std::span<const double> demand) {
  assert(quotas.size() == tree.size() && demand.size() == tree.size());
  return Allocator{tree, quotas}.run(demand);
}

}  // namespace parley::accounting
