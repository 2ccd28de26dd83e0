#pragma once

#include <cstdint>

// Vector loops over the 64 numbers of a block. NaN stands for "no number", and passes no test.
namespace parley::match {

struct Interval {
  double low;
  double high;
};

/// Bit i is set if `numbers[i]` lies in the closed interval.
[[nodiscard]] std::uint64_t sweep_within(const double* numbers, Interval interval);
/// The highest or lowest of the numbers whose bit is set, none of which may be NaN. If no bit is set, the
/// result is the opposite infinity.
[[nodiscard]] double sweep_highest(const double* numbers, std::uint64_t rows);
[[nodiscard]] double sweep_lowest(const double* numbers, std::uint64_t rows);

}  // namespace parley::match
