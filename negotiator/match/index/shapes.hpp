#pragma once

#include <set>
#include <span>
#include <vector>

#include "negotiator/match/index/formula.hpp"
#include "negotiator/match/matcher.hpp"

namespace parley::match {

/// How far the index can go with a slot.
enum class Handling : std::uint8_t {
  indexed,
  ranked,    ///< Its ranks are indexed; whether it matches is left to the MatchEvaluator.
  assessed,  ///< All is left to the MatchEvaluator.
};

/// Slots to which a job looks the same: they are taken whole, or all carve the same amounts for it.
struct Family {
  SlotSubset among = SlotSubset::idle;
  const Slot* carving = nullptr;  ///< One of them, if they are carved.
  /// The resource that is their SlotWeight, if it is simply one.
  std::optional<std::size_t> weighing_resource{};
};

using Clauses = std::vector<const Formula*>;

/// The formulas of slots whose expressions are built alike.
struct Shape {
  Handling handling = Handling::indexed;
  std::uint32_t family = 0;
  const Clauses* requirements = nullptr;  ///< Those that read the job.
  const Formula* pre_job_rank = nullptr;
  const Formula* post_job_rank = nullptr;
  // Of occupied slots only.
  const Formula* prefers_job = nullptr;
  const Formula* accepts_job = nullptr;
  const Clauses* may_preempt = nullptr;
  const Formula* preemption_rank = nullptr;
};

/// Sorts the slots into shapes and families.
class Shapes {
 public:
  Shapes(const MatcherInputs& inputs, Formulas& formulas);

  [[nodiscard]] std::span<const Shape> shapes() const { return shapes_; }
  [[nodiscard]] std::span<const Family> families() const { return families_; }
  [[nodiscard]] std::uint32_t shape_of(SlotId slot) const { return variants_[variant_of_[slot]].shape; }
  /// The clauses of the slot's Requirements that ignore the job. A slot that fails one matches nothing.
  [[nodiscard]] std::span<const Formula* const> screens(SlotId slot) const {
    return variants_[variant_of_[slot]].screens;
  }

 private:
  /// One analysis of a slot, good for all slots in which its readings hold.
  struct Variant {
    const Slot* sample;
    Readings readings{};
    std::vector<const Formula*> screens{};
    std::vector<SlotTerm> consumption_terms{};
    Key consumption_values{};
    std::uint32_t shape = 0;
  };

  std::uint32_t variant_for(const Slot& slot);
  bool fits(const Variant& variant, const Slot& slot);
  Variant analyse(const Slot& slot);
  bool join_family(const Slot& slot, Variant& variant, Shape& shape);
  Key values_of(std::span<const SlotTerm> terms, const Slot& slot);
  std::uint32_t intern(const Shape& shape);
  void merge_rare_shapes();

  const MatcherInputs& inputs_;
  Formulas& formulas_;
  Dictionary dictionary_;
  std::vector<Variant> variants_;
  std::vector<std::uint32_t> recent_variants_;
  IndexedVector<SlotId, std::uint32_t> variant_of_;
  std::set<Clauses> clause_lists_;  ///< Shapes that differ only in their ranks share one.
  std::vector<Shape> shapes_;
  KeyMap<std::uint32_t> shape_ids_;
  std::vector<Family> families_{{.among = SlotSubset::idle}, {.among = SlotSubset::occupied}};
  KeyMap<std::uint32_t> family_ids_;
};

}  // namespace parley::match
