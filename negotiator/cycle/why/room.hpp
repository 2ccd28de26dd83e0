#pragma once

#include "negotiator/cycle/why/decided_cycle.hpp"

namespace parley::cycle {

/// What the slots that suit a job have left for it at the end of the cycle.
struct Room {
  Room(const DecidedCycle& cycle, JobProbe& probe, const SlotList& suitable);

  /// Says what the suitable slots have run out of.
  [[nodiscard]] Obstacle busy() const;

  /// The slots that have too little free of one resource.
  struct Shortage {
    std::string resource;
    std::size_t slots = 0;
    double least_needed = 0;
    double most_free = 0;
    Held held{};
  };

  std::size_t suitable;
  SlotList open;                     ///< The slots that the job matches now, one for each that suits it.
  std::size_t closed = 0;            ///< They have room, but have had their match.
  std::size_t preemptable_next = 0;  ///< The job could preempt there, but they have had their match.
  std::size_t claimed = 0;           ///< They are not partitionable, and run a job.
  std::size_t taken = 0;             ///< They are not partitionable, and are matched.
  std::size_t unwilling = 0;         ///< They have room, but refuse the job as long as they run others.
  std::vector<Shortage> shortages;   ///< The most widespread first.
  bool could_preempt;
};

}  // namespace parley::cycle
