#pragma once

#include <functional>
#include <memory>
#include <span>

#include "negotiator/cycle/model/cycle_settings.hpp"
#include "negotiator/cycle/model/explanation.hpp"
#include "negotiator/cycle/model/outcome.hpp"
#include "negotiator/match/matcher.hpp"

namespace parley::cycle {

struct NegotiateOptions {
  /// The caller will call give_reasons(), so another thread may prepare for that while the matches are made.
  /// A caller that wants explanations turns this off, or the empty pool is built a second time.
  bool reasons_follow = true;
  match::MatcherFactory make_matcher = match::make_indexed_matcher;
  /// Called when the slots are indexed and matching begins, so that the caller can time the two.
  std::function<void()> on_indexed{};
};

/// A cycle that has been decided. It keeps the slots as the plan leaves them, so that it can say why.
class Negotiation {
 public:
  Negotiation(Negotiation&&) noexcept;
  Negotiation& operator=(Negotiation&&) noexcept;
  ~Negotiation();

  [[nodiscard]] const Plan& plan() const;

  /// Works out why each job that the plan leaves idle stays so. No match depends on it, so a caller may put
  /// it off until after delivery, or skip it.
  void give_reasons();
  /// Empty until give_reasons() is called.
  [[nodiscard]] std::span<const Rejection> rejections() const;

  /// What comes of the plan if just these of its matches reach their schedds. The plan and the reasons move
  /// into the outcome, so nothing may be called afterwards.
  [[nodiscard]] Outcome conclude(const Delivered& delivered);

  // These give the reasons first, if need be, and take every match for delivered.
  /// It runs further cycles, to try what would start the job.
  [[nodiscard]] JobExplanation explain_job(JobPlace job);
  [[nodiscard]] GroupExplanation explain_group(accounting::GroupId group);
  [[nodiscard]] SubmitterExplanation explain_submitter(std::string_view name);
  [[nodiscard]] std::vector<ResourceExplanation> explain_resources();

 private:
  struct State;

  explicit Negotiation(std::unique_ptr<State> state);
  friend Negotiation negotiate(const Snapshot& pool, const CycleSettings& settings,
                               const accounting::Ledger& ledger, const NegotiateOptions& options);

  std::unique_ptr<State> state_;
};

/// Decides one cycle. It reads no clock, file or socket: equal inputs give an equal plan. The result borrows
/// the inputs. The ledger's priorities must have been aged to `pool.now`.
///
/// Expressions are parsed when they are first read, so this and the result's methods throw InputError for a
/// bad one.
[[nodiscard]] Negotiation negotiate(const Snapshot& pool, const CycleSettings& settings,
                                    const accounting::Ledger& ledger, const NegotiateOptions& options = {});

/// The outcome, with reasons, of a cycle whose matches are all delivered.
[[nodiscard]] Outcome dry_run(const Snapshot& pool, const CycleSettings& settings,
                              const accounting::Ledger& ledger,
                              match::MatcherFactory make_matcher = match::make_indexed_matcher);

}  // namespace parley::cycle
