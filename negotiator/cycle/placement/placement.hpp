#pragma once

#include <cstdint>
#include <optional>
#include <tuple>
#include <vector>

#include "negotiator/cycle/placement/current_job.hpp"

// What a policy can have a say in when a job is given a slot.
namespace parley::cycle {

struct Victim {
  std::uint32_t slot = 0;  ///< In the snapshot.
  bool by_rank = false;
  std::optional<match::SlotId> offer{};  ///< If it is on offer beside the slot that the job gets.
};

/// A slot that a job could have, with all that would follow.
struct Placement {
  match::Candidate candidate;
  Amounts amounts{};  ///< What the submitter would gain, in the pool's order.
  std::vector<Victim> victims{};
};

/// What orders slots ahead of the ranks: the lowest wins.
struct Penalty {
  bool claimed = false;
  bool lacks_key = false;
  double penalty = 0;

  friend bool operator<(const Penalty& a, const Penalty& b) {
    const auto flags = std::tie(a.claimed, a.lacks_key) <=> std::tie(b.claimed, b.lacks_key);
    return flags != 0 ? flags < 0 : clearly_less(a.penalty, b.penalty);
  }
};

/// What a submitter may take. This one allows everything.
class SubmitterLimits {
 public:
  virtual ~SubmitterLimits() = default;
  /// What affords a cost must afford any lower one, and the rank kind must afford all.
  [[nodiscard]] virtual bool affords(match::MatchKind /*kind*/, double /*cost*/) const { return true; }
  /// The last word on what is afforded.
  [[nodiscard]] virtual bool permits(const CurrentJob& /*applicant*/, const Placement& /*placement*/) const {
    return true;
  }
  /// False if it permits no placement with this victim.
  [[nodiscard]] virtual bool may_displace(const CurrentJob& /*applicant*/, const Victim& /*victim*/) const {
    return true;
  }
};

/// Keeps jobs off slots, or makes them prefer some.
class SlotRule {
 public:
  virtual ~SlotRule() = default;
  /// Gets ready for a job. Returns whether the rule has anything to say about it.
  [[nodiscard]] virtual bool concerns(const CurrentJob& applicant) = 0;
  /// Whether the job may have the slot. If so, the rule may raise `demerit`.
  [[nodiscard]] virtual bool allows(const CurrentJob& applicant, const Placement& placement,
                                    Penalty& demerit) = 0;
  /// Why it last said no.
  [[nodiscard]] virtual Rejection objection() const = 0;
  /// Told of every match.
  virtual void placed(const CurrentJob& applicant, const Placement& placement) = 0;
};

/// What the limits and rules let one job have.
class PlacementCheck {
 public:
  virtual ~PlacementCheck() = default;
  /// False if no preemption by priority of that cost or more is allowed.
  [[nodiscard]] virtual bool affords_priority(double cost) const = 0;
  [[nodiscard]] virtual bool may_displace(const Victim& victim) const = 0;
  /// Nothing if the job may not have it.
  [[nodiscard]] virtual std::optional<Penalty> judge(const Placement& placement) = 0;
};

/// Finds a slot and victims for a job that fits no free slot. It changes nothing: the caller applies the
/// answer.
class PreemptionStage {
 public:
  virtual ~PreemptionStage() = default;
  [[nodiscard]] virtual std::optional<Placement> choose(const CurrentJob& applicant, bool by_rank_only,
                                                        PlacementCheck& referee) = 0;
};

}  // namespace parley::cycle
