#pragma once

#include <vector>

#include "negotiator/cycle/policies/cheapest/hosts.hpp"
#include "negotiator/cycle/policies/cheapest/row_set.hpp"

namespace parley::cycle {

/// For each claim, by its SlotId: whether a job may preempt it.
using OpenClaims = std::vector<bool>;

/// The hosts' claims by their holders, and then by their cores. Limits mostly protect all of a lot or none.
struct ClaimLots {
  /// The least and the most that any claim has of each resource.
  struct Range {
    Amounts low{};
    Amounts high{};

    void include(const Amounts& amounts);
  };
  struct Member {
    match::Row host;
    Claim claim;
  };
  struct Lot {
    Range range{};
    std::size_t number = 0;
    std::vector<Member> members{};
  };
  struct Holder {
    Range range{};
    SlotPosition sample{};
    bool is_charged = true;  ///< Otherwise its claims count as another's use, and must be judged one by one.
    std::vector<Lot> lots{};
  };

  ClaimLots(const Hosts& hosts, const SlotTable& table);

  std::vector<Holder> holders;
  std::size_t lots = 0;
};

/// Which claims the limits protect from the latest of some alike jobs. At first that is all of them. From one
/// job to the next it changes for few, and only their hosts need another look.
class ProtectedClaims {
 public:
  /// It keeps `open` up to date for the claims that the jobs may preempt by priority.
  ProtectedClaims(const ClaimLots& lots, const Eligibility::OfJob& eligibility, OpenClaims& open);

  /// Adds to `changed` the hosts whose open claims change.
  void update(const PlacementCheck& check, RowSet& changed);

 private:
  enum class Cover : std::uint8_t { all, none, some };
  struct Watched {
    const ClaimLots::Holder* holder;
    Cover cover = Cover::all;
    bool may_matter = true;  ///< Until it is known that the jobs can preempt none of its claims by priority.
    bool is_surveyed = false;
  };

  [[nodiscard]] static Cover cover_of(const ClaimLots::Range& range, const Protection& protection);
  [[nodiscard]] bool matters(const ClaimLots::Member& member) const;
  void update(Watched& watched, const Protection& protection, RowSet& changed);
  void update(const ClaimLots::Lot& lot, Cover cover, const Protection& protection, RowSet& changed);

  const Eligibility::OfJob& eligibility_;
  std::vector<Watched> watched_;
  std::vector<Cover> by_lot_;
  OpenClaims& open_;
};

}  // namespace parley::cycle
