#include "negotiator/daemon/service/self_monitor.hpp"

#include <algorithm>
#include <cassert>

namespace parley::daemon {

SelfMonitor::SelfMonitor(Time now, const ProcessUse& use)
    : first_{now, use.thread_cpu_seconds, use.cpu_seconds}, recent_{first_} {}

void SelfMonitor::cycle_started(Time now) {
  cycle_start_ = now;
}

void SelfMonitor::cycle_ended(Time now) {
  assert(cycle_start_);
  in_cycles_ += now - cycle_start_.value_or(now);
  cycle_start_.reset();
}

void SelfMonitor::sample(Time now, const ProcessUse& use, const MonitorTimes& times) {
  constexpr int kSamplesPerWindow = 20;
  if ((now - recent_.back().time) * kSamplesPerWindow >= times.window) recent_.push_back(totals(now, use));
  while (recent_.size() > 1 && now - recent_[1].time >= times.window) recent_.pop_front();
}

SelfMonitor::Sample SelfMonitor::totals(Time now, const ProcessUse& use) const {
  const std::chrono::duration<double> in_cycles = in_cycles_ + (now - cycle_start_.value_or(now));
  return {now, in_cycles.count() + use.thread_cpu_seconds, use.cpu_seconds};
}

void SelfMonitor::add_to(OutgoingAd& ad, Time now, const ProcessUse& use, const MonitorTimes& times) const {
  using Seconds = std::chrono::duration<double>;
  const Sample latest = totals(now, use);
  // The daemon begins with a cycle. Over less than one interval it would seem overloaded.
  const auto seconds_since = [&](const Sample& from) {
    return std::max<Seconds>(now - from.time, std::min(times.interval, times.window)).count();
  };
  const auto duty_since = [&](const Sample& from) {
    return std::clamp((latest.busy - from.busy) / seconds_since(from), 0.0, 1.0);
  };
  const Sample& recent = recent_.front();
  ad.set("DaemonCoreDutyCycle", duty_since(first_));
  ad.set("RecentDaemonCoreDutyCycle", duty_since(recent));
  ad.set("MonitorSelfAge", std::chrono::floor<std::chrono::seconds>(now - first_.time).count());
  ad.set("MonitorSelfCPUUsage", 100 * (latest.cpu - recent.cpu) / seconds_since(recent));
  ad.set("MonitorSelfImageSize", use.image_kib);
  ad.set("MonitorSelfResidentSetSize", use.resident_kib);
  ad.set("MonitorSelfRegisteredSocketCount", use.sockets);
}

}  // namespace parley::daemon
