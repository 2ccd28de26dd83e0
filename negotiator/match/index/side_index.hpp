#pragma once

#include <optional>
#include <vector>

#include "negotiator/match/index/binder.hpp"

namespace parley::match {

/// Rows and caches for a question that is asked beside the matcher's, about some slots and without ranks.
class SideIndex {
 public:
  SideIndex(std::vector<Slot> slots, const Expr& requirements, const MatcherInputs& of_matcher,
            Enlarge enlarge)
      : slots_{std::move(slots)},
        rules_{unranked(of_matcher.rules, requirements)},
        inputs{{slots_.data(), slots_.size()},
               rules_,
               of_matcher.dependencies,
               of_matcher.autoclusters,
               of_matcher.evaluator,
               of_matcher.environment,
               of_matcher.threads},
        formulas{inputs.dependencies, limits_, statistics_},
        shapes{inputs, formulas, limits_, statistics_, enlarge},
        rows{inputs, shapes} {
    forget_jobs();
  }
  SideIndex(const SideIndex&) = delete;
  SideIndex& operator=(const SideIndex&) = delete;

  /// It knows no computed names, so it must not be used for a job that has some.
  [[nodiscard]] Binder& binder() { return cache_->binder; }
  [[nodiscard]] bool is_full() const { return cache_->context.cached_bytes > limits_.cached_bytes / 4; }
  void forget_jobs() {
    cache_ = std::make_unique<Cache>(CacheContext{rows, inputs.evaluator, limits_, statistics_}, inputs);
  }

 private:
  struct Cache {
    Cache(CacheContext empty, const MatcherInputs& inputs)
        : context{std::move(empty)}, binder{context, inputs, no_computed_names} {}

    CacheContext context;
    Mentions no_computed_names;
    Binder binder;
  };

  static Rules unranked(Rules rules, const Expr& requirements) {
    static constexpr classad::Literal kNoRank;
    rules.requirements = &requirements;
    rules.rank = rules.pre_job_rank = rules.post_job_rank = rules.preemption_rank = &kNoRank;
    return rules;
  }

  std::vector<Slot> slots_;
  Rules rules_;
  IndexLimits limits_;
  IndexStatistics statistics_;

 public:
  const MatcherInputs inputs;
  Formulas formulas;
  const Shapes shapes;
  Rows rows;

 private:
  std::unique_ptr<Cache> cache_;
};

}  // namespace parley::match
