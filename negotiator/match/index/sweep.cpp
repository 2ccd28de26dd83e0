#include "negotiator/match/index/sweep.hpp"

#include <limits>

// Highway includes this file once per instruction set, and picks among the results at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "negotiator/match/index/sweep.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace parley::match::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
// With at most eight lanes, the mask of one vector fits in a byte.
using Doubles = hn::CappedTag<double, 8>;

std::uint64_t within(const double* numbers, double low, double high) {
  const Doubles d;
  std::uint64_t rows = 0;
  for (std::size_t i = 0; i < 64; i += hn::Lanes(d)) {
    const auto each = hn::LoadU(d, numbers + i);
    std::uint8_t bits[8];
    hn::StoreMaskBits(d, hn::And(hn::Ge(each, hn::Set(d, low)), hn::Le(each, hn::Set(d, high))), bits);
    rows |= std::uint64_t{bits[0]} << i;
  }
  return rows;
}

template <bool kHighest>
double extreme(const double* numbers, std::uint64_t rows) {
  const Doubles d;
  const auto none = hn::Set(d, std::numeric_limits<double>::infinity() * (kHighest ? -1 : 1));
  auto found = none;
  for (std::size_t i = 0; i < 64; i += hn::Lanes(d)) {
    const std::uint8_t bits[8] = {static_cast<std::uint8_t>(rows >> i)};
    const auto each = hn::IfThenElse(hn::LoadMaskBits(d, bits), hn::LoadU(d, numbers + i), none);
    found = kHighest ? hn::Max(found, each) : hn::Min(found, each);
  }
  return hn::GetLane(kHighest ? hn::MaxOfLanes(d, found) : hn::MinOfLanes(d, found));
}

double highest(const double* numbers, std::uint64_t rows) {
  return extreme<true>(numbers, rows);
}

double lowest(const double* numbers, std::uint64_t rows) {
  return extreme<false>(numbers, rows);
}

}  // namespace parley::match::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace parley::match {

HWY_EXPORT(within);
HWY_EXPORT(highest);
HWY_EXPORT(lowest);

std::uint64_t sweep_within(const double* numbers, Interval interval) {
  return HWY_DYNAMIC_DISPATCH(within)(numbers, interval.low, interval.high);
}

double sweep_highest(const double* numbers, std::uint64_t rows) {
  return HWY_DYNAMIC_DISPATCH(highest)(numbers, rows);
}

double sweep_lowest(const double* numbers, std::uint64_t rows) {
  return HWY_DYNAMIC_DISPATCH(lowest)(numbers, rows);
}

}  // namespace parley::match
#endif
