#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "classad/evaluator.hpp"
#include "classad/expr_pool.hpp"

namespace parley::cycle {

struct SpreadConstraint {
  std::size_t key = 0;  ///< Its place in PARLEY_SPREAD_KEYS.
  std::int64_t max_skew = 1;
  bool hard = false;
};

/// What a job's SpreadSet and SpreadBy say.
struct SpreadSpec {
  std::optional<std::string> set{};  ///< In lower case.
  std::vector<SpreadConstraint> constraints{};
  std::string problem{};  ///< If not empty, the job must stay idle.
  std::string warning{};
};

/// `expressions` is for the function's own use.
[[nodiscard]] SpreadSpec read_spread_spec(const classad::Ad& job, std::span<const std::string> keys,
                                          classad::Evaluator& evaluator, classad::ExprPool& expressions);

}  // namespace parley::cycle
