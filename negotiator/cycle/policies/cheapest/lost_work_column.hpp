#pragma once

#include <optional>
#include <span>
#include <vector>

#include "negotiator/cycle/policies/cheapest/lost_work.hpp"
#include "negotiator/cycle/policies/cheapest/protected_claims.hpp"
#include "negotiator/match/bracket.hpp"

namespace parley::cycle {

/// For each block, a bound on the work that a job of at least this request must lose there, whichever claims
/// it may preempt, now or after further matches. It is infinite if no host of the block can make room.
[[nodiscard]] std::vector<double> floors_of_blocks(const Hosts& hosts, const Amounts& request);

/// least_lost_work() on each host, for all the jobs that may preempt the same claims and whose requests lie
/// in one bracket. The claims that are protected from the latest of them are left out. A block is blank
/// until a search needs more than its floor.
class LostWorkColumn {
 public:
  struct Change {
    match::Mask rows;
    std::uint32_t block;
  };

  /// `lots` is null if the jobs' limits protect nobody.
  LostWorkColumn(const Hosts& hosts, Eligibility::OfJob eligibility, const ClaimLots* lots,
                 match::Bracket requests, bool room_suffices, std::span<const double> floors);
  LostWorkColumn(const LostWorkColumn&) = delete;
  LostWorkColumn& operator=(const LostWorkColumn&) = delete;

  /// Must follow Hosts::catch_up(), and come before each job's search.
  void catch_up(const PlacementCheck& check);
  /// The hosts that were matched, or whose protected claims have changed, in order.
  [[nodiscard]] std::span<const Change> changes() const { return changes_; }
  [[nodiscard]] std::uint32_t now() const { return static_cast<std::uint32_t>(changes_.size()); }
  /// Those of the hosts that have not changed since now() was `then`.
  [[nodiscard]] match::Mask unchanged(std::uint32_t block, match::Mask rows, std::uint32_t then) const;

  [[nodiscard]] std::uint32_t blocks() const { return hosts_.blocks(); }
  [[nodiscard]] bool is_blank(std::uint32_t block) const { return blocks_[block].is_blank; }
  [[nodiscard]] double floor(std::uint32_t block) const { return floors_[block]; }
  /// The functions below are for blocks that have been through this.
  void fill_if_blank(std::uint32_t block);
  /// The hosts of the block on which room can be made.
  [[nodiscard]] match::Mask possible(std::uint32_t block) const { return blocks_[block].possible; }
  /// The one of these with the lowest bound. They must be possible().
  [[nodiscard]] match::Row leader(std::uint32_t block, match::Mask rows) const;
  [[nodiscard]] double of(match::Row row) const { return bounds_[row]; }
  /// The bound for a part of the bracket.
  [[nodiscard]] std::optional<double> of(match::Row row, const match::Bracket& requests);

  [[nodiscard]] bool room_suffices() const { return room_suffices_; }
  [[nodiscard]] Eligibles eligible_on(match::Row row) const { return hosts_.eligible_on(row, eligibility_); }
  [[nodiscard]] Eligibles unprotected_on(match::Row row) const;
  [[nodiscard]] bool protects_any(const Eligibles& eligible) const;

 private:
  struct Block {
    match::Mask possible = 0;
    match::Row leader{};
    std::uint32_t changed_at = 0;
    bool is_blank = true;
  };

  void renew(std::uint32_t block, match::Mask rows);
  void fill(std::uint32_t block, match::Mask rows);
  [[nodiscard]] match::Row lowest_of(std::uint32_t block, match::Mask rows) const;

  const Hosts& hosts_;
  Eligibility::OfJob eligibility_;
  OpenClaims open_;
  std::optional<ProtectedClaims> protected_;
  match::Bracket requests_;
  bool room_suffices_;
  std::span<const double> floors_;
  std::uint32_t host_changes_seen_;
  RowSet stale_;
  std::vector<Block> blocks_;
  IndexedVector<match::Row, double> bounds_;
  IndexedVector<match::Row, std::uint32_t> changed_at_;
  std::vector<Change> changes_;
  std::vector<const Claim*> claims_;  ///< Scratch space.
};

}  // namespace parley::cycle
