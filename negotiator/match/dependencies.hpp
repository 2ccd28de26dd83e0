#pragma once

#include <array>
#include <memory>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

#include "negotiator/match/mentions.hpp"
#include "negotiator/match/slot.hpp"

namespace parley::match {

enum class Side : std::uint8_t { slot, job };

[[nodiscard]] constexpr Side opposite(Side side) {
  return side == Side::slot ? Side::job : Side::slot;
}

/// Which slots a question is about. Claimed slots carry copies of their jobs' attributes, so without this
/// distinction a bare name in a job would seem to be defined by idle slots too.
enum class SlotSubset : std::uint8_t { idle, occupied, all };

/// Everything that some expressions may read, through any chain of definitions in either ad.
struct Reach {
  /// The order is the same for equal jobs. The definition is null if the job lacks the name, or if no job was
  /// given.
  std::vector<std::pair<Name, const Expr*>> job_attributes;
  bool reads_slot = false;
  bool reads_carved =
      false;  ///< It reads a resource of a slot, such as Cpus, that carving or preempting changes.
  Traits traits;

  /// Whether the same job and slot may give another value later in the cycle.
  [[nodiscard]] bool may_change() const {
    return reads_carved || traits.uses_random || traits.usage || traits.computed_names || traits.whole_ad;
  }
};

/// Whether the ad has an attribute called MY, TARGET or the like, so that its references do not mean what
/// they seem to.
[[nodiscard]] bool hides_keyword(const Ad& ad);

/// Knows which names the slots and the jobs define, and what the slots' definitions mention.
class Dependencies {
 public:
  explicit Dependencies(std::span<const Slot> slots);

  /// Every layer of every request must be added before the first call of reach(), since callers keep its
  /// answers.
  void add_job_layout(const classad::Layout& layout);
  void add_job_layouts_of(const Dependencies& other) {
    job_layouts_ = other.job_layouts_;
    for (const auto& [name, walk] : other.job_names_) job_names_.try_emplace(name, 0);
  }
  [[nodiscard]] bool knows_job_layout(const classad::Layout& layout) const {
    return job_layouts_.contains(&layout);
  }

  [[nodiscard]] bool any_job_defines(const Name& name) const { return job_names_.contains(name); }
  [[nodiscard]] bool any_slot_defines(const Name& name, SlotSubset subset);
  /// The distinct definitions of the name among the slots, apart from literals.
  [[nodiscard]] std::span<const Expr* const> slot_expressions(const Name& name) {
    return slot_attribute(name).expressions;
  }

  /// Whether the name is a resource that nothing but carving changes, so that no match makes it grow.
  [[nodiscard]] bool is_only_carved(const Name& name) {
    return carved_names_.contains(name) && slot_attribute(name).expressions.empty();
  }

  /// Like mentions_of(), but each expression is walked only once.
  [[nodiscard]] const Mentions& mentions(const Expr& expr);

  /// Follows the names in `roots`, as written in an ad of that side, through their definitions. Without a
  /// job, it lists the job attributes that it meets and follows them no further.
  [[nodiscard]] Reach reach(const Mentions& roots, Side side, const Ad* job,
                            SlotSubset subset = SlotSubset::all);

 private:
  /// What all slots together say about one name.
  struct SlotAttribute {
    std::array<std::size_t, 2> defined{};  ///< How many idle and occupied slots have it.
    std::vector<const Expr*> expressions;
    Mentions mentions;  ///< Of all those expressions.
    bool carved = false;
    bool has_dead_ends = true;
    std::uint64_t last_walk = 0;

    [[nodiscard]] std::size_t defined_by(SlotSubset subset) const {
      return (subset != SlotSubset::occupied ? defined[0] : 0) +
             (subset != SlotSubset::idle ? defined[1] : 0);
    }
  };
  class Walk;

  /// Slots whose layers have the same layouts.
  struct SlotsWithSameNames {
    bool occupied;
    std::size_t count;
  };
  /// What the scan of the slots found under one name.
  struct SlotName {
    std::vector<std::uint32_t> layouts;  ///< Those that have it, as places in `layout_users_`.
    std::vector<const Expr*> stored;  ///< The definitions but literals. They may be unparsed, and may repeat.
    std::unique_ptr<SlotAttribute> attribute;  ///< Null until asked for.
  };
  class SlotScanner;

  SlotAttribute& slot_attribute(const Name& name);
  std::unique_ptr<SlotAttribute> describe(const Name& name, const SlotName& scanned);
  void drop_dead_ends(SlotAttribute& attribute);

  std::vector<SlotsWithSameNames> same_names_;
  /// For each layout, the places in `same_names_` of the slots that have it.
  std::vector<std::vector<std::uint32_t>> layout_users_;
  std::size_t slot_count_ = 0;
  boost::unordered_flat_set<const classad::Layout*> job_layouts_;
  boost::unordered_flat_map<Name, std::uint64_t> job_names_;  ///< With the last walk that met each.
  boost::unordered_flat_map<Name, SlotName> slot_names_;
  SlotAttribute of_no_slot_;
  boost::unordered_flat_set<Name> carved_names_;
  boost::unordered_flat_set<Name> device_lists_;  ///< Such as AvailableGPUs.
  std::unordered_map<const Expr*, Mentions> mentions_;
  std::uint64_t walks_ = 0;
  bool has_answered_ = false;
};

}  // namespace parley::match
