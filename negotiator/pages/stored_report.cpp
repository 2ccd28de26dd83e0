#include "negotiator/pages/stored_report.hpp"

#include <limits>
#include <map>

namespace parley::web {
namespace {

void add_wait(const accounting::PastWait& wait, accounting::GroupId group, cycle::Report& report) {
  const auto reason = cycle::reason_named(wait.reason.code);
  if (!reason) return;
  const auto& [time, queue, cluster, proc, named] = wait.job;
  const std::int64_t jobs = wait.last_proc - proc + 1;
  report.idle.push_back({.schedd = report.texts.copy(queue.schedd),
                         .submitter = report.texts.copy(queue.submitter),
                         .cluster = cluster,
                         .first_proc = static_cast<std::int32_t>(named.value_or(proc)),
                         .rejection = report.rejections.size(),
                         .is_counted = named.has_value(),
                         .jobs_before = proc - named.value_or(proc),
                         .jobs = jobs,
                         .group = group});
  report.rejections.push_back({.reason = *reason, .sentence = wait.reason.sentence});
}

void add_match(const accounting::PastMatch& match, cycle::Report& report) {
  const auto& [time, queue, cluster, proc, named] = match.job;
  report.matches.push_back({.cluster = cluster,
                            .proc = static_cast<std::int32_t>(named.value_or(proc)),
                            .submitter = report.texts.copy(queue.submitter),
                            .schedd = report.texts.copy(queue.schedd),
                            .group = report.texts.copy(queue.group),
                            .slot = report.texts.copy(match.slot),
                            .preempts = report.texts.copy(match.preempts),
                            .is_counted = named.has_value(),
                            .partition = report.texts.copy(match.partition)});
}

}  // namespace

std::shared_ptr<const cycle::Report> stored_report(const accounting::Store& store) {
  auto stored = store.latest_cycle();
  if (!stored || stored->groups.empty()) return nullptr;
  auto report = std::make_shared<cycle::Report>(
      cycle::Report{.now = stored->now,
                    .groups = std::move(stored->groups),
                    .partitions = std::move(stored->partitions),
                    .slots = stored->slots,
                    .idle_jobs = stored->idle_jobs,
                    .seconds = {stored->read_seconds, stored->negotiate_seconds}});
  std::map<std::string_view, accounting::GroupId> ids;
  for (const accounting::GroupFigures& group : report->groups) ids.emplace(group.name, ids.size());
  for (const accounting::PastWait& wait : store.present_waits()) {
    const auto group = ids.find(wait.job.queue.group);
    add_wait(wait, group == ids.end() ? accounting::kRoot : group->second, *report);
  }
  for (const accounting::PastMatch& match :
       store.matches({.since = report->now}, std::numeric_limits<std::size_t>::max()).matches) {
    if (match.cycle == stored->number) add_match(match, *report);
  }
  return report;
}

}  // namespace parley::web
