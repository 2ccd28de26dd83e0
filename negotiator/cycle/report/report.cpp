#include "negotiator/cycle/report/report.hpp"

#include <algorithm>
#include <set>

#include <boost/unordered/unordered_flat_map.hpp>

#include "negotiator/ads/ad_reader.hpp"
#include "negotiator/ads/attributes.hpp"

namespace parley::cycle {

Report make_report(const Snapshot& pool, const CycleSettings& settings, const Plan& plan) {
  Report report{.now = pool.now,
                .groups = plan.groups,
                .reservations = plan.reservations,
                .policy = {settings.policies.written_version, keyword_of(settings.policies.sharing),
                           keyword_of(settings.policies.preemption)},
                .slots = plan.slots,
                .candidate_slots = plan.candidate_slots,
                .idle_jobs = plan.idle_jobs,
                .rejections = plan.rejections,
                .request_classes = plan.request_classes,
                .divisive_attribute = plan.divisive_attribute,
                .warnings = plan.warnings};
  for (const Rejection& rejection : plan.rejections) {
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
  std::vector<std::string_view> slot_names(pool.slots.size());
  const auto slot_name = [&](std::uint32_t slot) {
    std::string_view& name = slot_names[slot];
    if (name.empty())
      name = report.texts.copy(AdReader{pool.slots[slot].ad, evaluator}.text(attr::kName).value_or(""));
    return name;
  };

  report.matches.reserve(plan.matches.size());
  for (const Match& match : plan.matches) {
    const Queue& queue = pool.queues[match.queue];
    const ResourceRequest& request = queue.requests[match.request];
    report.matches.push_back({request.cluster, request.proc, keep(queue.submitter), keep(queue.schedd),
                              keep(settings.groups[match.group].name), slot_name(match.slot),
                              keep(match.preempts)});
    auto& victims = report.matches.back().victims;
    std::ranges::transform(match.victims, std::back_inserter(victims), slot_name);
    if (victims.empty() && !match.preempts.empty()) victims.push_back(slot_name(match.slot));
    std::ranges::sort(victims);
  }
  for (std::size_t i = 0; i < plan.rejections.size(); ++i) {
    const Queue& queue = pool.queues[plan.rejections[i].queue];
    for (const ResourceRequest& request : requests_of(plan.rejections[i], queue)) {
      Report::Idle* last = report.idle.empty() ? nullptr : &report.idle.back();
      if (last != nullptr && last->rejection == i && last->cluster == request.cluster &&
          last->last_proc + 1LL == request.proc && pool.carve_plain_slots) {
        last->last_proc = request.proc;
        continue;
      }
      report.idle.push_back(
          {keep(queue.schedd), keep(queue.submitter), request.cluster, request.proc, request.proc,
           AdReader{request.ad, evaluator}.integer(classad::Name{"AutoClusterId"}).value_or(-1), i});
    }
  }
  return report;
}

void add_to_record(accounting::CycleRecord& record, const Plan& plan) {
  record.use = plan.use;
  record.holdings = plan.holdings;
  record.groups = plan.groups;
  record.waiting = plan.waiting;
  record.matches = plan.matches.size();
  record.slots = plan.slots;
  record.idle_jobs = plan.idle_jobs;
}

}  // namespace parley::cycle
