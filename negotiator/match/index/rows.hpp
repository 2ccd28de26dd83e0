#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "negotiator/match/blocks.hpp"
#include "negotiator/match/index/shapes.hpp"

namespace parley::match {

struct BlockRange {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
};

/// The blocks of one shape.
struct Segment {
  const SlotShape* shape;
  BlockRange blocks;
  double least_weight;
  double greatest_weight = 0;
  bool weighs_as_stated = true;  ///< No slot weighs other than its SlotShape::weight_resource says.
};

/// The slots in blocks of 64, each block of one shape. Within a shape they are sorted once by the pool's
/// ranks, so that the best lie together. A slot keeps its row when it is carved.
class Rows {
 public:
  struct Block {
    Mask alive = 0;  ///< The rows that may still match something.
    std::uint32_t segment = 0;
    std::uint32_t carved_at = 0;    ///< The highest carved_at() of its rows.
    SlotId first_slot{UINT32_MAX};  ///< The lowest id of its slots.
    double least_weight = 0;
  };

  Rows(const MatcherInputs& inputs, const Shapes& shapes);

  [[nodiscard]] std::span<const Segment> segments() const { return segments_; }
  [[nodiscard]] std::span<const Block> blocks() const { return blocks_; }
  [[nodiscard]] std::size_t size() const { return slot_ids_.size(); }
  [[nodiscard]] SlotId slot_id(Row row) const { return slot_ids_[row]; }
  /// Nothing if the slot could match no job to begin with.
  [[nodiscard]] std::optional<Row> row_of(SlotId slot) const {
    // A screen can name a claim that only a preemption stage is given.
    if (slot.value() >= row_of_.size()) return std::nullopt;
    return row_of_[slot] != kNoRow ? std::optional{row_of_[slot]} : std::nullopt;
  }
  [[nodiscard]] const Slot& slot(Row row) const { return inputs_.slots[slot_ids_[row]]; }
  [[nodiscard]] const Ad& ad(Row row) const { return ads_[row]; }
  [[nodiscard]] SubmitterId occupant(Row row) const { return occupants_[row]; }
  [[nodiscard]] bool alive(Row row) const { return (blocks_[block_of(row)].alive & bit_of(row)) != 0; }
  /// The blocks on which the formula can be evaluated: those of the shapes that have it, or all blocks if no
  /// shape has it, as with a job's formula.
  [[nodiscard]] BlockRange range_of(const Formula& formula) const;

  /// Loads these attributes of the rows into the processor's cache. The ads of neighbouring rows lie far
  /// apart in memory, and evaluations would wait for them one by one.
  void prefetch(std::uint32_t block, Mask rows, std::span<const Name> names) const;

  void slot_changed(SlotId slot);
  /// Every row that was matched, in order. Caches catch up with this when they are next used.
  [[nodiscard]] std::span<const Row> changes() const { return changes_; }
  /// Those of the changes that left the row alive.
  [[nodiscard]] std::span<const Row> carvings() const { return carvings_; }
  /// When the row was last carved, given as the length of carvings() just afterwards; 0 if it never was.
  [[nodiscard]] std::uint32_t carved_at(Row row) const { return carved_at_[row]; }

 private:
  static constexpr Row kNoRow{UINT32_MAX};

  [[nodiscard]] bool can_match(SlotId id, classad::Evaluator& evaluator) const;
  void add_segment(const SlotShape& shape, std::span<const SlotId> members);

  const MatcherInputs& inputs_;
  const Shapes& shapes_;
  std::vector<Segment> segments_;
  std::vector<Block> blocks_;
  IndexedVector<Row, SlotId> slot_ids_;
  IndexedVector<Row, Ad> ads_;
  IndexedVector<Row, SubmitterId> occupants_;
  IndexedVector<SlotId, Row> row_of_;
  boost::unordered_flat_map<const Formula*, BlockRange> ranges_;
  std::vector<Row> changes_;
  std::vector<Row> carvings_;
  IndexedVector<Row, std::uint32_t> carved_at_;
};

}  // namespace parley::match
