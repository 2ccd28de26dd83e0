#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "negotiator/cycle/why/decided_cycle.hpp"

namespace parley::cycle {

/// How the inputs of a cycle are to differ.
struct Variant {
  std::vector<Change> changes{};
  /// What no knob can do. For a reason, it is that its cause is gone: the pool is empty, the absent slots are
  /// back, the constraints are unset, and so on. For Reason::group_quota there are no groups at all.
  std::set<Reason> lifted{};
  bool is_alone = false;  ///< No other job is idle.

  friend auto operator<=>(const Variant&, const Variant&) = default;
};

/// Runs the cycle again with other inputs, to see whether one job starts. The work that this may take is
/// bounded, so a large pool gets few trials.
class Trials {
 public:
  Trials(const DecidedCycle& cycle, JobPlace job) : cycle_{cycle}, job_{job} { known_[{}] = false; }

  /// Nothing once the work is spent.
  [[nodiscard]] std::optional<Replayed> run(const Variant& variant, bool with_reason);
  [[nodiscard]] std::optional<bool> starts(const Variant& variant);
  /// Whether a trial was refused.
  [[nodiscard]] bool ran_out() const { return ran_out_; }

 private:
  const DecidedCycle& cycle_;
  JobPlace job_;
  std::map<Variant, bool> known_;
  std::uint64_t steps_ = 0;
  bool ran_out_ = false;
};

}  // namespace parley::cycle
