#pragma once

#include <optional>
#include <vector>

#include "negotiator/match/index/request_class.hpp"

namespace parley::match {

/// Finds the parts of a pool in which a class has a candidate. One slot is proof enough for a part, so it
/// ranks nothing, and passes over the blocks whose parts are all proved.
class PartFinder {
 public:
  PartFinder(const Rows& rows, const SlotParts& parts);

  /// Nothing if some slots are claimed or not indexed, so that it takes a search.
  [[nodiscard]] std::optional<PartSet> find(const RequestClass& request_class,
                                            const SlotQuery& request) const;

  /// False only if the part has no candidate. The class must have caught up.
  [[nodiscard]] bool may_find_in(std::uint8_t part, const RequestClass& request_class,
                                 const SlotQuery& request) const;

 private:
  struct SomeRows {
    std::uint32_t block;
    Mask rows;
  };

  void find_in(std::uint32_t block, const SegmentPlan& plan, const SlotQuery& request, PartSet& found) const;

  const Rows& rows_;
  IndexedVector<Row, std::uint8_t> part_of_;
  std::vector<PartSet> of_block_;
  std::vector<std::vector<SomeRows>> of_part_;
};

}  // namespace parley::match
