#include "negotiator/match/rules.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "classad/print.hpp"

namespace parley::match {
namespace {

using classad::Expr;

const Expr* parsed(classad::ExprPool& pool, std::string_view text) {
  return &pool.parse(text, classad::Syntax::new_strings);
}

const Expr* or_zero(const Expr* rank, classad::ExprPool& pool) {
  return rank != nullptr ? rank : parsed(pool, "0");
}

// In HTCondor only boolean true permits a preemption; a nonzero number does not. A conjunction or comparison
// never yields a number, so it is left as it is, and the index can still split it.
const Expr* strictly_true(const Expr* condition, classad::ExprPool& pool) {
  if (condition == nullptr) return parsed(pool, "true");
  const auto* top = classad::without_parentheses(*condition).as<classad::Operation>();
  if (top != nullptr && top->op == classad::Op::logical_and) return condition;
  const bool compares = top != nullptr && top->op >= classad::Op::less && top->op <= classad::Op::isnt;
  return compares ? condition : parsed(pool, "(" + classad::to_string(*condition) + ") =?= true");
}

}  // namespace

Rules::Rules(const Knobs& knobs, classad::ExprPool& pool)
    : requirements{parsed(pool, "MY.Requirements")},
      rank{parsed(pool, "MY.Rank")},
      pre_job_rank{or_zero(knobs.pre_job_rank, pool)},
      post_job_rank{or_zero(knobs.post_job_rank, pool)},
      prefers_job{parsed(pool, "MY.Rank > MY.CurrentRank")},
      accepts_job{parsed(pool, "MY.Rank >= MY.CurrentRank")},
      may_preempt{strictly_true(knobs.preemption_requirements, pool)},
      preemption_rank{or_zero(knobs.preemption_rank, pool)} {}

double as_job_rank(const classad::Value& value) {
  const double rank = value.number().value_or(0);
  return std::isnan(rank) ? 0 : rank;
}

float as_pool_rank(const classad::Value& value) {
  using Limits = std::numeric_limits<float>;
  const auto rank = value.number();
  if (!rank || std::isnan(*rank)) return -Limits::infinity();
  return static_cast<float>(std::clamp<double>(*rank, Limits::lowest(), Limits::max()));
}

}  // namespace parley::match
