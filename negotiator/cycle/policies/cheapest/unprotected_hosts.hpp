#pragma once

#include <vector>

#include "negotiator/cycle/policies/cheapest/lost_work.hpp"

namespace parley::cycle {

/// Finds the hosts that may have room for a job once the claims that its limits protect are left out. Under
/// dominant shares that is few of them, and a search would otherwise try all the others in turn.
class UnprotectedHosts {
 public:
  UnprotectedHosts(const Hosts& hosts, const SlotTable& table);

  /// A mask for each block, which serves all the jobs of the column until the next match.
  [[nodiscard]] std::vector<match::Mask> find(const LostWorkColumn& jobs, const PlacementCheck& check) const;

 private:
  struct Member {
    match::Row host;
    Claim claim;
  };
  /// Claims that the limits cannot tell apart.
  using Alike = std::vector<Member>;

  const Hosts& hosts_;
  std::vector<std::vector<Alike>> by_holder_;  ///< Each in the order of amounts.
};

}  // namespace parley::cycle
