#pragma once

#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "classad/evaluator.hpp"

namespace parley::cycle {

/// Raises each Request<Resource> of a job to its SetupRequest<Resource>.
class SetupRequests {
 public:
  SetupRequests(classad::Arena& arena, classad::Evaluator& evaluator)
      : arena_{arena}, evaluator_{evaluator} {}

  /// `job` is an ad of one layer, and so is the result, which may live in the arena.
  [[nodiscard]] classad::Ad apply(classad::Ad job);

 private:
  struct Pair {
    classad::Name setup;
    classad::Name request;
  };
  const std::vector<Pair>& pairs_of(const classad::Layout& layout);
  classad::Ad with(const classad::Ad& job, const classad::Name& request, double amount);

  classad::Arena& arena_;
  classad::Evaluator& evaluator_;
  boost::unordered_flat_map<const classad::Layout*, std::vector<Pair>> pairs_;
  // Shared, since autoclusters tell alike jobs quickly by equal addresses.
  boost::unordered_flat_map<std::pair<const classad::Layout*, classad::Name>, const classad::Layout*>
      longer_layouts_;
  std::map<double, const classad::Expr*> amounts_;
};

}  // namespace parley::cycle
