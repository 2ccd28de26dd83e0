#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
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
    /// Gives what UnprotectedHosts finds for the job. If `if_known`, it gives nothing unless that is at hand.
    std::function<std::span<const match::Mask>(bool if_known)> unprotected;
    /// Whether the job's limits afford no preemption by priority at all.
    std::function<bool()> is_beyond_limits;
  };

  EvictionSearch(const Context& context, HostQueue& queue, const CurrentJob& job, PlacementCheck& check)
      : context_{context}, queue_{queue}, job_{job}, check_{check}, unprotected_{context.unprotected(true)} {}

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
  /// Returns whether the host can be dealt with now.
  bool is_due(const Entry& entry);
  void deal_with(const Entry& entry);
  void judge(match::Row row);
  [[nodiscard]] Eligibles unprotected_of(Eligibles eligible) const;
  [[nodiscard]] std::optional<double> bound_on(match::Row row, const Eligibles& eligible) const;
  [[nodiscard]] std::optional<Eviction> plan(match::Row row, Eligibles eligible);
  [[nodiscard]] bool could_win(const EvictionCost& cost) const { return !best_ || cost < best_->cost; }

  const Context& context_;
  HostQueue& queue_;
  const CurrentJob& job_;
  PlacementCheck& check_;
  std::span<const match::Mask> unprotected_;
  std::size_t protected_hosts_met_ = 0;
  /// Hosts that are dearer for this job than the queue has them, by a bound on what they cost it.
  std::multimap<double, Entry> dearer_;
  std::vector<Entry> to_put_back_;
  std::optional<Choice> best_;
  bool beyond_limits_ = false;
};

}  // namespace parley::cycle
