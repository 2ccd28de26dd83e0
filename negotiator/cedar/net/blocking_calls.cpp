#include "negotiator/cedar/net/blocking_calls.hpp"

#include <fmt/core.h>

#include <memory>

#include "negotiator/cedar/net/blocking.hpp"

namespace parley::cedar {

bool BlockingCalls::take_place() {
  for (int running = running_; running < kMaxRunning;) {
    if (running_.compare_exchange_weak(running, running + 1)) return true;
  }
  return false;
}

Task<std::string> BlockingCalls::run(const Work& work, Deadline deadline) {
  const Deadline limit = share_of_time(deadline, 2);
  // Callers are on several threads, each with its own loop, so none could wake another.
  while (!take_place()) {
    if (Clock::now() >= limit) co_return fmt::format("{} calls wait for {} already", kMaxRunning, service_);
    co_await pause_for(std::chrono::milliseconds{20});
  }
  std::shared_ptr<void> place{nullptr, [this](void*) { --running_; }};
  Work counted = [work, place = std::move(place)] { work(); };
  try {
    const bool has_ended = co_await run_blocking(std::move(counted), limit);
    co_return has_ended ? "" : fmt::format("{} does not answer in time", service_);
  } catch (const Error& error) {
    co_return error.what();
  }
}

}  // namespace parley::cedar
