#pragma once

#include <array>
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

/// Which slots a question is about. Claimed slots copy attributes of their jobs, and would make a job's
/// bare names seem to reach every slot.
enum class SlotSubset : std::uint8_t { idle, occupied, all };

/// Everything that some expressions may read, through any chain of definitions in either ad.
struct Reach {
  /// In a fixed order. The definition is null if the job lacks the name, or if no job was given.
  std::vector<std::pair<Name, const Expr*>> job_attributes;
  bool reads_slot = false;
  bool reads_carved = false;  ///< A resource of a slot that matches change.
  Traits traits;
};

/// Whether the ad has an attribute called MY, TARGET or the like, so that its references do not mean what
/// they seem to.
[[nodiscard]] bool hides_keyword(const Ad& ad);

/// Knows which names the slots and the jobs define, and what the slots' definitions mention.
class Dependencies {
 public:
  explicit Dependencies(std::span<const Slot> slots);

  /// Every layer of every request must be made known before the first question.
  void add_job_layout(const classad::Layout& layout);

  [[nodiscard]] bool any_job_defines(const Name& name) const { return job_names_.contains(name); }
  [[nodiscard]] bool any_slot_defines(const Name& name, SlotSubset among);
  /// The distinct definitions of the name among the slots, apart from literals.
  [[nodiscard]] std::span<const Expr* const> slot_expressions(const Name& name) {
    return about(name).expressions;
  }

  /// Whether the name is a resource that nothing but carving changes, so that it never grows.
  [[nodiscard]] bool is_only_carved(const Name& name) {
    return carved_names_.contains(name) && about(name).expressions.empty();
  }

  [[nodiscard]] const Mentions& mentions(const Expr& expr);

  /// Follows `roots`, written in an ad of that side. Without a job it stops at the jobs' attributes.
  [[nodiscard]] Reach reach(const Mentions& roots, Side side, const Ad* job,
                            SlotSubset among = SlotSubset::all);

 private:
  struct Facts {
    std::array<std::size_t, 2> defined{};  ///< How many idle and occupied slots have it.
    std::vector<const Expr*> expressions;
    Mentions mentions;  ///< Of all those expressions.
    bool carved = false;
  };
  class Walk;

  const Facts& about(const Name& name);

  /// Slots that define the same names.
  struct Alike {
    const Ad* sample;
    bool occupied;
    std::size_t count;
  };
  class Survey;

  std::vector<Alike> alike_;
  std::size_t slot_count_ = 0;
  /// Per name, its definitions that are no literals, unparsed and with repeats.
  boost::unordered_flat_map<Name, std::vector<const Expr*>> unread_;
  boost::unordered_flat_set<const classad::Layout*> job_layouts_;
  boost::unordered_flat_set<Name> job_names_;
  boost::unordered_flat_set<Name> slot_names_;
  boost::unordered_flat_set<Name> carved_names_;
  std::unordered_map<std::uint64_t, Facts> facts_;
  std::unordered_map<const Expr*, Mentions> mentions_;
  boost::unordered_flat_set<std::uint64_t> visited_;
};

}  // namespace parley::match
