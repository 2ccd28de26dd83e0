#include "negotiator/daemon/web/health.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace parley::web {
namespace {

using std::chrono::seconds;

constexpr seconds kMinStallLimit{600};

/// One schedd that fails costs only its own jobs. If all do, nothing is matched.
void add_schedds(const std::map<std::string, std::string>& faults, Health::State& state) {
  constexpr std::size_t kMaxNamed = 5;
  const std::size_t failed =
      std::ranges::count_if(faults, [](const auto& each) { return !each.second.empty(); });
  auto& lines = failed == faults.size() ? state.problems : state.warnings;
  std::size_t named = 0;
  for (const auto& [schedd, fault] : faults) {
    if (!fault.empty() && named++ < kMaxNamed)
      lines.push_back(fmt::format("schedd {} failed in the last cycle, so its jobs wait: {}", schedd, fault));
  }
  if (failed > kMaxNamed) lines.push_back(fmt::format("{} schedds failed in all", failed));
}

}  // namespace

void Health::expect_cycles(const pool::CycleIntervals& intervals) {
  const std::scoped_lock lock{mutex_};
  interval_ = std::max({intervals.interval, intervals.min_interval, intervals.cycle_delay});
}

void Health::cycle_succeeded(Time now, std::map<std::string, std::string> schedd_faults) {
  const std::scoped_lock lock{mutex_};
  last_cycle_ = last_success_ = now;
  cycle_failure_.clear();
  schedd_faults_ = std::move(schedd_faults);
}

void Health::cycle_failed(Time now, std::string cause) {
  const std::scoped_lock lock{mutex_};
  last_cycle_ = now;
  cycle_failure_ = std::move(cause);
  schedd_faults_.clear();
}

void Health::set_storage_problem(std::string problem) {
  const std::scoped_lock lock{mutex_};
  storage_problem_ = std::move(problem);
}

void Health::reloaded(bool was_accepted) {
  const std::scoped_lock lock{mutex_};
  was_reload_accepted_ = was_accepted;
}

Health::State Health::state(Time now) const {
  const std::scoped_lock lock{mutex_};
  const auto since = [now](Time then) {
    return std::max(seconds{}, std::chrono::floor<seconds>(now - then));
  };
  const bool is_stalled = since(last_cycle_) > std::max(kMinStallLimit, 3 * interval_);
  State state{.is_behind = is_stalled || !cycle_failure_.empty()};
  if (!storage_problem_.empty()) state.problems.push_back(storage_problem_);
  if (!cycle_failure_.empty()) state.problems.push_back(cycle_failure_);
  if (is_stalled)
    state.problems.push_back(fmt::format("no cycle has finished for {} s", since(last_cycle_).count()));
  add_schedds(schedd_faults_, state);
  // The cause may quote a file that only root can read.
  if (!was_reload_accepted_)
    state.warnings.emplace_back(
        "the last reload was rejected, so the old settings still hold; the log says why");
  state.figures = {.is_healthy = state.problems.empty(),
                   .last_reload_succeeded = was_reload_accepted_,
                   .cycle_age = since(last_success_).count(),
                   .cycle_interval = interval_.count()};
  return state;
}

}  // namespace parley::web
