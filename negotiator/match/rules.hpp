#pragma once

#include "classad/expr_pool.hpp"
#include "classad/value.hpp"

namespace parley::match {

/// The expressions that judge a slot and a job. In all but the job's own two, MY is the slot. None is null.
struct Rules {
  /// The knobs' expressions, each null if the knob is set to nothing.
  struct Knobs {
    const classad::Expr* pre_job_rank = nullptr;
    const classad::Expr* post_job_rank = nullptr;
    const classad::Expr* preemption_requirements = nullptr;
    const classad::Expr* preemption_rank = nullptr;
  };
  Rules(const Knobs& knobs, classad::ExprPool& pool);

  const classad::Expr* requirements;  ///< Of either party.
  const classad::Expr* rank;          ///< Of either party.
  const classad::Expr* pre_job_rank;
  const classad::Expr* post_job_rank;
  const classad::Expr* prefers_job;  ///< The slot ranks this job above the one that it runs.
  const classad::Expr* accepts_job;  ///< It ranks this job no lower.
  const classad::Expr* may_preempt;
  const classad::Expr* preemption_rank;
};

/// A job's own rank. What is no number counts as 0.
[[nodiscard]] double as_job_rank(const classad::Value& value);
/// The pool's ranks have single precision. What is no number is below any number.
[[nodiscard]] float as_pool_rank(const classad::Value& value);

}  // namespace parley::match
