#pragma once

#include <chrono>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "negotiator/pool/live/queue_name.hpp"
#include "negotiator/pool/live/schedd_link.hpp"

namespace parley::pool {

/// Learns which startds round requests for cores up, which no ad says. A schedd gives back a claim that is
/// larger than its grant allows. Without this, every cycle would make the same grant again.
class Roundings {
 public:
  using Time = std::chrono::steady_clock::time_point;

  /// A grant that was delivered with a bound on its cores, and the job that its match named.
  struct Trial {
    Time made;
    std::string slot;
    std::string claim_digest;
    QueueName queue;
    std::pair<std::int64_t, std::int32_t> job;
    double requested_cores;
    double cost;
    double max_cores;
  };

  void add(Trial trial) { trials_.push_back(std::move(trial)); }

  /// Ends the trials whose slots are on offer again. Returns those that made a claim, and whose job is idle.
  [[nodiscard]] std::vector<Trial> take_suspects(const cycle::Snapshot& snapshot, const LiveSlots& slots,
                                                 Time now);
  /// A job may be idle again after it ran, so this asks the link's schedd about its suspects before it
  /// learns.
  cedar::Task<> examine(Connection connection, const ScheddLink& link, std::span<const Trial> suspects,
                        Time now);
  /// Takes it that the trial's claim was too large.
  void learn(const Trial& trial, Time now);

  /// Enters what is known in the snapshot's queues.
  void enter_in(cycle::Snapshot& snapshot, const LiveSlots& slots, Time now);

 private:
  struct Known {
    double cost;
    Time learnt;
  };

  std::vector<Trial> trials_;
  /// By queue, slot and requested cores. A claim can fail for other reasons, which must cost nobody else.
  std::map<std::tuple<QueueName, std::string, double>, Known> known_;
};

}  // namespace parley::pool
