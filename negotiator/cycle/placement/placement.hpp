#pragma once

#include <optional>
#include <tuple>
#include <vector>

#include "negotiator/cycle/placement/current_job.hpp"
#include "negotiator/cycle/state/rounding.hpp"
#include "negotiator/match/screen.hpp"

namespace parley::cycle {

// The interfaces through which policies take part in choosing a job's slot.

/// A claim that a placement would preempt.
struct Victim {
  SlotPosition slot{};
  bool by_rank = false;
  /// Set for a dynamic slot that is matchable itself, and so must be withdrawn.
  std::optional<match::SlotId> matchable{};
};

/// A slot that a job could have, with all that would follow.
struct Placement {
  match::Candidate candidate;
  Amounts amounts{};  ///< What the submitter would gain, in the pool's order.
  std::vector<Victim> victims{};
  /// The slot has room, but its claim id is for other jobs. The job keeps that room, and its share, from the
  /// jobs after it, and can be matched in the next cycle.
  bool deferred = false;
};

/// How much the rules dislike a placement. It counts before any rank, and the lowest wins.
struct Penalty {
  bool preempts = false;  ///< The rule would rather have any free slot.
  bool unknown = false;   ///< The slot lacks what the rule would judge it by.
  double amount = 0;

  friend bool operator<(const Penalty& a, const Penalty& b) {
    const auto flags = std::tie(a.preempts, a.unknown) <=> std::tie(b.preempts, b.unknown);
    return flags != 0 ? flags < 0 : clearly_less(a.amount, b.amount);
  }
};

/// Which claims of one holder a job may not preempt by priority. The base class covers none.
class Protection {
 public:
  virtual ~Protection() = default;
  /// Whether no placement with a claim of these amounts is permitted. If the claims count as their holder's
  /// own use, that holds for all greater amounts too.
  [[nodiscard]] virtual bool covers(const Amounts& /*claim*/) const { return false; }
};

/// What a submitter may take. The base class allows everything.
class SubmitterLimits {
 public:
  virtual ~SubmitterLimits() = default;
  /// A quick test by which the matcher skips slots; see match::CandidateFilter::affords().
  [[nodiscard]] virtual bool affords(match::MatchKind /*kind*/, double /*cost*/) const { return true; }
  /// The full test of a placement that affords() let through.
  [[nodiscard]] virtual bool permits(const CurrentJob& /*job*/, const Placement& /*placement*/) const {
    return true;
  }
  /// Whether some claims may have a Protection.
  [[nodiscard]] virtual bool protects() const { return false; }
  /// That of the claims which are held as this one is. It is valid until the next call.
  [[nodiscard]] virtual const Protection& protection_of(const CurrentJob& /*job*/,
                                                        SlotPosition /*claim*/) const {
    static const Protection none;
    return none;
  }
};

/// Keeps jobs off slots, or makes them prefer some.
class SlotRule {
 public:
  virtual ~SlotRule() = default;
  /// Gets ready for a job. If this returns false, allows() is not called for it.
  [[nodiscard]] virtual bool applies_to(const CurrentJob& job) = 0;
  /// Adds the screens on which allows() enters what it will refuse to such jobs for the rest of the cycle.
  virtual void add_screens(const CurrentJob& /*job*/, match::Screens& /*screens*/) {}
  /// The same for the slots that it will give a penalty.
  virtual void add_penalty_screens(match::Screens& /*screens*/) {}
  /// Whether allows() sets Penalty::preempts for every placement that has victims.
  [[nodiscard]] virtual bool prefers_free_slots() const { return false; }
  /// Whether the job may have the slot. If so, the rule may raise `penalty`.
  [[nodiscard]] virtual bool allows(const CurrentJob& job, const Placement& placement, Penalty& penalty) = 0;
  /// Why allows() last returned false.
  [[nodiscard]] virtual Rejection last_rejection() const = 0;
  /// Called for every placement that is made, whether or not the rule applies to its job.
  virtual void placed(const CurrentJob& job, const Placement& placement) = 0;
};

/// The submitter's limits and the rules, taken together for one job.
class PlacementCheck {
 public:
  virtual ~PlacementCheck() = default;
  /// False if no preemption by priority of that cost or more is allowed.
  [[nodiscard]] virtual bool affords_priority(double cost) const = 0;
  /// These two are those of the SubmitterLimits.
  [[nodiscard]] virtual bool protects() const = 0;
  [[nodiscard]] virtual const Protection& protection_of(SlotPosition claim) const = 0;
  /// judge() would refuse the slots that these bar.
  [[nodiscard]] virtual const match::Screens& screens() const = 0;
  /// Nothing if the job may not have it.
  [[nodiscard]] virtual std::optional<Penalty> judge(const Placement& placement) = 0;
};

/// Finds a slot and victims for a job that fits no free slot. It changes nothing: the caller applies the
/// answer.
class PreemptionStage {
 public:
  virtual ~PreemptionStage() = default;
  [[nodiscard]] virtual std::optional<Placement> choose(const CurrentJob& job, bool by_rank_only,
                                                        PlacementCheck& check) = 0;
  /// No placement that it could choose for the job costs more.
  [[nodiscard]] virtual double greatest_cost(const CurrentJob& job) = 0;
};

}  // namespace parley::cycle
