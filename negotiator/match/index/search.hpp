#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include <boost/container_hash/hash.hpp>

#include "negotiator/match/index/request_class.hpp"
#include "negotiator/match/match_evaluator.hpp"

namespace parley::match {

/// The kinds of match that a search looks for, besides the rank kind.
struct Kinds {
  bool idle = true;
  bool priority = true;

  [[nodiscard]] bool include(MatchKind kind) const {
    return kind == MatchKind::rank || (kind == MatchKind::idle ? idle : priority);
  }
};

/// Yields the candidates of one request class, best first, and resumes where it stopped.
///
/// It keeps a heap of stretches of blocks, then blocks, then rows, each under a bound on its scores, and
/// looks into one only when that bound is on top. So most rows are never evaluated, and a match costs a few
/// heap operations.
class Search {
 public:
  Search(const Rows& rows, const Shapes& shapes, RequestClass& wanted, Kinds kinds,
         MatchEvaluator& match_evaluator, classad::Evaluator& evaluator);

  /// Takes in the changes to slots since the last call. `request` must be of this class, and stay valid.
  void resume(const SlotQuery& request);

  /// The best candidate that has not been passed over. `affordable` may rule out whole blocks unseen.
  [[nodiscard]] std::optional<Candidate> best(const CandidateFilter* affordable = nullptr);
  /// Passes over that candidate until the next resume().
  void pass_over();

  /// Frees the heap, unless it is empty and so remembers that nothing matches.
  void shelve();

  /// No more than any match in the partition costs, if its slots weigh at least `least_weight`.
  [[nodiscard]] double least_cost(std::size_t partition, double least_weight) const;

 private:
  enum class Stage : std::uint8_t { stretch, block, settled };
  struct Entry {
    Score score;  ///< Exact once settled; until then no less than that of any of the rows.
    Mask rows;    ///< For a stretch, its number of blocks.
    std::uint32_t block;
    std::uint32_t carvings_seen;
    Stage stage;
  };

  void start();
  void add_stretch(const PartitionPlan& plan, BlockRange blocks);
  void open_stretch(const Entry& entry);
  void consider(std::uint32_t block, Mask rows);
  void push(const Entry& entry);
  Entry pop();
  [[nodiscard]] Mask still_valid(const Entry& entry) const;
  [[nodiscard]] Mask narrow(const PartitionPlan& plan, std::uint32_t block, Mask rows) const;
  [[nodiscard]] Mask decide(const PartitionPlan& plan, std::uint32_t block, Mask rows, Mask& by_rank) const;
  [[nodiscard]] Score bound(const PartitionPlan& plan, std::uint32_t block, Mask rows) const;
  [[nodiscard]] bool beyond_means(const Entry& entry, const CandidateFilter& filter) const;
  void open(const Entry& entry);
  void settle_indexed(const PartitionPlan& plan, Row row, bool by_rank);
  void settle_assessed(Row row);
  [[nodiscard]] Candidate candidate(const Entry& entry);
  [[nodiscard]] const PartitionPlan& plan_of(std::uint32_t block) const {
    return wanted_.partitions[rows_.blocks()[block].partition];
  }
  [[nodiscard]] std::uint32_t now() const { return static_cast<std::uint32_t>(rows_.carvings().size()); }

  const Rows& rows_;
  const Shapes& shapes_;
  RequestClass& wanted_;
  Kinds kinds_;
  MatchEvaluator& match_evaluator_;
  classad::Evaluator& evaluator_;
  const SlotQuery* request_ = nullptr;

  bool started_ = false;
  std::uint32_t carvings_seen_ = 0;
  std::size_t changes_seen_ = 0;
  std::vector<Entry> heap_;
  std::vector<Entry> passed_over_;
  std::unordered_map<Row, Candidate, boost::hash<Row>> assessed_;
};

}  // namespace parley::match
