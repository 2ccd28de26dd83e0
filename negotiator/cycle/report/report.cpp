#include "negotiator/cycle/report/report.hpp"
#include "negotiator/ads/job_ad.hpp"
#include "negotiator/ads/slot_ad.hpp"

#include <algorithm>
#include <set>

#include <boost/unordered/unordered_flat_map.hpp>

namespace parley::cycle {

Report make_report(const Snapshot& pool, const CycleSettings& settings, const Outcome& outcome) {
  Report report{.now = pool.now,
                .groups = outcome.groups,
                .submitter_figures = outcome.submitters,
                .reservations = outcome.reservations,
                .policy = {settings.policies.written_version, keyword_of(settings.policies.sharing),
                           keyword_of(settings.policies.preemption)},
                .slots = outcome.slots,
                .candidate_slots = outcome.candidate_slots,
                .idle_jobs = outcome.idle_jobs,
                .rejections = outcome.rejections,
                .request_classes = outcome.request_classes,
                .divisive_attribute = outcome.divisive_attribute,
                .warnings = outcome.warnings};
  for (const Rejection& rejection : outcome.rejections) {
    report.idle_by_reason[static_cast<std::size_t>(rejection.reason)] += rejection.jobs;
  }
  std::set<std::string_view> submitters;
  std::set<std::string_view> schedds;
  for (const Queue& queue : pool.queues) {
    if (queue.idle_jobs > 0) submitters.insert(queue.submitter);
    schedds.insert(queue.schedd);
  }
  report.submitters = submitters.size();
  report.schedds = schedds.size();

  classad::Evaluator evaluator{settings.environment(pool.now)};
  boost::unordered_flat_map<std::string_view, std::string_view, std::hash<std::string_view>> kept;
  const auto keep = [&](std::string_view text) {
    if (const auto found = kept.find(text); found != kept.end()) return found->second;
    return kept[text] = report.texts.copy(text);
  };
  IndexedVector<SlotPosition, std::string_view> slot_names(pool.slots.size());
  const auto slot_name = [&](SlotPosition slot) {
    std::string_view& name = slot_names[slot];
    if (name.empty()) name = report.texts.copy(SlotAd{pool.slots[slot].ad, evaluator}.name());
    return name;
  };

  report.matches.reserve(outcome.matches.size());
  for (const Match& match : outcome.matches) {
    const Queue& queue = pool.queues[match.queue];
    const ResourceRequest& request = queue.requests[match.request];
    report.matches.push_back({request.cluster, request.proc, keep(queue.submitter), keep(queue.schedd),
                              keep(settings.groups[match.group].name), slot_name(match.slot),
                              keep(match.preempts)});
    auto& victims = report.matches.back().victims;
    std::ranges::transform(match.preempted_slots(), std::back_inserter(victims), slot_name);
    std::ranges::sort(victims);
  }
  for (std::size_t i = 0; i < outcome.rejections.size(); ++i) {
    const Queue& queue = pool.queues[outcome.rejections[i].queue];
    for (const ResourceRequest& request : requests_of(outcome.rejections[i], queue)) {
      Report::Idle* last = report.idle.empty() ? nullptr : &report.idle.back();
      if (last != nullptr && last->rejection == i && last->cluster == request.cluster &&
          last->last_proc + 1LL == request.proc && pool.lists_every_job) {
        last->last_proc = request.proc;
        continue;
      }
      report.idle.push_back({keep(queue.schedd), keep(queue.submitter), request.cluster, request.proc,
                             request.proc, JobAd{request.ad, evaluator}.autocluster(), i});
    }
  }
  return report;
}

}  // namespace parley::cycle
