#pragma once

#include <span>
#include <vector>

#include <boost/container/small_vector.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

#include "negotiator/match/slot.hpp"

namespace parley::match {

/// Slots that a rule has refused to some kind of job for the rest of the cycle. A search that is given the
/// screen skips them in bulk, where its filter would refuse them one by one.
class Screen {
 public:
  void bar(SlotId slot) {
    if (members_.insert(slot).second) barred_.push_back(slot);
  }
  [[nodiscard]] bool bars(SlotId slot) const { return members_.contains(slot); }
  /// In the order in which they were barred.
  [[nodiscard]] std::span<const SlotId> barred() const { return barred_; }

 private:
  boost::unordered_flat_set<SlotId> members_;
  std::vector<SlotId> barred_;
};

/// A screen must stay at its address for as long as the matcher lives.
using Screens = boost::container::small_vector<const Screen*, 2>;

}  // namespace parley::match
