#include "negotiator/pool/stopwatch.hpp"

#include <array>
#include <utility>

namespace parley::pool {

void Stopwatch::count_as(Phase phase) {
  const auto now = std::chrono::steady_clock::now();
  const std::clock_t cpu_now = std::clock();
  cycle::Report::Time& time = times_[phase];
  time.seconds += std::chrono::duration<double>(now - std::exchange(start_, now)).count();
  time.cpu_seconds += static_cast<double>(cpu_now - std::exchange(cpu_start_, cpu_now)) / CLOCKS_PER_SEC;
}

std::vector<cycle::Report::Phase> Stopwatch::phases() const {
  constexpr std::array kNames{"read_slots", "read_jobs", "read_priorities", "queue", "index",
                              "match",      "reasons",   "deliver",         "store"};
  static_assert(kNames.size() == static_cast<std::size_t>(Phase::store) + 1);
  std::vector<cycle::Report::Phase> phases;
  phases.reserve(times_.size());
  for (const auto& [phase, time] : times_)
    phases.push_back({kNames[static_cast<std::size_t>(phase)], time.seconds});
  return phases;
}

cycle::Report::Seconds Stopwatch::seconds() const {
  cycle::Report::Seconds sums;
  for (const auto& [phase, time] : times_) {
    if (phase <= Phase::read_priorities) {
      sums.read += time.seconds;
    } else if (phase <= Phase::reasons) {
      sums.negotiate += time.seconds;
    } else {
      sums.commit += time.seconds;
    }
  }
  return sums;
}

cycle::Report::HtcondorPhases Stopwatch::htcondor_phases() const {
  const auto sum_of = [this](std::initializer_list<Phase> phases) {
    cycle::Report::Time sum;
    for (const Phase phase : phases) {
      const auto found = times_.find(phase);
      if (found == times_.end()) continue;
      sum.seconds += found->second.seconds;
      sum.cpu_seconds += found->second.cpu_seconds;
    }
    return sum;
  };
  return {.phase1 = sum_of({Phase::read_slots}),
          .phase2 = sum_of({Phase::read_priorities, Phase::queue, Phase::index, Phase::store}),
          .phase4 = sum_of({Phase::read_jobs, Phase::match, Phase::reasons, Phase::deliver}),
          .prefetch = sum_of({Phase::read_jobs})};
}

}  // namespace parley::pool
