#pragma once

#include "classad/expr_pool.hpp"
#include "classad/value.hpp"

namespace parley::match {

/// The expressions that judge a slot and a job. None is null. MY is the slot, except when `requirements` and
/// `rank` are evaluated for the job.
struct Rules {
  /// The knobs' expressions, each null if the knob is set to nothing.
  struct Knobs {
    const classad::Expr* pre_job_rank = nullptr;
    const classad::Expr* post_job_rank = nullptr;
    const classad::Expr* preemption_requirements = nullptr;
    const classad::Expr* preemption_rank = nullptr;
  };
  Rules(const Knobs& knobs, classad::ExprPool& pool);

  const classad::Expr* requirements;  ///< MY.Requirements
  const classad::Expr* rank;          ///< MY.Rank
  const classad::Expr* pre_job_rank;
  const classad::Expr* post_job_rank;
  const classad::Expr* prefers_job;  ///< The slot ranks this job above the one that it runs.
  const classad::Expr* accepts_job;  ///< It ranks this job no lower.
  const classad::Expr* may_preempt;  ///< PREEMPTION_REQUIREMENTS
  const classad::Expr* preemption_rank;
};

/// A job's Rank as a number. Any other value counts as 0.
[[nodiscard]] double as_job_rank(const classad::Value& value);
/// A rank from a knob as a number, which has single precision as in HTCondor. Any other value ranks below
/// every number.
[[nodiscard]] float as_pool_rank(const classad::Value& value);

}  // namespace parley::match
