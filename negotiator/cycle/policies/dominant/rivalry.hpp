#pragma once

#include <optional>

#include "negotiator/cycle/policies/dominant/shares.hpp"

namespace parley::cycle {

/// The node on one submitter's path just below where another's path leaves it.
class TreeSide {
 public:
  TreeSide(const Shares& shares, SubmitterId member, SubmitterId other);

  /// `gain` may be null.
  [[nodiscard]] double key_after(const Amounts* gain, std::span<const Victim> victims) const;
  [[nodiscard]] double key_after(const Amounts* gain, const Amounts* loss) const;
  [[nodiscard]] bool includes(SubmitterId holder) const;

 private:
  enum class Kind : std::uint8_t { submitter, own_submitters, subtree };

  [[nodiscard]] double key_for(double share) const;

  const Shares& shares_;
  SubmitterId member_;
  GroupId group_;
  Kind kind_ = Kind::submitter;
  double weight_ = 0;
  const Amounts* held_ = nullptr;
};

/// Shares::keep_order() for one victim, where only its amounts are left open.
class Rivalry final : public Protection {
 public:
  /// `gain` must stay valid.
  Rivalry(const Shares& shares, SubmitterId preemptor, const Amounts& gain, SlotPosition claim);

  [[nodiscard]] bool covers(const Amounts& claim) const override;

 private:
  struct Sides {
    TreeSide holder;
    TreeSide preemptor;
  };

  const Amounts& gain_;
  std::optional<Sides> sides_;  ///< Unset if there is no holder.
  bool holder_loses_ = false;
  std::optional<double> preemptors_key_;  ///< Unset if the claim counts as that side's use.
};

}  // namespace parley::cycle
