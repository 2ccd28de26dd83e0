#pragma once

#include <cstdint>
#include <vector>

#include "negotiator/cycle/placement/placer.hpp"

namespace parley::cycle {

/// The jobs that would find no slot even in the empty pool.
class NeverFits {
 public:
  /// The parts are those of the empty pool, which has `slots` slots.
  NeverFits(const Demand& demand, Placer& placer, const SearchTerms& terms, std::size_t slots);

  /// Gives a rejection for a busy pool its true reason, if its jobs are among these.
  void correct(Rejection& busy) const;

 private:
  /// The requests of one queue from `first` up to, but without, `end`.
  struct RequestRange {
    std::uint32_t queue;
    std::uint32_t first;
    std::uint32_t end;
    Reason reason;
  };

  std::vector<RequestRange> ranges_;  ///< In order.
  std::size_t slots_;
};

}  // namespace parley::cycle
