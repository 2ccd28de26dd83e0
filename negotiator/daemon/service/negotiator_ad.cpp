#include "negotiator/daemon/service/negotiator_ad.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>

#include "classad/ascii.hpp"
#include "config/host.hpp"
#include "negotiator/ads/attributes.hpp"
#include "negotiator/cedar/net/text.hpp"
#include "negotiator/cedar/wire/version.hpp"
#include "negotiator/process/printable.hpp"

namespace parley::daemon {
namespace {

/// The greatest NEGOTIATION_CYCLE_STATS_LENGTH.
constexpr std::size_t kKeptCycles = 100;

double rate(std::size_t count, double seconds) {
  return seconds > 0 ? static_cast<double>(count) / seconds : 0;
}

/// Users choose the names, so the list is kept to what a collector will take.
std::string name_list(const std::set<std::string>& names) {
  constexpr std::size_t kMaxBytes = 32 << 10;
  std::string list;
  for (const std::string& name : names) {
    if (list.size() > kMaxBytes) return list + ", ...";
    cedar::add_item(list, printable_excerpt(name), ", ");
  }
  return list;
}

}  // namespace

std::string negotiator_name(const config::Configuration& configuration, std::string_view local_name,
                            bool is_personal) {
  const auto text = [&configuration](std::string_view name) { return configuration.text(name).value_or(""); };
  std::string host = text("FULL_HOSTNAME");
  std::string name = text("NEGOTIATOR_NAME");
  if (name.empty()) name = local_name;
  if (name.empty() && is_personal) name = text("USERNAME");
  if (printable(name) != name || name.find('\\') != std::string::npos) {
    throw InputError{configuration.diagnostic("NEGOTIATOR_NAME",
                                              "NEGOTIATOR_NAME must hold no control character or backslash")};
  }
  if (name.empty() || ascii::iequals(name, host) || ascii::iequals(name, text("HOSTNAME"))) return host;
  return name.find('@') != std::string::npos ? name : fmt::format("{}@{}", name, host);
}

void CycleHistory::add(const cycle::Report& report, std::int64_t end) {
  const double seconds = report.seconds.read + report.seconds.negotiate + report.seconds.commit;
  const std::int64_t duration = std::llround(seconds);
  const std::int64_t period = last_end_ != 0 ? end - last_end_ : 0;
  const std::size_t matches = report.matches.size();
  last_end_ = end;

  OutgoingAd& cycle = cycles_.emplace_front();
  const auto set = [&cycle](std::string_view name, const auto& value) {
    cycle.set(fmt::format("LastNegotiationCycle{}", name), value);
  };
  set("Time", end - duration);
  set("End", end);
  set("Duration", duration);
  set("Period", period);
  set("TotalSlots", report.slots);
  set("TrimmedSlots", report.trimmed_slots);
  set("CandidateSlots", report.candidate_slots);
  set("ActiveSubmitterCount", report.submitters);
  set("NumSchedulers", report.schedds);
  set("NumIdleJobs", report.idle_jobs);
  set("NumJobsConsidered", matches + report.rejections.size());
  set("Matches", matches);
  set("Rejections", report.rejections.size());
  set("MatchRate", rate(matches, seconds));
  set("MatchRateSustained", rate(matches, static_cast<double>(period)));
  set("SlotShareIter", report.sharing.rounds);
  set("Pies", report.sharing.pies);
  set("PieSpins", report.sharing.pie_spins);
  set("SubmittersShareLimit", name_list(report.sharing.submitters_at_share_limit));
  set("SubmittersFailed", name_list(report.failures.submitters_failed));
  set("SubmittersOutOfTime", name_list(report.failures.submitters_out_of_time));
  set("ScheddsOutOfTime", name_list(report.failures.schedds_out_of_time));

  const auto& [first, second, third, fourth, prefetch] = report.htcondor_phases;
  const auto set_phase = [&set](std::string_view name, const cycle::Report::Time& time) {
    set(fmt::format("{}Duration", name), std::llround(time.seconds));
    set(fmt::format("{}CpuTime", name), time.cpu_seconds);
  };
  set_phase("Phase1", first);
  set_phase("Phase2", second);
  set_phase("Phase3", third);
  set_phase("Phase4", fourth);
  set_phase("Prefetch", prefetch);
  set("CpuTime", first.cpu_seconds + second.cpu_seconds + third.cpu_seconds + fourth.cpu_seconds);
  if (cycles_.size() > kKeptCycles) cycles_.pop_back();
}

void CycleHistory::add_to(OutgoingAd& ad, std::size_t count) const {
  for (std::size_t age = 0; age < std::min(count, cycles_.size()); ++age) ad.add_numbered(cycles_[age], age);
}

OutgoingAd negotiator_ad(const DaemonInfo& info) {
  OutgoingAd ad;
  ad.set("MyType", "Negotiator");
  ad.set("Name", info.name);
  ad.set("Machine", info.machine);
  ad.set("MyAddress", info.address);
  ad.set("NegotiatorIpAddr", info.address);
  ad.set("CondorVersion", cedar::condor_version());
  ad.set("CondorPlatform", cedar::condor_platform());
  ad.set("DaemonStartTime", info.started);
  ad.set("DaemonLastReconfigTime", info.reconfigured);
  ad.set("MyCurrentTime", info.now);
  ad.set("MonitorSelfTime", info.now);
  ad.set("UpdateSequenceNumber", info.updates);
  ad.set("RealUid", getuid());
  ad.set("DetectedCpus", cedar::to_number(config::detected("DETECTED_CORES")).value_or(0));
  ad.set("DetectedMemory", cedar::to_number(config::detected("DETECTED_MEMORY")).value_or(0));
  ad.set(attr::kParleyQuestions.spelling(), true);
  return ad;
}

}  // namespace parley::daemon
