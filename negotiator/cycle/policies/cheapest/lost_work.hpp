#pragma once

#include <optional>
#include <span>
#include <vector>

#include "negotiator/cycle/policies/cheapest/hosts.hpp"
#include "negotiator/match/bracket.hpp"

namespace parley::cycle {

/// Some claims of one host, in its order.
using Claims = std::span<const Claim* const>;

/// A lower bound on the work that is lost when a job that requests from `low` to `high` preempts some of
/// `eligible` on a host that has `free`; nothing if they all free too little. `room_suffices` is that of
/// match::HostTerms.
[[nodiscard]] std::optional<double> least_lost_work(Claims eligible, const Amounts& free, const Amounts& low,
                                                    const Amounts& high, bool room_suffices);

/// least_lost_work() on each host, for all the jobs that may preempt the same claims and whose requests lie
/// in one bracket.
class LostWorkColumn {
 public:
  LostWorkColumn(const Hosts& hosts, Eligibility::OfJob eligibility, match::Bracket requests,
                 bool room_suffices);

  /// Must follow Hosts::catch_up().
  void catch_up();
  /// The hosts of the block on which room can be made.
  [[nodiscard]] match::Mask possible(std::uint32_t block) const { return blocks_[block].possible; }
  /// The one of these with the lowest bound. They must be possible().
  [[nodiscard]] match::Row leader(std::uint32_t block, match::Mask rows) const;
  [[nodiscard]] double of(match::Row row) const { return bounds_[row]; }

  [[nodiscard]] const Eligibility::OfJob& eligibility() const { return eligibility_; }
  [[nodiscard]] const match::Bracket& requests() const { return requests_; }
  [[nodiscard]] bool room_suffices() const { return room_suffices_; }

 private:
  struct Block {
    match::Mask possible = 0;
    match::Row leader{};
  };

  void fill(std::uint32_t block, match::Mask rows);
  [[nodiscard]] match::Row lowest_of(std::uint32_t block, match::Mask rows) const;

  const Hosts& hosts_;
  Eligibility::OfJob eligibility_;
  match::Bracket requests_;
  bool room_suffices_;
  std::uint32_t changes_seen_;
  std::vector<Block> blocks_;
  IndexedVector<match::Row, double> bounds_;
  std::vector<const Claim*> eligible_;  ///< Scratch space.
};

}  // namespace parley::cycle
