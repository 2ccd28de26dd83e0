#pragma once

#include <set>
#include <span>
#include <vector>

#include "negotiator/match/index/formula.hpp"
#include "negotiator/match/index/limits.hpp"
#include "negotiator/match/matcher.hpp"

namespace parley::match {

/// How much of the work on a slot the index does itself.
enum class Handling : std::uint8_t {
  indexed,
  enlarged,    ///< Preempting can enlarge the slots. The index bounds their scores, and the MatchEvaluator
               ///< decides.
  ranks_only,  ///< The index orders the slots, and the MatchEvaluator decides whether each matches.
  unindexed,   ///< The MatchEvaluator judges every slot.
};

/// Slots that see the same Request<Resource> values in any one job: either they are all taken whole, or they
/// all carve the same amounts for it. Idle and occupied slots are in different families.
struct SlotFamily {
  SlotSubset subset = SlotSubset::idle;
  const Slot* carved_sample = nullptr;  ///< Any one of the slots, if they are carved.
  Mentions read_by_consumption{};       ///< What their Consumption<Resource> read of a job.
};

using Clauses = std::vector<const Formula*>;

/// The formulas that some slots have in common. Those slots may differ in the values of the terms.
struct SlotShape {
  Handling handling = Handling::indexed;
  std::uint32_t family = 0;
  const Resources* resources = nullptr;  ///< Set if the slots are carved or enlarged.
  /// Set if their SlotWeight is just the name of one of those, such as Cpus.
  std::optional<std::size_t> weight_resource{};
  const Clauses* requirements = nullptr;  ///< All but Shapes::slot_only_clauses().
  const Formula* pre_job_rank = nullptr;
  const Formula* post_job_rank = nullptr;
  const Formula* preemption_rank = nullptr;  ///< Null unless the slots are occupied or enlarged.
  const Formula* slot_rank = nullptr;        ///< Null unless they are enlarged.
  // The rest are null unless they are occupied, and not enlarged.
  const Formula* prefers_job = nullptr;
  const Formula* accepts_job = nullptr;
  const Clauses* may_preempt = nullptr;
};

/// Which slots get Handling::enlarged.
enum class Enlarge : std::uint8_t { parents, all };

/// Sorts the slots into shapes and families.
class Shapes {
 public:
  Shapes(const MatcherInputs& inputs, Formulas& formulas, const IndexLimits& limits,
         IndexStatistics& statistics, Enlarge enlarge = Enlarge::parents);

  [[nodiscard]] std::span<const SlotShape> shapes() const { return shapes_; }
  [[nodiscard]] std::span<const SlotFamily> families() const { return families_; }
  [[nodiscard]] std::uint32_t shape_of(SlotId slot) const { return analyses_[analysis_of_[slot]].shape; }
  /// The clauses of the slot's Requirements that neither a job nor a preemption can make true. A slot that
  /// fails one matches nothing.
  [[nodiscard]] std::span<const Formula* const> slot_only_clauses(SlotId slot) const {
    return analyses_[analysis_of_[slot]].slot_only_clauses;
  }

 private:
  /// What was found out about one slot. It is reused for each later slot that it fits().
  struct Analysis {
    const Slot* sample;
    Lookups lookups{};
    std::vector<const Formula*> slot_only_clauses{};
    std::vector<SlotTerm> consumption_terms{};
    Key consumption_values{};
    std::uint32_t shape = 0;
  };

  [[nodiscard]] bool is_enlarged(const Slot& slot) const {
    return enlarge_ == Enlarge::all || !slot.children.empty();
  }
  std::uint32_t analysis_for(const Slot& slot);
  bool fits(const Analysis& analysis, const Slot& slot);
  Analysis analyse(const Slot& slot);
  bool join_family(const Slot& slot, Analysis& analysis, SlotShape& shape);
  Key values_of(std::span<const SlotTerm> terms, const Slot& slot);
  std::uint32_t intern(const SlotShape& shape);
  void merge_rare_shapes();

  const MatcherInputs& inputs_;
  Formulas& formulas_;
  const IndexLimits& limits_;
  IndexStatistics& statistics_;
  Enlarge enlarge_;
  Dictionary dictionary_;
  std::vector<Analysis> analyses_;
  std::vector<std::uint32_t> recent_analyses_;
  IndexedVector<SlotId, std::uint32_t> analysis_of_;
  std::set<Clauses> clause_lists_;  ///< Shapes that differ only in their ranks share one.
  std::vector<SlotShape> shapes_;
  KeyMap<std::uint32_t> shape_ids_;
  std::vector<SlotFamily> families_{{.subset = SlotSubset::idle}, {.subset = SlotSubset::occupied}};
  KeyMap<std::uint32_t> family_ids_;
};

}  // namespace parley::match
