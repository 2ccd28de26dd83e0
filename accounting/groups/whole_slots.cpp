#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>
#include <utility>

#include "accounting/groups/allocation.hpp"
#include "accounting/groups/claimants.hpp"

namespace parley::accounting {
namespace {

/// Goes round the claimants while a whole slot is left. Returns the number dealt.
double deal_in_turn(std::span<Claimant> claimants, double pooled) {
  const auto wanting = [&] {
    return std::ranges::count_if(claimants, [](const Claimant& c) { return c.want > 0; });
  };
  double dealt = 0;
  for (auto count = wanting(); count > 0 && pooled >= 1; count = wanting()) {
    const double hand = std::max(1.0, std::floor(pooled / static_cast<double>(count)));
    for (Claimant& claimant : claimants) {
      if (pooled < 1) break;
      const double slots = std::min(claimant.want, hand);
      claimant.receive(slots);
      pooled -= slots;
      dealt += slots;
    }
  }
  return dealt;
}

class Dealer {
 public:
  Dealer(const GroupTree& tree, std::span<const Quota> quotas, std::span<const std::int64_t> last_dealt,
         std::span<double> allocated)
      : tree_{tree},
        quotas_{quotas},
        last_dealt_{last_dealt},
        allocated_{allocated},
        unmet_(tree.size()),
        oldest_wait_(tree.size(), std::numeric_limits<std::int64_t>::max()),
        dealt_to_(tree.size()) {}

  std::vector<bool> run(std::span<const double> demand) && {
    std::vector<double> passed_up(tree_.size());
    for (auto id = static_cast<GroupId>(tree_.size()); id-- > kRoot;) {
      double pooled = round_down(id, demand[id]);
      for (const GroupId child : tree_[id].children) {
        pooled += passed_up[child];
        if (tree_[child].accepts_surplus && unmet_[child].subtree > 0) {
          unmet_[id].subtree += unmet_[child].subtree;
          oldest_wait_[id] = std::min(oldest_wait_[id], oldest_wait_[child]);
        }
      }
      passed_up[id] = deal(id, pooled);
    }
    return std::move(dealt_to_);
  }

 private:
  /// Returns the fraction.
  double round_down(GroupId id, double demand) {
    const double before = std::exchange(allocated_[id], std::floor(allocated_[id]));
    unmet_[id].own = unmet_[id].subtree = std::max(0.0, std::floor(demand) - allocated_[id]);
    if (unmet_[id].own > 0) oldest_wait_[id] = last_dealt_[id];
    return before - allocated_[id];
  }

  /// Returns what is left.
  double deal(GroupId id, double pooled) {
    if (pooled < 1) return pooled;
    std::vector<Claimant> claimants = claimants_at(id, tree_, quotas_, unmet_);
    std::ranges::sort(claimants, {}, [&](const Claimant& claimant) {
      const std::int64_t since = claimant.id == id ? last_dealt_[id] : oldest_wait_[claimant.id];
      return std::tuple{since, -claimant.weight, -claimant.want, claimant.id == id, claimant.id};
    });
    const double dealt = deal_in_turn(claimants, pooled);
    unmet_[id].subtree -= dealt;
    for (const Claimant& claimant : claimants) {
      if (claimant.part <= 0) continue;
      dealt_to_[claimant.id] = true;
      if (claimant.id == id) {
        allocated_[id] += claimant.part;
        unmet_[id].own -= claimant.part;
      } else {
        deal(claimant.id, claimant.part);
      }
    }
    return pooled - dealt;
  }

  const GroupTree& tree_;
  std::span<const Quota> quotas_;
  std::span<const std::int64_t> last_dealt_;
  std::span<double> allocated_;
  std::vector<Unmet> unmet_;
  std::vector<std::int64_t>
      oldest_wait_;  ///< The earliest `last_dealt` of those who want slots in the subtree.
  std::vector<bool> dealt_to_;
};

}  // namespace

std::vector<bool> deal_whole_slots(const GroupTree& tree, std::span<const Quota> quotas,
                                   std::span<const double> demand, std::span<const std::int64_t> last_dealt,
                                   std::span<double> allocated) {
  return Dealer{tree, quotas, last_dealt, allocated}.run(demand);
}

}  // namespace parley::accounting
