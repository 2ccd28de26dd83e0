#pragma once

#include <memory>
#include <string>

#include "config/configuration.hpp"
#include "negotiator/cedar/security/security.hpp"
#include "negotiator/cycle/answers/question.hpp"

namespace parley::pool {

struct KeptCycle;

/// Answers questions about one cycle of a live pool. Nothing is worked out before the first question.
class LiveInquiry {
 public:
  /// The configuration and the security settings are for calling the collector and the schedds.
  LiveInquiry(std::shared_ptr<const KeptCycle> cycle, config::Configuration configuration,
              std::shared_ptr<const cedar::Security> security);
  ~LiveInquiry();

  /// The answer as JSON. Safe on any thread. It can take seconds, but a slow schedd delays no other question.
  /// Throws InputError if there is no such job, group or submitter.
  [[nodiscard]] std::string answer(const cycle::Question& question);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace parley::pool
