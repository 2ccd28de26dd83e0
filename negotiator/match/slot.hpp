#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <vector>

#include "negotiator/match/audience.hpp"
#include "negotiator/match/resources.hpp"
#include "negotiator/match/strong_index.hpp"

namespace parley::match {

/// A slot's place in the snapshot.
using SlotPosition = Index<struct SlotPositionTag>;
/// A slot's place among the matchable slots.
using SlotId = Index<struct SlotIdTag>;
/// A place in Slot::children.
using ChildIndex = Index<struct ChildIndexTag>;

using SubmitterId = std::uint32_t;
inline constexpr SubmitterId kNobody = UINT32_MAX;

/// A job that asks for a slot under a grant.
struct Grantee {
  std::uint32_t queue;
  bool shares;  ///< It can share a claim id with other jobs of its queue.

  friend auto operator<=>(const Grantee&, const Grantee&) = default;
};

/// Whether a match preempts by priority, preempts by rank or takes an idle slot, in rising order of
/// preference.
enum class MatchKind : std::uint8_t { priority, rank, idle };

/// Higher for an earlier slot, so that the first of otherwise equal slots wins.
[[nodiscard]] constexpr std::uint32_t earliness_of(SlotId id) {
  return ~id.value();
}

/// Candidates are compared by these members in turn, in HTCondor's order. The highest wins.
struct Score {
  float pre_job = 0;
  double job = 0;
  float post_job = 0;
  MatchKind kind = MatchKind::idle;
  float preemption = 0;
  std::uint32_t earliness = 0;  ///< See earliness_of().

  friend auto operator<=>(const Score&, const Score&) = default;
};

/// A slot that a request could have, and the terms.
struct Candidate {
  SlotId slot{};
  Score score{};
  double cost = 0;
  Amounts amounts{};                  ///< What is carved, under a consumption policy.
  std::vector<ChildIndex> victims{};  ///< The children that are preempted.

  void assign_to(SlotId id) {
    slot = id;
    score.earliness = earliness_of(id);
  }
};

/// A dynamic slot that may be preempted through its parent.
struct Child {
  SlotPosition source{};
  std::size_t position = 0;  ///< In its parent's Child* lists.
  Ad ad{};
  SubmitterId occupant = kNobody;
  double current_rank = 0;
  Amounts amounts{};
  bool spoken_for = false;  ///< An earlier match of this cycle preempts it.
};

/// A slot that can be matched, as it stands in the cycle.
struct Slot {
  Ad ad{};
  SlotPosition source{};
  SubmitterId occupant = kNobody;
  double weight = 1;
  std::uint32_t claims = 1;  ///< How many more matches it can take.
  Audience audience{};

  // For a slot that is carved or has children.
  const Resources* resources = nullptr;
  bool carved = false;  ///< A match takes only part of it, and the rest can be matched again.
  Amounts left{};
  Overlay overlay{};                            ///< Shows `left` in `ad`.
  IndexedVector<ChildIndex, Child> children{};  ///< By rising `current_rank`.

  /// It is carved only for jobs under grants, which share its one claim id. Any other job takes all of it.
  bool by_grant = false;
  std::optional<std::uint32_t> first_call{};  ///< The only queue that may open a grant.
  std::optional<Grantee> grantee{};           ///< The job that opened one.

  [[nodiscard]] bool is_open_to(Grantee asking) const {
    return grantee ? asking.shares && asking == *grantee : first_call.value_or(asking.queue) == asking.queue;
  }
  /// Victims are named with the claim id, so a job that preempts cannot join a grant.
  [[nodiscard]] bool takes_victims() const { return claims > 0 && !grantee; }

  /// Gives the slot its resources. If `carve`, a missing Consumption<Resource> takes what the job requests.
  /// `advertised` must outlive the slot.
  void partition(const Ad& advertised, const Resources& named, bool carve, classad::Evaluator& evaluator);

  /// Uses up one claim, and carves what the match takes.
  void take(const Candidate& match);
};

}  // namespace parley::match
