#pragma once

#include "negotiator/cycle/model/cycle_settings.hpp"
#include "negotiator/match/overlay.hpp"

namespace parley::cycle {

/// Weighs a job as a schedd does when it reports demand.
class JobWeigher {
 public:
  JobWeigher(const CycleSettings& settings, classad::Evaluator& evaluator);

  [[nodiscard]] double weigh(const classad::Ad& job);

 private:
  const CycleSettings& settings_;
  classad::Evaluator& evaluator_;
  bool by_cores_;
  classad::Arena arena_;
  match::Overlay as_slot_;
};

}  // namespace parley::cycle
