#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include <boost/container_hash/hash.hpp>

#include "negotiator/match/index/best_cases.hpp"
#include "negotiator/match/screened_rows.hpp"

namespace parley::match {

/// Yields the candidates of one request class, best first, and resumes where it stopped.
///
/// Its heap holds stretches of up to 16 blocks, blocks and single rows, each with an upper bound on its
/// scores. Only the top entry is opened, which replaces it by its parts. So most rows are never evaluated,
/// and a match costs a few heap operations.
class Search {
 public:
  /// What all the searches of one cache use.
  struct Shared {
    CacheContext& context;
    MatchEvaluator& match_evaluator;
    BestCases& best_cases;
    const ScreenedRows& screened;  ///< It uses the screens of the request at hand.
  };

  Search(const Shared& shared, RequestClass& request_class, WantedKinds kinds);

  /// Takes in the changes to slots since the last call. `request` must be of this class, have the grantee,
  /// the schedd and the screens of the last one, and stay valid.
  void resume(const SlotQuery& request);

  /// The best candidate that has not been passed over. If `affordable` is given, blocks whose slots all cost
  /// too much for it are passed over without being opened.
  [[nodiscard]] std::optional<Candidate> best(const CandidateFilter* affordable = nullptr);
  /// Passes over that candidate until the next resume().
  void pass_over();

  /// Whether there is no candidate, and no match can make one.
  [[nodiscard]] bool has_run_out() const {
    return started_ && class_.only_shrinks && heap_.empty() && passed_over_.empty();
  }

  /// Frees the heap, so that the next resume() starts again. A search that has run out of candidates stays as
  /// it is, since it holds no entries and knows that nothing matches.
  void close();

 private:
  enum class Stage : std::uint8_t { stretch, block, scored };
  struct Entry {
    Score score;  ///< Exact for a single scored row, and otherwise an upper bound.
    Mask rows;    ///< For a stretch, its number of blocks.
    std::uint32_t block;
    std::uint32_t carvings_seen;  ///< The value of now() when the entry was made.
    Stage stage;
  };

  void start();
  void add_stretch(const SegmentPlan& plan, BlockRange blocks);
  void add_enlarged_stretch(BlockRange blocks);
  void open_stretch(const Entry& entry);
  void consider(std::uint32_t block, Mask rows);
  void push(const Entry& entry);
  Entry pop();
  [[nodiscard]] Mask still_valid(const Entry& entry) const;
  [[nodiscard]] Mask narrow(const SegmentPlan& plan, std::uint32_t block, Mask rows) const;
  [[nodiscard]] Mask decide(const SegmentPlan& plan, std::uint32_t block, Mask rows, Mask& by_rank) const;
  [[nodiscard]] Score upper_bound(const SegmentPlan& plan, std::uint32_t block, Mask rows) const;
  [[nodiscard]] bool unaffordable(const Entry& entry, const CandidateFilter& filter) const;
  void open_block(const Entry& entry);
  void open_enlarged_block(const Entry& entry);
  void score_indexed(const SegmentPlan& plan, Row row, bool by_rank);
  void score_unindexed(Row row);
  [[nodiscard]] Candidate candidate(const Entry& entry);
  [[nodiscard]] const SegmentPlan& plan_of(std::uint32_t block) const {
    return class_.segments[rows_.blocks()[block].segment];
  }
  [[nodiscard]] BestCase& best_case_of(std::uint32_t block) const {
    return *best_cases_[rows_.blocks()[block].segment];
  }
  /// The search's clock, which counts carvings.
  [[nodiscard]] std::uint32_t now() const { return static_cast<std::uint32_t>(rows_.carvings().size()); }

  const Rows& rows_;
  const Shared& shared_;
  RequestClass& class_;
  WantedKinds kinds_;
  MatchEvaluator& match_evaluator_;
  classad::Evaluator& evaluator_;
  IndexStatistics& statistics_;
  const SlotQuery* request_ = nullptr;

  bool started_ = false;
  unsigned failures_ = 0;  ///< How often all the best rows of a block have failed.
  std::uint32_t carvings_seen_ = 0;
  std::size_t changes_seen_ = 0;
  std::vector<BestCase*> best_cases_;  ///< By segment, for those that are enlarged.
  std::vector<Entry> heap_;
  std::vector<Entry> passed_over_;
  std::unordered_map<Row, Candidate, boost::hash<Row>> unindexed_candidates_;
};

}  // namespace parley::match
