#pragma once

#include "negotiator/cycle/answers/job_answer.hpp"
#include "negotiator/cycle/answers/question.hpp"

namespace parley::cycle {

/// Answers the questions of `parley why` and of the status page about one cycle of the daemon. Nothing is
/// worked out before the first question.
class Answerer {
 public:
  virtual ~Answerer() = default;

  /// Safe on any thread, and can take seconds. Throws NoSingleSubject, or InputError for a bad expression.
  [[nodiscard]] virtual Answer answer(const Question& question) = 0;
};

}  // namespace parley::cycle
