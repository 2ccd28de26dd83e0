#include "negotiator/cycle/explain/job_explanation.hpp"

#include <fmt/core.h>

#include "negotiator/ads/ad_reader.hpp"
#include "negotiator/ads/attributes.hpp"
#include "negotiator/cycle/empty_pool/emptied_slots.hpp"
#include "negotiator/cycle/explain/job_probe.hpp"
#include "negotiator/cycle/explain/suggestions.hpp"

namespace parley::cycle {
namespace {

class Teller final : public Observer {
 public:
  Teller(std::uint32_t queue, std::uint32_t request) : queue_{queue}, request_{request} {}

  void decided(CycleState& cycle) override {
    for (const Match& match : cycle.plan.matches) {
      if (match.queue != queue_ || match.request != request_) continue;
      const AdReader slot{cycle.pool.slots[match.slot].ad, cycle.evaluator};
      story = {"matched", match_sentence(slot.text(attr::kName).value_or(""), match.preempts)};
      return;
    }
    for (const Rejection& rejection : cycle.plan.rejections) {
      if (rejection.queue != queue_ || rejection.request > request_) continue;
      if (request_ - rejection.request < requests_of(rejection, cycle.pool.queues[queue_]).size())
        tell(cycle, rejection);
    }
  }

  JobExplanation story;

 private:
  void tell(CycleState& cycle, const Rejection& rejection) {
    story = {code_of(rejection.reason), sentence_of(rejection)};
    if (rejection.reason == Reason::evaluation_limit) return;
    const EmptiedPool pool{cycle.pool, cycle.settings};
    CycleState trial{pool.view(), cycle.settings, cycle.ledger, match::make_indexed_matcher};
    JobProbe emptied{trial, queue_, request_};
    JobProbe present{cycle, queue_, request_};
    story.funnel = funnel_of(emptied, present, rejection);
    story.suggestions = changes_to_limit(rejection);
    if (rejection.reason == Reason::never_fits) story.suggestions = changes_to_job(emptied);
    if (rejection.reason != Reason::pool_busy) return;
    story.suggestions = changes_to_job(present);
    for (std::string& suggestion : story.suggestions) suggestion += " now";
  }

  std::uint32_t queue_;
  std::uint32_t request_;
};

}  // namespace

JobExplanation tell_job(const Snapshot& pool, const CycleSettings& settings, const accounting::Ledger& ledger,
                        std::uint32_t queue, std::uint32_t request) {
  Teller teller{queue, request};
  static_cast<void>(negotiate(pool, settings, ledger, match::make_indexed_matcher, &teller));
  return std::move(teller.story);
}

std::string match_sentence(std::string_view slot, std::string_view preempts) {
  return fmt::format("the job gets {} in this cycle{}{}", slot, preempts.empty() ? "" : ", by preempting ",
                     preempts);
}

}  // namespace parley::cycle
