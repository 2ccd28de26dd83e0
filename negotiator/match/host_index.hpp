#pragma once

#include <memory>
#include <optional>
#include <span>

#include "negotiator/match/blocks.hpp"
#include "negotiator/match/matcher.hpp"

namespace parley::match {

/// What one job asks of the hosts, whichever of their claims are preempted.
class HostTerms {
 public:
  virtual ~HostTerms() = default;
  /// Drops the hosts that are already known to fail. It evaluates next to nothing.
  [[nodiscard]] virtual Mask narrow(std::uint32_t block, Mask hosts) const = 0;
  /// Takes hosts that narrow() kept, and drops all that fail.
  [[nodiscard]] virtual Mask decide(std::uint32_t block, Mask hosts, const Ad& job) const = 0;
  /// Raises `room`, which has an amount for each of `resources`, to what either Requirements asks for.
  /// Returns whether the choice of victims cannot matter to them, once they leave that much.
  [[nodiscard]] virtual bool raise_to_needs(std::span<const Resource> resources, Amounts& room) const = 0;
};

/// Hosts are slots on which preempting can make room. This rules out those that no choice of victims would
/// make suit a job.
class HostIndex {
 public:
  virtual ~HostIndex() = default;
  [[nodiscard]] virtual std::uint32_t blocks() const = 0;
  /// The row of the host at this place in the list; nothing if it suits no job.
  [[nodiscard]] virtual std::optional<Row> row_of(std::size_t host) const = 0;
  /// The terms are valid until forget_jobs().
  [[nodiscard]] virtual std::unique_ptr<HostTerms> terms_of(const SlotQuery& request) = 0;
  /// Whether it has grown so much that forget_jobs() is due.
  [[nodiscard]] virtual bool is_full() const = 0;
  virtual void forget_jobs() = 0;
};

/// The hosts are among the slots of `inputs`.
[[nodiscard]] std::unique_ptr<HostIndex> make_host_index(std::span<const SlotId> hosts,
                                                         const MatcherInputs& inputs);

}  // namespace parley::match
