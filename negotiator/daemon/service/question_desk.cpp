#include "negotiator/daemon/service/question_desk.hpp"

#include <fmt/core.h>

#include <boost/asio/post.hpp>
#include <utility>

#include "negotiator/daemon/service/run_on.hpp"
#include "negotiator/pool/questions/turn.hpp"

namespace parley::daemon {
namespace {

constexpr std::size_t kMaxOpenPerAsker = 8;

}  // namespace

void QuestionDesk::answer_from(std::shared_ptr<cycle::Answerer> inquiry) {
  // Freeing a large pool's cycle takes a while.
  boost::asio::post(threads_,
                    [former = std::exchange(inquiry_, std::move(inquiry))] { pool::give_way_to_cycles(); });
}

std::string QuestionDesk::refusal_of(const std::string& asker, std::int64_t per_minute) {
  if (per_minute == 0) return "the negotiator takes no questions, since PARLEY_QUESTIONS_PER_MINUTE is 0";
  if (waiting_.size() >= kMaxOpenQuestions || waiting_.count(asker) >= kMaxOpenPerAsker)
    return "the negotiator has too many open questions; ask again in a moment";
  if (rate_.admits(asker, per_minute, std::chrono::steady_clock::now())) return "";
  return fmt::format(
      "{} has used up its {} questions a minute (PARLEY_QUESTIONS_PER_MINUTE); ask again later", asker,
      per_minute);
}

cedar::Task<QuestionDesk::Reply> QuestionDesk::ask(cycle::Question question, cedar::Peer peer,
                                                   std::int64_t per_minute) {
  const std::string asker = fmt::format("{} at {}", peer.user, peer.address);
  Reply reply{cycle::Reply::refusal, refusal_of(asker, per_minute)};
  if (!reply.text.empty()) co_return reply;
  if (!inquiry_) co_return Reply{cycle::Reply::not_ready, "it has not finished a cycle yet"};

  std::shared_ptr<cycle::Answerer> inquiry = inquiry_;
  const std::function<void()> work = [&] {
    pool::give_way_to_cycles();
    try {
      const cycle::Answer answer = std::exchange(inquiry, nullptr)->answer(question);
      reply = {cycle::Reply::answer, answer.dump(-1, ' ', false, cycle::Answer::error_handler_t::replace)};
    } catch (const std::exception& error) {
      reply.text = error.what();
    }
  };
  const auto entry = waiting_.insert(asker);
  co_await run_on(threads_, work);
  waiting_.erase(entry);
  if (waiting_.empty() && when_done_) std::exchange(when_done_, nullptr)();
  co_return reply;
}

void QuestionDesk::after_all(std::function<void()> done) {
  if (waiting_.empty()) return done();
  when_done_ = std::move(done);
}

}  // namespace parley::daemon
