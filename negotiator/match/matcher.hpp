#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "negotiator/match/autoclusters.hpp"
#include "negotiator/match/rules.hpp"
#include "negotiator/match/slot.hpp"

namespace parley::match {

struct SlotQuery {
  const Ad* ad = nullptr;  ///< The job, under the attributes that the negotiator adds.
  AutoclusterId autocluster = 0;
  SubmitterId submitter = kNobody;
  bool by_rank_only = false;
};

/// The limits of a submitter's turn.
class CandidateFilter {
 public:
  virtual ~CandidateFilter() = default;
  /// What affords a cost must afford any lower one, and the rank kind must afford all.
  [[nodiscard]] virtual bool affords(MatchKind kind, double cost) const = 0;
  /// Asked only of what is afforded; if there is no best, of all of that.
  [[nodiscard]] virtual bool admits(const Candidate& candidate) = 0;
};

struct SearchResult {
  std::optional<Candidate> best{};
  bool refused_for_cost = false;  ///< Some slot matched, but cost too much. Known only when there is no best.
  /// An expression took too long and was given up, so slots may have been missed.
  bool gave_up = false;
};

/// Finds the best slot for one request after another, while slots are taken and carved.
class Matcher {
 public:
  virtual ~Matcher() = default;
  [[nodiscard]] virtual SearchResult find(const SlotQuery& request, CandidateFilter& filter) = 0;
  /// To be called after each match.
  virtual void slot_changed(SlotId slot) = 0;
  /// How many kinds of request had to be told apart.
  [[nodiscard]] virtual std::size_t classes() const = 0;
  /// The job attribute that most often tells classes apart; empty if none stands out.
  [[nodiscard]] virtual std::string most_divisive_attribute() { return {}; }
};

/// What a matcher works on. All of it outlives the matcher.
struct MatcherInputs {
  IndexedSpan<SlotId, const Slot> slots;
  const Rules& rules;
  Dependencies& dependencies;
  const Autoclusters& autoclusters;
  classad::Evaluator& evaluator;
  classad::Environment environment;  ///< The evaluator's, for making more on other threads.
  unsigned threads;
};

using MatcherFactory = std::unique_ptr<Matcher> (*)(const MatcherInputs&);

[[nodiscard]] std::unique_ptr<Matcher> make_indexed_matcher(const MatcherInputs& inputs);

}  // namespace parley::match
