#pragma once

#include <boost/asio/thread_pool.hpp>
#include <functional>
#include <memory>
#include <set>
#include <string>

#include "negotiator/cedar/server.hpp"
#include "negotiator/cycle/answers/answerer.hpp"
#include "negotiator/daemon/service/rate_limit.hpp"

namespace parley::daemon {

/// Answers `parley why` from the last cycle, on threads that give way to all others. It shares nothing that
/// changes with the cycles. Call it only from the main thread.
class QuestionDesk {
 public:
  struct Reply {
    cycle::Reply kind;
    std::string text;
  };

  void answer_from(std::shared_ptr<cycle::Answerer> inquiry);
  cedar::Task<Reply> ask(cycle::Question question, cedar::Peer peer, std::int64_t per_minute);
  /// Calls `done` once no question is being worked on.
  void after_all(std::function<void()> done);

 private:
  /// Each has a thread, so that none waits behind those that wait for a schedd.
  static constexpr std::size_t kMaxOpenQuestions = 16;

  [[nodiscard]] std::string refusal_of(const std::string& asker, std::int64_t per_minute);

  std::shared_ptr<cycle::Answerer> inquiry_;
  RateLimit rate_;
  std::multiset<std::string> waiting_;  ///< The asker of each open question.
  std::function<void()> when_done_;
  boost::asio::thread_pool threads_{kMaxOpenQuestions};
};

}  // namespace parley::daemon
