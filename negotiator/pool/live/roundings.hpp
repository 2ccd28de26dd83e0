#pragma once

#include <chrono>
#include <map>
#include <string>
#include <vector>

#include "negotiator/cycle/model/plan.hpp"
#include "negotiator/pool/live/advertised.hpp"

namespace parley::pool {

/// Learns which startds round requests for cores up, which no ad says. A schedd refuses a claim that is
/// larger than its grant allows. Without this, every cycle would make the same grant again.
class Roundings {
 public:
  using Time = std::chrono::steady_clock::time_point;

  /// A grant that was delivered, and whose claims may have at most `max_cores`.
  struct Trial {
    std::string slot;
    std::string claim_digest;
    std::string schedd;
    std::int64_t cluster;  ///< Of the job that the match named.
    std::int32_t proc;
    double requested_cores;
    double max_cores;
  };

  void add(Trial trial, Time now) { trials_.emplace_back(std::move(trial), now); }

  /// Judges the trials whose pending matches are over, and enters what is known in the snapshot's slots,
  /// which borrow it until the next call. `slots` are sorted by name. Returns warnings.
  [[nodiscard]] std::vector<std::string> apply(const LiveSlots& slots, Time now, cycle::Snapshot& snapshot);

 private:
  struct Known {
    std::vector<cycle::Rounding> roundings;
    Time learnt;
  };

  void learn(const Trial& refused, Time now);

  std::vector<std::pair<Trial, Time>> trials_;
  std::map<std::string, Known> by_slot_;
};

}  // namespace parley::pool
