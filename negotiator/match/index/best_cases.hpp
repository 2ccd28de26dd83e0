#pragma once

#include <memory>
#include <optional>
#include <tuple>
#include <vector>

#include <boost/container_hash/hash.hpp>

#include "negotiator/match/bracket.hpp"
#include "negotiator/match/claim_condition.hpp"
#include "negotiator/match/index/request_class.hpp"
#include "negotiator/match/match_evaluator.hpp"

namespace parley::match {

/// The children of all the slots, as one list of claims.
class AllChildren {
 public:
  explicit AllChildren(const MatcherInputs& inputs) : inputs_{inputs} {}

  /// Those that PREEMPTION_REQUIREMENTS lets the job preempt.
  [[nodiscard]] std::shared_ptr<const Verdicts> preemptible_by(const SlotQuery& request, std::size_t matches);
  /// Valid after the first call of preemptible_by().
  [[nodiscard]] std::size_t place_of(SlotId parent, ChildIndex child) const {
    return first_[parent] + child.value();
  }

 private:
  const MatcherInputs& inputs_;
  IndexedVector<SlotId, std::uint32_t> first_;
  std::unique_ptr<ClaimCondition> may_preempt_;
};

/// The ranks of slots by whether they are as their ads say or enlarged, and by what they then have.
using EnlargedRanks = boost::unordered_flat_map<std::tuple<Row, bool, Amounts>, Score>;

/// For each slot of one enlarged segment, the best score that it could give to some jobs: those that may
/// preempt the same children, rank slots alike, and ask for room within one bracket.
class BestCase {
 public:
  struct Spec {
    const Segment* segment;
    WantedKinds kinds;
    Bracket needs;
    bool room_suffices;
    RankBinding* slot_rank;
    std::shared_ptr<const Verdicts> may_preempt;  ///< Null unless preemption by priority is wanted.
    SubmitterId submitter;
    EnlargedRanks* ranks;
  };

  BestCase(Spec spec, const AllChildren& children, CacheContext& context, MatchEvaluator& match_evaluator);

  /// Must be called between a match and the next use.
  void catch_up();
  /// The rows of the block that may be candidates.
  [[nodiscard]] Mask possible(std::uint32_t block, const Ad& job);
  /// The one of these rows with the best case. They must be possible().
  [[nodiscard]] Row leader(std::uint32_t block, Mask rows) const;
  [[nodiscard]] const Score& of(Row row) const { return block_at(block_of(row)).scores[place_in_block(row)]; }

 private:
  struct Block {
    Mask stale = ~Mask{0};
    Mask possible = 0;
    Row leader{};  ///< Of all that are possible.
    std::vector<Score> scores;
  };

  [[nodiscard]] const Block& block_at(std::uint32_t block) const {
    return blocks_[block - spec_.segment->blocks.begin];
  }
  [[nodiscard]] Row best_of(std::uint32_t block, Mask rows) const;
  [[nodiscard]] std::optional<Score> work_out(Row row, const Ad& job);
  [[nodiscard]] Score ranks_of(Row row, const Amounts& left, bool as_it_is, const Ad& job);

  Spec spec_;
  const AllChildren& children_;
  CacheContext& context_;
  MatchEvaluator& match_evaluator_;
  ChangeCursor cursor_;
  std::vector<Block> blocks_;
};

/// Finds the BestCase for a search, and owns them all.
class BestCases {
 public:
  BestCases(AllChildren& children, CacheContext& context, MatchEvaluator& match_evaluator)
      : children_{children}, context_{context}, match_evaluator_{match_evaluator} {}

  [[nodiscard]] BestCase& of(const Segment& segment, const SegmentPlan& plan, WantedKinds kinds,
                             const SlotQuery& request);

 private:
  [[nodiscard]] const Amounts& plenty_in(const Segment& segment);

  AllChildren& children_;
  CacheContext& context_;
  MatchEvaluator& match_evaluator_;
  KeyMap<std::unique_ptr<EnlargedRanks>> ranks_;
  KeyMap<std::unique_ptr<BestCase>> known_;
  boost::unordered_flat_map<const Segment*, Amounts> plenty_;
  Key key_;
};

}  // namespace parley::match
