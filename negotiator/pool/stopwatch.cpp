#include "negotiator/pool/stopwatch.hpp"

#include <array>
#include <utility>

namespace parley::pool {

void Stopwatch::count_as(Phase phase) {
  const auto now = std::chrono::steady_clock::now();
  seconds_[phase] += std::chrono::duration<double>(now - std::exchange(start_, now)).count();
}

std::vector<cycle::Report::Phase> Stopwatch::phases() const {
  constexpr std::array kNames{"read_slots", "read_jobs", "read_priorities", "queue", "index",
                              "match",      "reasons",   "deliver",         "store"};
  static_assert(kNames.size() == static_cast<std::size_t>(Phase::store) + 1);
  std::vector<cycle::Report::Phase> phases;
  phases.reserve(seconds_.size());
  for (const auto& [phase, seconds] : seconds_)
    phases.push_back({kNames[static_cast<std::size_t>(phase)], seconds});
  return phases;
}

cycle::Report::Seconds Stopwatch::seconds() const {
  cycle::Report::Seconds sums;
  for (const auto& [phase, seconds] : seconds_) {
    if (phase <= Phase::read_priorities) {
      sums.read += seconds;
    } else if (phase <= Phase::reasons) {
      sums.negotiate += seconds;
    } else {
      sums.commit += seconds;
    }
  }
  return sums;
}

}  // namespace parley::pool
