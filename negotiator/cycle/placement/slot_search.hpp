#pragma once

#include <memory>
#include <optional>
#include <span>

#include <boost/container/small_vector.hpp>

#include "negotiator/cycle/placement/placement.hpp"
#include "negotiator/cycle/state/matchable_slots.hpp"
#include "negotiator/match/matcher.hpp"

namespace parley::cycle {

struct SearchTerms {
  bool by_rank_only = false;
  bool free_only = false;
  /// A slot must have what the job requests, and a partitionable one costs only that. HTCondor goes by
  /// Requirements alone, and charges all of a slot that has no consumption policy.
  bool by_request = false;
  bool awake_only = false;  ///< No offline slot will do.
  /// Who asks, if it is not the job's own schedd.
  std::optional<match::Schedd> schedd{};
};

struct SlotFound {
  std::optional<Placement> best{};
  // Why slots that matched were passed over. Complete only when there is no best.
  bool refused_for_cost = false;
  bool refused_for_concurrency = false;
  const SlotRule* refused_by = nullptr;
  /// An expression took too long and was given up, so slots may have been missed.
  bool gave_up = false;
  /// The submitter has spent its allowance of steps, so nothing is known.
  bool out_of_steps = false;
};

/// One job's search. It passes the verdicts of the limits and the rules on to the matcher and the stage.
class SlotSearch final : match::CandidateFilter, PlacementCheck {
 public:
  SlotSearch(CurrentJob& job, const SearchTerms& terms, const SubmitterLimits& limits,
             std::span<const std::unique_ptr<SlotRule>> rules, const MatchableSlots& slots,
             const PolicyNeeds& needs);

  void ask(match::Matcher& matcher);
  void ask(PreemptionStage& stage);

  SlotFound found;

 private:
  /// What a search is for: a slot, or just a refusal of one kind.
  enum class Goal : std::uint8_t { slot, full_limit, rule, cost };

  [[nodiscard]] bool affords(match::MatchKind kind, double cost) const override;
  [[nodiscard]] bool admits(const match::Candidate& candidate) override;

  [[nodiscard]] bool affords_priority(double cost) const override {
    return affords(match::MatchKind::priority, cost);
  }
  [[nodiscard]] bool protects() const override { return limits_.protects(); }
  [[nodiscard]] const Protection& protection_of(SlotPosition claim) const override {
    return limits_.protection_of(job_, claim);
  }
  [[nodiscard]] const match::Screens& screens() const override { return screens_; }
  [[nodiscard]] std::optional<Penalty> judge(const Placement& placement) override;

  void ask(match::Matcher& matcher, std::optional<match::Grantee> grantee);
  std::optional<Penalty> examine(const Placement& placement);
  bool examine(const match::Candidate& candidate);
  void use_screens(bool of_rules, bool of_gate);
  match::SearchResult seek_least_penalty(const auto& search, Penalty least);
  void look_behind_screens(const auto& search, const auto& cost_may_refuse);
  [[nodiscard]] bool has_seen_enough() const {
    return goal_ == Goal::cost ? found.refused_for_cost : has_met_goal_;
  }
  [[nodiscard]] bool may_refuse_cost_up_to(double cost) const;
  std::optional<Penalty> verdict(const Placement& placement);
  bool passes_gate(const match::Candidate& candidate);
  [[nodiscard]] bool has_room(const Placement& placement) const;
  [[nodiscard]] double granted_cost(const match::Slot& slot, const Amounts& amounts) const;
  [[nodiscard]] Placement placement_of(match::Candidate candidate) const;

  CurrentJob& job_;
  SearchTerms terms_;
  const SubmitterLimits& limits_;
  const MatchableSlots& slots_;
  std::optional<match::Schedd> schedd_;  ///< Nothing if every slot suits it.
  bool checks_room_;
  boost::container::small_vector<SlotRule*, 2> rules_;  ///< Those that apply to the job.
  match::Screens screens_;
  Goal goal_ = Goal::slot;
  bool has_met_goal_ = false;
  bool shuns_priority_ = false;
  Penalty tolerated_;
  std::optional<Penalty> least_refused_;
};

}  // namespace parley::cycle
