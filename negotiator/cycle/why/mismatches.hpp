#pragma once

#include <string>
#include <vector>

#include "negotiator/cycle/model/explanation.hpp"
#include "negotiator/cycle/why/cause_text.hpp"

namespace parley::cycle {

/// What keeps one job off each of some slots. Causes that read the same are one, wherever they were written.
class Mismatches {
 public:
  Mismatches(JobProbe& probe, SlotList slots);

  /// Adds a step for each clause of the job, and then for the slots' own, those that rule out most first.
  void add_steps(std::vector<FunnelStep>& funnel);

  /// What rules out the most slots, then what rules out the rest, then all else that rules out the slots
  /// that come nearest. Clauses about the same attributes of the job are one obstacle.
  [[nodiscard]] std::vector<Obstacle> obstacles();

  /// A slot for each set of causes; those with few causes, and many such slots, come first.
  [[nodiscard]] SlotList nearest_slots(std::size_t max) const;

 private:
  struct Known {
    Cause cause;
    std::string text;
    AttributesRead read;
    std::string topic;
  };
  /// The slots that have the same causes, which are places in `known_`.
  struct Group {
    std::vector<std::size_t> causes;
    SlotList slots;
  };
  using Groups = std::vector<const Group*>;

  [[nodiscard]] Groups all_groups() const;
  [[nodiscard]] Known describe(const Cause& cause, const match::Slot& slot);
  /// The cause that rules out most of the groups' slots, among those that `counts`.
  [[nodiscard]] std::optional<std::size_t> worst(const Groups& groups, const auto& counts) const;
  /// Takes the groups that have a cause for which `counts` holds out of `groups`, and returns their slots.
  [[nodiscard]] SlotList take(Groups& groups, const auto& counts) const;
  [[nodiscard]] Obstacle obstacle_of(const std::string& topic);

  JobProbe& probe_;
  SlotList slots_;
  std::vector<Known> known_;
  std::vector<Group> groups_;  ///< In the order of nearest_slots(), and without the slots that match.
};

}  // namespace parley::cycle
