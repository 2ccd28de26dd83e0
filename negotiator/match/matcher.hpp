#pragma once

#include <bitset>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "negotiator/match/autoclusters.hpp"
#include "negotiator/match/rules.hpp"
#include "negotiator/match/screen.hpp"
#include "negotiator/match/slot.hpp"

namespace parley::match {

/// One job that looks for a slot.
struct SlotQuery {
  /// The attributes that the negotiator adds, laid over the job's ad. They must be literals, because
  /// autoclusters do not follow their definitions.
  const Ad* ad = nullptr;
  AutoclusterId autocluster = 0;
  SubmitterId submitter = kNobody;
  bool by_rank_only = false;  ///< Only preemption by rank will do.
  /// If set, only the slots that are open to this grantee will do.
  std::optional<Grantee> grantee{};
  /// If set, only the slots whose audience includes it will do. Its name must outlive the matcher.
  std::optional<Schedd> schedd{};
  /// The filter would refuse the slots that these bar. A matcher may skip them, also in `refused_for_cost`.
  Screens screens{};
  bool is_alone = false;  ///< No alike job is known to follow, so little need be remembered.

  /// Whether the slot will do for the grantee and the schedd.
  [[nodiscard]] bool may_have(const Slot& slot) const {
    return (!grantee || slot.is_open_to(*grantee)) && (!schedd || slot.audience.includes(*schedd));
  }
};

/// The caller's conditions on a match, such as the limits of a submitter's turn.
class CandidateFilter {
 public:
  virtual ~CandidateFilter() = default;
  /// If this is true for a cost, it must be true for every lower cost. It must always be true for
  /// MatchKind::rank. The matcher relies on both to skip slots unseen.
  [[nodiscard]] virtual bool affords(MatchKind kind, double cost) const = 0;
  /// Called only for candidates that affords() accepted. If a search finds no slot, this was called for every
  /// such candidate, so a filter can collect them by refusing them all.
  [[nodiscard]] virtual bool admits(const Candidate& candidate) = 0;
};

struct SearchResult {
  std::optional<Candidate> best{};
  /// Some slot matched, but cost too much. This is reliable only when there is no `best`.
  bool refused_for_cost = false;
  /// An expression took too long and was given up, so slots may have been missed.
  bool gave_up = false;
};

/// Sets of slots that do not overlap, by their numbers.
using PartSet = std::bitset<256>;

/// Says which of those sets each slot is in.
struct SlotParts {
  IndexedVector<SlotId, std::uint8_t> part_of;
  PartSet all;  ///< Those that have a slot.
};

/// Finds the best slot for one request after another, while slots are taken and carved.
class Matcher {
 public:
  virtual ~Matcher() = default;
  /// The evaluator's Meter may end a search by throwing. Later searches are then as good as before.
  [[nodiscard]] virtual SearchResult find(const SlotQuery& request, CandidateFilter& filter) = 0;
  /// The parts that have a candidate for the request, which must have no screens. A matcher is only ever
  /// given one `parts`.
  [[nodiscard]] virtual PartSet parts_matched(const SlotQuery& request, const SlotParts& parts);

  /// Of the parts `among`, all that have a candidate, and perhaps others. Where the slots of a part follow
  /// each other and no rank tells them apart, this is far quicker than a search.
  [[nodiscard]] virtual PartSet parts_hopeful(const SlotQuery& /*request*/, const SlotParts& parts,
                                              std::span<const std::uint8_t> /*among*/) {
    return parts.all;
  }

  /// No candidate for the request costs more.
  [[nodiscard]] virtual double greatest_cost(const SlotQuery& /*request*/) {
    return std::numeric_limits<double>::infinity();
  }
  /// A number that is equal only for requests that have the same candidates; nothing if that is not known.
  [[nodiscard]] virtual std::optional<std::uint64_t> class_number(const SlotQuery& /*request*/) {
    return std::nullopt;
  }
  /// Must be called after each Slot::take(), before the next find().
  virtual void slot_changed(SlotId slot) = 0;
  /// How many classes of request had to be told apart.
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
