#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "negotiator/match/match_evaluator.hpp"
#include "negotiator/simulation/clock.hpp"
#include "negotiator/simulation/machines.hpp"
#include "negotiator/simulation/model.hpp"

namespace parley::simulation {

using ClaimIndex = Index<struct ClaimIndexTag>;

/// What a claim has from its match.
struct ClaimTerms {
  QueueIndex queue{};
  accounting::GroupId negotiating_group = accounting::kRoot;
  std::string concurrency_limits{};  ///< In lower case.
  bool is_granted = false;
  std::int64_t reuses_until = INT64_MAX;  ///< From then on it takes no further job.
};

/// A claimed static slot, or a dynamic slot.
struct Claim {
  MachineIndex machine{};
  ClaimTerms terms{};
  match::Amounts amounts{};
  double weight = 1;
  std::int64_t since = 0;
  std::string name{};
  classad::Ad ad{};
  // Of its job.
  double rank = 0;
  std::int64_t job_start = 0;
  std::int64_t retires = 0;  ///< Until then it is not evicted.
  bool is_ending = false;    ///< It is being released, or another job waits for it.
};

/// The machines with their claims. It never gives out more than a machine has.
class Startds {
 public:
  Startds(const Machines& machines, const Workload& workload, const Model& model, Clock& clock);

  [[nodiscard]] const Machine& machine(MachineIndex index) const { return machines_.all()[index]; }
  [[nodiscard]] auto machine_indexes() const { return machines_.all().indexes(); }
  /// The ad of the static slot while it is free, or of what the partitionable one has left.
  [[nodiscard]] const classad::Ad& ad_of(MachineIndex machine) const { return states_[machine.value()].ad; }
  [[nodiscard]] const std::vector<ClaimIndex>& claims_on(MachineIndex machine) const {
    return states_[machine.value()].claims;
  }
  [[nodiscard]] const Claim& operator[](ClaimIndex claim) const { return claims_[claim.value()].claim; }

  /// The slot that the startd would make for the job; nothing if the job and the machine do not match now.
  /// Rounding gives it no more than `max_cores`.
  [[nodiscard]] std::optional<match::Amounts> offer(MachineIndex machine, const classad::Ad& job,
                                                    std::optional<double> max_cores = {});
  /// The amounts must be free.
  [[nodiscard]] ClaimIndex claim(MachineIndex machine, match::Amounts amounts, ClaimTerms terms);
  /// Whether the job may follow the one that has ended there.
  [[nodiscard]] bool takes_next(ClaimIndex claim, const classad::Ad& job);
  void activate(ClaimIndex claim, const classad::Ad& job);
  void mark_ending(ClaimIndex claim) { claims_[claim.value()].claim.is_ending = true; }
  /// Brings the times in the claim's ad up to date.
  void refresh(ClaimIndex claim);
  /// Its index may then be given to another.
  void release(ClaimIndex claim);

 private:
  // The ads point into these two, so they never move.
  struct MachineState {
    match::Amounts left;
    std::vector<ClaimIndex> claims{};
    std::size_t claims_made = 0;
    match::Overlay layer{};
    classad::Ad ad{};
  };
  struct ClaimState {
    Claim claim;
    match::Overlay resources;
    classad::Ad with_resources;
    match::Overlay layer;
  };

  [[nodiscard]] bool both_agree(const classad::Ad& slot, const classad::Ad& job);
  [[nodiscard]] match::Amounts requests_of(const classad::Ad& job, const Machine& machine,
                                           const classad::Ad& slot, bool rounded);
  void show_state_of(MachineIndex index);
  void show_terms(ClaimState& state);

  const Machines& machines_;
  const Workload& workload_;
  const Model& model_;
  Clock& clock_;
  match::MatchEvaluator consumption_;
  classad::Arena arena_;
  classad::Vocabulary vocabulary_{arena_};
  const classad::Layout* claim_layout_ = nullptr;
  std::deque<MachineState> states_;
  std::deque<ClaimState> claims_;
  std::vector<ClaimIndex> unused_;
};

}  // namespace parley::simulation
