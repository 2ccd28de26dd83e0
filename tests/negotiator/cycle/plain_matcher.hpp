#pragma once

#include "negotiator/match/match_evaluator.hpp"
#include "negotiator/match/matcher.hpp"

namespace parley::test {

/// The oracle: every request against every slot, with nothing remembered.
class PlainMatcher final : public match::Matcher {
 public:
  explicit PlainMatcher(const match::MatcherInputs& inputs)
      : slots_{inputs.slots}, match_evaluator_{inputs.rules, inputs.evaluator} {}

  static std::unique_ptr<match::Matcher> make(const match::MatcherInputs& inputs) {
    return std::make_unique<PlainMatcher>(inputs);
  }

  match::SearchResult find(const match::SlotQuery& request, match::CandidateFilter& filter) override {
    match::SearchResult outcome;
    for (const match::SlotId id : slots_.indexes()) {
      if (slots_[id].claims == 0 || !request.may_have(slots_[id])) continue;
      auto candidate = match_evaluator_.evaluate(slots_[id], id, *request.ad, request.submitter);
      if (!candidate || (request.by_rank_only && candidate->score.kind != match::MatchKind::rank)) continue;
      if (!filter.affords(candidate->score.kind, candidate->cost)) {
        outcome.refused_for_cost = true;
      } else if (filter.admits(*candidate) && (!outcome.best || outcome.best->score < candidate->score)) {
        outcome.best = std::move(candidate);
      }
    }
    return outcome;
  }

  void slot_changed(match::SlotId /*slot*/) override {}
  [[nodiscard]] std::size_t classes() const override { return 0; }

 private:
  IndexedSpan<match::SlotId, const match::Slot> slots_;
  match::MatchEvaluator match_evaluator_;
};

}  // namespace parley::test
