#pragma once

#include "negotiator/cycle/policy.hpp"
#include "negotiator/match/overlay.hpp"

namespace parley::pool {

/// Weighs a job as a schedd does when it reports demand.
class JobScale {
 public:
  JobScale(const cycle::Policy& policy, classad::Evaluator& evaluator);

  [[nodiscard]] double weigh(const classad::Ad& job);

 private:
  const cycle::Policy& policy_;
  classad::Evaluator& evaluator_;
  bool by_cores_;
  classad::Arena arena_;
  match::Overlay as_slot_;
};

}  // namespace parley::pool
