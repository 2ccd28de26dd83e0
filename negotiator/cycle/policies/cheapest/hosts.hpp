#pragma once

#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "negotiator/cycle/policies/cheapest/eligibility.hpp"
#include "negotiator/cycle/policies/cheapest/eviction.hpp"
#include "negotiator/match/host_index.hpp"

namespace parley::cycle {

/// The preemptible slots in the rows of an index, as the matches so far leave them.
class Hosts {
 public:
  struct Host : PreemptibleSlot {
    Amounts free{};
  };

  Hosts(const MatchableSlots& slots, const match::MatcherInputs& inputs);

  /// Takes in the matches since the last call. The claims that can no longer be preempted are dropped.
  void catch_up();
  /// The row of each host that was matched, in order.
  [[nodiscard]] std::span<const match::Row> changes() const { return changes_; }
  [[nodiscard]] std::uint32_t now() const { return static_cast<std::uint32_t>(changes_.size()); }

  [[nodiscard]] match::HostIndex& index() const { return *index_; }
  [[nodiscard]] std::uint32_t blocks() const { return index_->blocks(); }
  [[nodiscard]] std::size_t slots() const { return rows_.size(); }
  /// A row that stands for no host has no claims.
  [[nodiscard]] const Host& operator[](match::Row row) const { return hosts_[row]; }
  [[nodiscard]] auto rows() const { return hosts_.indexes(); }
  [[nodiscard]] std::optional<match::Row> row_of(SlotId slot) const { return rows_[slot]; }

  [[nodiscard]] Eligibles eligible_on(match::Row row, const Eligibility::OfJob& eligibility) const;
  /// What preempting any one claim left room for on every host, before the first match.
  [[nodiscard]] const Amounts& plenty() const { return plenty_; }
  /// Bounds on what a match with a host weighs.
  [[nodiscard]] std::pair<double, double> weights_of(const Amounts& request) const;

 private:
  void refresh(Host& host) const;

  const MatchableSlots& slots_;
  std::unique_ptr<match::HostIndex> index_;
  IndexedVector<match::Row, Host> hosts_;
  IndexedVector<SlotId, std::optional<match::Row>> rows_;
  std::vector<match::Row> changes_;
  std::size_t matches_seen_;
  Amounts plenty_;
  std::pair<double, double> static_weights_{std::numeric_limits<double>::max(), 0};
  std::vector<const match::Slot*>
      weight_samples_;  ///< A partitionable slot for each definition of SlotWeight.
};

}  // namespace parley::cycle
