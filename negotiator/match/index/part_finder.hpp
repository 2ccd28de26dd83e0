#pragma once

#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "negotiator/match/index/request_class.hpp"

namespace parley::match {

/// Finds the parts of a pool in which a class has a candidate. One slot is proof enough for a part, so it
/// ranks nothing, and passes over the blocks whose parts are all proved. It must not outlive the cache of
/// the classes that it has been given.
class PartFinder {
 public:
  PartFinder(const Rows& rows, const SlotParts& parts);

  /// Nothing if some slots are claimed or not indexed, so that it takes a search.
  [[nodiscard]] std::optional<PartSet> find(const RequestClass& request_class, const SlotQuery& request);

  /// False only if the part has no candidate. The class must have caught up.
  [[nodiscard]] bool may_find_in(std::uint8_t part, const RequestClass& request_class,
                                 const SlotQuery& request) const;

 private:
  struct SomeRows {
    std::uint32_t block;
    Mask rows;
  };

  /// For each part, a row of each signature that it has. Empty if they would be too many.
  using Samples = std::vector<std::pair<std::uint8_t, std::vector<Row>>>;

  /// Drops the parts in which some clause fails for every sample, as a list of sites does in most.
  void rule_out(std::uint32_t segment, const SegmentPlan& plan, const SlotQuery& request, PartSet& sought);
  [[nodiscard]] Samples samples_of(std::uint32_t segment, SignatureColumn& signatures) const;
  [[nodiscard]] PartSet find_in(std::uint32_t block, const SegmentPlan& plan, const SlotQuery& request,
                                const PartSet& sought) const;

  const Rows& rows_;
  IndexedVector<Row, std::uint8_t> part_of_;
  std::vector<PartSet> of_block_;
  std::vector<PartSet> of_segment_;
  std::vector<std::vector<SomeRows>> of_part_;
  std::map<std::pair<std::uint32_t, const SignatureColumn*>, Samples> samples_;  ///< By segment and column.
};

}  // namespace parley::match
