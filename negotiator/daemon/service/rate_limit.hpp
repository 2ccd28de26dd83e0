#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <string>

namespace parley::daemon {

/// Lets each asker ask so many times at once, and so many times a minute in the long run.
class RateLimit {
 public:
  using Time = std::chrono::steady_clock::time_point;

  /// Counts the question, if it may be asked.
  [[nodiscard]] bool admits(const std::string& asker, std::int64_t per_minute, Time now) {
    if (per_minute <= 0) return false;
    constexpr Time::duration kMinute = std::chrono::minutes{1};
    std::erase_if(paid_until_, [&](const auto& each) { return each.second <= now; });
    Time& paid = paid_until_.try_emplace(asker, now).first->second;
    const Time after = paid + (kMinute / per_minute);
    if (after > now + kMinute) return false;
    paid = after;
    return true;
  }

 private:
  /// When each asker's questions so far will have been paid off. Those that have are forgotten.
  std::map<std::string, Time> paid_until_;
};

}  // namespace parley::daemon
