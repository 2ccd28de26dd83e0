#include "negotiator/cycle/policies/cheapest/lost_work.hpp"

#include <algorithm>
#include <limits>

namespace parley::cycle {
namespace {

/// Sums of the same amounts in another order differ by less than this part.
constexpr double kRounding = 1e-12;

/// A resource of which the host has too little free.
struct Lack {
  std::size_t resource;
  double room;  ///< With the victims gone.
};
using Lacks = boost::container::small_vector<Lack, 4>;

// Each unit of a resource that is lacking loses at least as much work as it does in the claim where it is
// cheapest.
double loss_at_cheapest_rates(Claims eligible, const Amounts& free, const Amounts& request) {
  double least = eligible.back()->lost_work;
  for (std::size_t i = 0; i < request.size(); ++i) {
    if (request[i] <= free[i]) continue;
    double rate = std::numeric_limits<double>::max();
    for (const Claim* claim : eligible) {
      if (claim->amounts[i] > 0) rate = std::min(rate, claim->lost_work / claim->amounts[i]);
    }
    least = std::max(least, (request[i] - free[i]) * rate);
  }
  return least;
}

// What EvictionPlanner::plan() loses if it goes by amounts. Nothing if that may differ within the bracket, or
// by rounding.
std::optional<double> loss_by_amounts(Claims eligible, Lacks lacks, const Amounts& low, const Amounts& high) {
  double lost = 0;
  for (const Claim* claim : eligible) {
    bool is_needed = false;
    bool is_doubtful = false;
    for (const auto& [i, room] : lacks) {
      const double left = room - claim->amounts[i];
      const double doubt = room < 0x1p52 && left == static_cast<double>(static_cast<std::int64_t>(left))
                               ? 0
                               : room * kRounding;
      is_needed |= left + doubt < low[i];
      is_doubtful |= left - doubt < high[i];
    }
    if (is_needed) {
      lost += claim->lost_work;
    } else if (is_doubtful) {
      return std::nullopt;
    } else {
      for (Lack& lack : lacks) lack.room -= claim->amounts[lack.resource];
    }
  }
  return lost;
}

}  // namespace

std::optional<double> least_lost_work(Claims eligible, const Amounts& free, const Amounts& low,
                                      const Amounts& high, bool room_suffices) {
  if (eligible.empty()) return std::nullopt;
  Lacks lacks;
  for (std::size_t i = 0; i < high.size(); ++i) {
    if (high[i] <= free[i]) continue;
    double freed = 0;
    for (const Claim* claim : eligible) freed += claim->amounts[i];
    if (freed + free[i] < low[i]) return std::nullopt;
    lacks.push_back({i, freed + free[i]});
  }
  const auto exact = room_suffices ? loss_by_amounts(eligible, std::move(lacks), low, high) : std::nullopt;
  const double least =
      exact ? std::max(*exact, eligible.back()->lost_work) : loss_at_cheapest_rates(eligible, free, low);
  return least * (1 - kRounding);
}

}  // namespace parley::cycle
