#include "accounting/groups/allocation.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "accounting/groups/claimants.hpp"

namespace parley::accounting {
namespace {

enum class Shares : std::uint8_t { by_quota, equal };

/// Offers `amount` in proportion, again and again while caps leave some over. What is taken comes off
/// `amount` and `wanted`.
void offer(std::span<Claimant> claimants, Shares shares, double& amount, double& wanted) {
  const auto weight_of = [shares](const Claimant& claimant) {
    if (claimant.want <= 0) return 0.0;
    return shares == Shares::by_quota ? claimant.weight : 1.0;
  };
  while (amount > 0) {
    double weights = 0;
    for (const Claimant& claimant : claimants) weights += weight_of(claimant);
    if (weights <= 0) return;

    double taken = 0;
    bool capped = false;
    for (Claimant& claimant : claimants) {
      const double offered = amount * (weight_of(claimant) / weights);
      const double accepted = std::min(offered, claimant.want);
      capped |= accepted < offered;
      claimant.receive(accepted);
      taken += accepted;
    }
    wanted -= taken;
    // Without a cap, whatever seems left is rounding error.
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
      passed_up[id] = share_out(id, spare);
    }
    return std::move(allocated_);
  }

 private:
  /// Returns what nobody wants.
  double share_out(GroupId id, double amount) {
    double& wanted = unmet_[id].subtree;
    if (amount <= 0 || wanted <= 0) return amount;

    std::vector<Claimant> claimants = claimants_at(id, tree_, quotas_, unmet_);
    if (amount >= wanted) {
      for (Claimant& claimant : claimants) claimant.receive(claimant.want);
      amount -= std::exchange(wanted, 0);
    } else {
      offer(claimants, Shares::by_quota, amount, wanted);
      offer(claimants, Shares::equal, amount, wanted);
    }
    for (const Claimant& claimant : claimants) {
      if (claimant.id == id) {
        allocated_[id] += claimant.part;
        unmet_[id].own -= claimant.part;
      } else {
        share_out(claimant.id, claimant.part);
      }
    }
    return amount;
  }

  const GroupTree& tree_;
  std::span<const Quota> quotas_;
  std::vector<double> allocated_;
  std::vector<Unmet> unmet_;
};

}  // namespace

std::vector<double> allocate(const GroupTree& tree, std::span<const Quota> quotas,
                             std::span<const double> demand) {
  return Allocator{tree, quotas}.run(demand);
}

}  // namespace parley::accounting
