#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "negotiator/cycle/policies/cheapest/host_queue.hpp"
#include "negotiator/match/screened_rows.hpp"

namespace parley::cycle {

/// One job's way through a HostQueue. What it learns of alike jobs stays in the queue; what the job's limits
/// and the rules refuse just now is put back.
class EvictionSearch {
 public:
  struct Context {
    const Hosts& hosts;
    EvictionPlanner& planner;
    const match::ScreenedRows& screened;
    classad::Evaluator& evaluator;
    /// Whether the job's limits afford no preemption by priority at all.
    std::function<bool()> is_beyond_limits;
  };

  EvictionSearch(const Context& context, HostQueue& queue, const CurrentJob& job, PlacementCheck& check)
      : context_{context}, queue_{queue}, job_{job}, check_{check} {}

  [[nodiscard]] std::optional<Placement> run();
  /// Whether run() stopped because is_beyond_limits() said so.
  [[nodiscard]] bool was_beyond_limits() const { return beyond_limits_; }

 private:
  using Entry = HostQueue::Entry;
  struct Choice {
    EvictionCost cost;
    Placement placement;
  };

  void take_next();
  void open_block(const Entry& entry);
  void plan_for(const Entry& entry);
  void judge(match::Row row);
  [[nodiscard]] std::optional<EvictionCost> least_cost(match::Row row, const Eviction& eviction);
  [[nodiscard]] std::optional<Eviction> plan(match::Row row, Eligibles eligible);
  [[nodiscard]] bool could_win(const EvictionCost& cost) const { return !best_ || cost < best_->cost; }

  const Context& context_;
  HostQueue& queue_;
  const CurrentJob& job_;
  PlacementCheck& check_;
  std::optional<std::pair<match::Row, Eviction>> last_plan_;
  std::vector<Entry> to_put_back_;
  std::optional<Choice> best_;
  bool beyond_limits_ = false;
};

}  // namespace parley::cycle
