#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <vector>

#include "negotiator/match/resources.hpp"

namespace parley::match {

using SlotId = std::uint32_t;
using SubmitterId = std::uint32_t;
inline constexpr SubmitterId kNobody = UINT32_MAX;

/// In rising order of preference.
enum class MatchKind : std::uint8_t { priority, rank, idle };

/// What orders candidates: the highest wins.
struct Score {
  float pre_job = 0;
  double job = 0;
  float post_job = 0;
  MatchKind kind = MatchKind::idle;
  float preemption = 0;
  SlotId earliness = 0;  ///< The complement of the slot's id, so that the first of equals wins.

  friend auto operator<=>(const Score&, const Score&) = default;
};

/// A slot that a request could have, and the terms.
struct Candidate {
  SlotId slot = 0;
  Score score{};
  double cost = 0;
  Amounts amounts{};                     ///< What is carved, under a consumption policy.
  std::vector<std::uint32_t> victims{};  ///< Positions in the slot's `children`.

  void assign_to(SlotId id) {
    slot = id;
    score.earliness = ~id;
  }
};

/// A dynamic slot that may be preempted through its parent.
struct Child {
  std::size_t source = 0;
  std::size_t position = 0;  ///< In its parent's Child* lists.
  Ad ad{};
  SubmitterId occupant = kNobody;
  double current_rank = 0;
  Amounts amounts{};
  bool spoken_for = false;
};

/// A slot that can be matched, as it stands in the cycle.
struct Slot {
  Ad ad{};
  std::size_t source = 0;  ///< Its place in the caller's list.
  SubmitterId occupant = kNobody;
  double weight = 1;
  std::uint32_t claims = 1;  ///< How many more matches it can take.

  // For a slot that is carved or has children.
  const Resources* resources = nullptr;
  bool carved = false;
  Amounts left{};
  Overlay overlay{};
  std::vector<Child> children{};  ///< By rising `current_rank`.

  /// Gives the slot its resources. If `carve`, a missing Consumption<R> takes what the job requests.
  /// `advertised` must outlive the slot.
  void partition(const Ad& advertised, const Resources& named, bool carve, classad::Evaluator& evaluator);

  void take(const Candidate& match);
};

}  // namespace parley::match
