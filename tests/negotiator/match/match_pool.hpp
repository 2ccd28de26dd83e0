#pragma once

#include <map>
#include <string>
#include <vector>

#include "classad/formats/ad_file.hpp"
#include "negotiator/match/index/indexed_matcher.hpp"

namespace parley::test {

/// An ad, as the text of each attribute. An attribute with an empty text is left out.
using AdText = std::map<std::string, std::string>;

/// A job's submitter and a slot's occupant are numbers, in the attributes Submitter and Occupant. A slot with
/// `DynamicSlot = true` is a child of the slot before it that is not one, and is matched only through that.
struct MatchPoolText {
  std::vector<AdText> slots{};
  std::vector<AdText> jobs{};
  AdText knobs{};  ///< The four knobs of match::Rules, by HTCondor's names.
};

/// The slots and jobs of one cycle, with as much of a cycle's bookkeeping as a matcher can see.
class MatchPool final : classad::Usage {
 public:
  struct Job {
    classad::Ad ad;  ///< The negotiator's attributes, laid over the job's own.
    match::SubmitterId submitter;
  };

  explicit MatchPool(const MatchPoolText& text);

  [[nodiscard]] const IndexedVector<match::SlotId, match::Slot>& slots() const { return slots_; }
  [[nodiscard]] const std::vector<Job>& jobs() const { return jobs_; }
  [[nodiscard]] const match::Rules& rules() const { return rules_; }
  [[nodiscard]] classad::Environment environment() const { return {.now = 1'000, .usage = this}; }

  /// Gives the slot to the submitter, whose usage grows by the cost.
  void take(const match::Candidate& candidate, match::SubmitterId submitter);

 private:
  [[nodiscard]] double of_submitter(std::string_view name) const override;
  [[nodiscard]] double of_submitters_group(std::string_view name) const override;
  void add_slot(const classad::Ad& ad);
  void add_job(const classad::Ad& ad);
  [[nodiscard]] double number(std::string_view name, const classad::Ad& ad, double otherwise);

  classad::ExprPool expressions_;
  classad::Arena arena_;
  match::Rules rules_;
  classad::AdFile slot_ads_;
  classad::AdFile job_ads_;
  const classad::Layout* added_layout_;
  classad::Evaluator evaluator_{environment()};
  match::ResourceCatalog catalog_;
  IndexedVector<match::SlotId, match::Slot> slots_;
  std::vector<Job> jobs_;
  std::map<match::SubmitterId, match::Overlay> added_;
  std::map<std::string, double, std::less<>> usage_;
};

/// The index over a pool, set up as a cycle does it. The pool must have a job.
class PoolIndex {
 public:
  explicit PoolIndex(const MatchPool& pool, const match::IndexLimits& limits = {});

  [[nodiscard]] match::SearchResult find(const MatchPool::Job& job, bool by_rank_only,
                                         match::CandidateFilter& filter);
  [[nodiscard]] match::MeteredMatcher& matcher() { return *matcher_; }

 private:
  classad::Evaluator evaluator_;
  match::Dependencies dependencies_;
  match::Autoclusters autoclusters_;
  std::unique_ptr<match::MeteredMatcher> matcher_;
};

}  // namespace parley::test
