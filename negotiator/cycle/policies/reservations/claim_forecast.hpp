#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "negotiator/cycle/state/slot_table.hpp"

namespace parley::cycle {

/// What partitionable slots have free, and when their claims will end.
class ClaimForecast {
 public:
  using Time = std::optional<std::int64_t>;  ///< Nothing for never, or unknown.

  ClaimForecast(const SlotTable& table, classad::Evaluator& evaluator)
      : table_{table}, evaluator_{evaluator} {}

  /// Notes one of the cycle's matches.
  void add_claim(SlotPosition slot, const Amounts& amounts, const classad::Ad& job);

  [[nodiscard]] Amounts free_on(SlotPosition slot) const;
  /// When the slot will have room for the request at the latest.
  [[nodiscard]] Time start_on(SlotPosition slot, const Amounts& request) const;
  /// When a job that starts now must have ended.
  [[nodiscard]] Time end_if_started_now(const classad::Ad& job) const {
    return end_of(job, static_cast<double>(table_.now()));
  }

 private:
  struct Claim {
    Time end;
    Amounts amounts;
  };

  [[nodiscard]] Time end_of(const classad::Ad& job_or_claim, std::optional<double> start) const;

  const SlotTable& table_;
  classad::Evaluator& evaluator_;
  boost::unordered_flat_map<SlotPosition, std::vector<Claim>> new_claims_;
};

}  // namespace parley::cycle
