#include "negotiator/cycle/report/report.hpp"
#include "negotiator/ads/job_ad.hpp"
#include "negotiator/ads/slot_ad.hpp"

#include <algorithm>
#include <set>

#include <boost/unordered/unordered_flat_set.hpp>

namespace parley::cycle {
namespace {

/// Turns places in the snapshot into texts that outlive it. Each text is copied once.
class Namer {
 public:
  Namer(const Snapshot& pool, const CycleSettings& settings, classad::Arena& texts)
      : pool_{pool},
        groups_{settings.groups},
        partitions_{settings.partitions},
        texts_{texts},
        evaluator_{settings.environment(pool.now)},
        slots_(pool.slots.size()),
        queues_(pool.queues.size()) {}

  Report::Match name(const Match& match) {
    const Queue& queue = pool_.queues[match.queue];
    const ResourceRequest& request = queue.requests[match.request];
    Report::Match named{.cluster = request.cluster,
                        .proc = request.proc,
                        .submitter = keep(queue.submitter),
                        .schedd = keep(queue.schedd),
                        .group = keep(groups_[match.group].name),
                        .slot = texts_of(match.slot).name,
                        .preempts = keep(match.preempts),
                        .is_counted = request.is_counted(),
                        .startd = texts_of(match.slot).startd,
                        .submitted = submitted(match.queue, request)};
    if (!partitions_.empty()) named.partition = keep(partitions_[match.partition].name);
    for (const SlotPosition victim : match.preempted_slots()) named.victims.push_back(texts_of(victim).name);
    std::ranges::sort(named.victims);
    if (!match.preempts.empty() && match.victims.empty())
      named.remote_user = keep(ad_of(match.slot).text(attr::kRemoteUser).value_or(""));
    return named;
  }

  void add_idle(const Rejection& rejection, std::size_t position, std::vector<Report::Idle>& idle) {
    const Queue& queue = pool_.queues[rejection.queue];
    std::int64_t before = rejection.matched;
    auto left = static_cast<std::int64_t>(rejection.jobs);
    for (const ResourceRequest& request : requests_of(rejection, queue)) {
      const std::int64_t unmatched = std::min(left, request.count - before);
      const std::int64_t jobs = request.is_counted() ? unmatched : 1;
      Report::Idle* last = idle.empty() ? nullptr : &idle.back();
      if (last != nullptr && last->rejection == position && last->cluster == request.cluster &&
          last->last_proc + 1LL == request.proc && pool_.lists_every_job) {
        last->last_proc = request.proc;
        last->jobs += jobs;
      } else {
        idle.push_back({keep(queue.schedd), keep(queue.submitter), request.cluster, request.proc,
                        request.proc, position, request.is_counted(), request.is_counted() ? before : 0, jobs,
                        group_of(rejection.queue), submitted(rejection.queue, request)});
      }
      left -= unmatched;
      before = 0;
    }
  }

 private:
  struct SlotTexts {
    std::string_view name;
    std::string_view startd;
  };

  struct QueueFacts {
    std::optional<accounting::GroupId> group;
    std::optional<std::int64_t> cluster;  ///< The one that `submitted` is of.
    std::int64_t submitted = 0;
  };

  accounting::GroupId group_of(std::uint32_t queue) {
    auto& group = queues_[queue].group;
    return group ? *group : group.emplace(groups_.group_of(pool_.queues[queue].submitter));
  }

  /// The jobs of a cluster are submitted together, so one of them is read.
  std::int64_t submitted(std::uint32_t queue, const ResourceRequest& request) {
    QueueFacts& known = queues_[queue];
    if (known.cluster != request.cluster) known.submitted = JobAd{request.ad, evaluator_}.submitted();
    known.cluster = request.cluster;
    return known.submitted;
  }

  SlotAd ad_of(SlotPosition slot) { return {pool_.slots[slot].ad, evaluator_}; }

  std::string_view keep(std::string_view text) {
    if (const auto found = kept_.find(text); found != kept_.end()) return *found;
    return *kept_.insert(texts_.copy(text)).first;
  }

  const SlotTexts& texts_of(SlotPosition slot) {
    SlotTexts& known = slots_[slot];
    if (known.name.empty()) {
      known.name = texts_.copy(ad_of(slot).name());
      known.startd = texts_.copy(ad_of(slot).text(attr::kStartdIpAddr).value_or(""));
    }
    return known;
  }

  const Snapshot& pool_;
  const accounting::GroupTree& groups_;
  std::span<const Partition> partitions_;
  classad::Arena& texts_;
  classad::Evaluator evaluator_;
  boost::unordered_flat_set<std::string_view, std::hash<std::string_view>> kept_;
  IndexedVector<SlotPosition, SlotTexts> slots_;
  std::vector<QueueFacts> queues_;
};

}  // namespace

Report make_report(const Snapshot& pool, const CycleSettings& settings, const Outcome& outcome) {
  Report report{.now = pool.now,
                .groups = outcome.groups,
                .partitions = outcome.partitions,
                .submitter_figures = outcome.submitters,
                .reservations = outcome.reservations,
                .policy = {settings.policies.written_version, keyword_of(settings.policies.sharing),
                           keyword_of(settings.policies.preemption)},
                .slots = outcome.slots,
                .trimmed_slots = outcome.trimmed_slots,
                .candidate_slots = outcome.candidate_slots,
                .idle_jobs = outcome.idle_jobs,
                .rejections = outcome.rejections,
                .passed_limits = outcome.passed_limits,
                .request_classes = outcome.request_classes,
                .divisive_attribute = outcome.divisive_attribute,
                .warnings = outcome.warnings,
                .sharing = outcome.sharing,
                .concurrency_use = outcome.concurrency_use};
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
  for (const std::string_view name : schedds) report.schedd_faults.emplace(name, "");

  Namer namer{pool, settings, report.texts};
  report.matches.reserve(outcome.matches.size());
  for (const Match& match : outcome.matches) report.matches.push_back(namer.name(match));
  for (std::size_t i = 0; i < outcome.rejections.size(); ++i)
    namer.add_idle(outcome.rejections[i], i, report.idle);
  return report;
}

}  // namespace parley::cycle
