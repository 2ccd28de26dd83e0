#include "negotiator/match/matcher.hpp"

namespace parley::match {

PartSet Matcher::parts_matched(const SlotQuery& request, const SlotParts& parts) {
  class Collector final : public CandidateFilter {
   public:
    explicit Collector(const SlotParts& parts) : parts_{parts} {}
    [[nodiscard]] bool affords(MatchKind /*kind*/, double /*cost*/) const override { return true; }
    [[nodiscard]] bool admits(const Candidate& candidate) override {
      return found.set(parts_.part_of[candidate.slot]) == parts_.all;
    }

    PartSet found;

   private:
    const SlotParts& parts_;
  };
  Collector collector{parts};
  static_cast<void>(find(request, collector));
  return collector.found;
}

}  // namespace parley::match
