#include <algorithm>
#include <cassert>
#include <cmath>
#include <limits>
#include <tuple>
#include <utility>

#include "accounting/groups/allocation.hpp"
#include "accounting/groups/recipients.hpp"

namespace parley::accounting {
namespace {

/// Gives whole slots to the recipients in turn, while at least one is left. Returns how many it gave.
double round_robin(std::span<Recipient> recipients, double remainder) {
  const auto wanting = [&] {
    return std::ranges::count_if(recipients, [](const Recipient& c) { return c.want > 0; });
  };
  double dealt = 0;
  for (auto count = wanting(); count > 0 && remainder >= 1; count = wanting()) {
    const double per_turn = std::max(1.0, std::floor(remainder / static_cast<double>(count)));
    for (Recipient& recipient : recipients) {
      if (remainder < 1) break;
      const double slots = std::min(recipient.want, per_turn);
      recipient.receive(slots);
      remainder -= slots;
      dealt += slots;
    }
  }
  return dealt;
}

class RemainderAllocator {
 public:
  RemainderAllocator(const GroupTree& tree, std::span<const Quota> quotas,
                     std::span<const std::int64_t> last_remainder_slot, std::span<double> allocated)
      : tree_{tree},
        quotas_{quotas},
        last_remainder_slot_{last_remainder_slot},
        allocated_{allocated},
        unmet_(tree.size()),
        oldest_wait_(tree.size(), std::numeric_limits<std::int64_t>::max()),
        got_slot_(tree.size()) {}

  std::vector<bool> run(std::span<const double> demand) && {
    std::vector<double> passed_up(tree_.size());
    for (auto id = static_cast<GroupId>(tree_.size()); id-- > kRoot;) {
      double remainder = round_down(id, demand[id]);
      for (const GroupId child : tree_[id].children) {
        remainder += passed_up[child];
        if (tree_[child].accepts_surplus && unmet_[child].subtree > 0) {
          unmet_[id].subtree += unmet_[child].subtree;
          oldest_wait_[id] = std::min(oldest_wait_[id], oldest_wait_[child]);
        }
      }
      passed_up[id] = deal(id, remainder);
    }
    return std::move(got_slot_);
  }

 private:
  /// Rounds the group's allocation down, and returns the fraction that it loses.
  double round_down(GroupId id, double demand) {
    const double before = std::exchange(allocated_[id], std::floor(allocated_[id]));
    unmet_[id].own = unmet_[id].subtree = std::max(0.0, std::floor(demand) - allocated_[id]);
    if (unmet_[id].own > 0) oldest_wait_[id] = last_remainder_slot_[id];
    return before - allocated_[id];
  }

  /// Gives out the whole slots of `remainder` within the group's subtree, and returns what is left.
  double deal(GroupId id, double remainder) {
    if (remainder < 1) return remainder;
    std::vector<Recipient> recipients = recipients_at(id, tree_, quotas_, unmet_);
    std::ranges::sort(recipients, {}, [&](const Recipient& recipient) {
      const std::int64_t since = recipient.id == id ? last_remainder_slot_[id] : oldest_wait_[recipient.id];
      return std::tuple{since, -recipient.weight, -recipient.want, recipient.id == id, recipient.id};
    });
    const double dealt = round_robin(recipients, remainder);
    unmet_[id].subtree -= dealt;
    for (const Recipient& recipient : recipients) {
      if (recipient.received <= 0) continue;
      got_slot_[recipient.id] = true;
      if (recipient.id == id) {
        allocated_[id] += recipient.received;
        unmet_[id].own -= recipient.received;
      } else {
        deal(recipient.id, recipient.received);
      }
    }
    return remainder - dealt;
  }

  const GroupTree& tree_;
  std::span<const Quota> quotas_;
  std::span<const std::int64_t> last_remainder_slot_;
  std::span<double> allocated_;
  std::vector<UnmetDemand> unmet_;
  /// The earliest `last_remainder_slot` among the groups of the subtree that want slots.
  std::vector<std::int64_t> oldest_wait_;
  std::vector<bool> got_slot_;
};

}  // namespace

std::vector<bool> allocate_remainders(const GroupTree& tree, std::span<const Quota> quotas,
                                      std::span<const double> demand,
                                      std::span<const std::int64_t> last_remainder_slot,
                                      std::span<double> allocated) {
  assert(quotas.size() == tree.size() && demand.size() == tree.size());
  assert(last_remainder_slot.size() == tree.size() && allocated.size() == tree.size());
  return RemainderAllocator{tree, quotas, last_remainder_slot, allocated}.run(demand);
}

}  // namespace parley::accounting
