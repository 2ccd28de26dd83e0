#pragma once

#include "negotiator/match/assessor.hpp"
#include "negotiator/match/matcher.hpp"

namespace parley::test {

/// The oracle: every request against every slot, with nothing remembered.
class PlainMatcher final : public match::Matcher {
 public:
  explicit PlainMatcher(const match::Market& market)
      : slots_{market.slots}, assessor_{market.rules, market.evaluator} {}

  static std::unique_ptr<match::Matcher> make(const match::Market& market) {
    return std::make_unique<PlainMatcher>(market);
  }

  match::Outcome find(const match::Request& request, match::Admission& admission) override {
    match::Outcome outcome;
    for (match::SlotId id = 0; id < slots_.size(); ++id) {
      if (slots_[id].claims == 0) continue;
      auto candidate = assessor_.assess(slots_[id], id, *request.ad, request.submitter);
      if (!candidate || (request.by_rank_only && candidate->score.kind != match::MatchKind::rank)) continue;
      if (!admission.affords(candidate->score.kind, candidate->cost)) {
        outcome.refused_for_cost = true;
      } else if (admission.admits(*candidate) && (!outcome.best || outcome.best->score < candidate->score)) {
        outcome.best = std::move(candidate);
      }
    }
    return outcome;
  }

  void slot_changed(match::SlotId /*slot*/) override {}
  [[nodiscard]] std::size_t classes() const override { return 0; }

 private:
  std::span<const match::Slot> slots_;
  match::Assessor assessor_;
};

}  // namespace parley::test
