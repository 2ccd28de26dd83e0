#include "negotiator/pool/files/dump.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

#include "accounting/ledger/holding.hpp"
#include "classad/formats/unreadable.hpp"
#include "negotiator/ads/job_ad.hpp"
#include "negotiator/ads/slot_ad.hpp"
#include "negotiator/ads/submitter_ad.hpp"
#include "negotiator/cycle/job_intake.hpp"
#include "negotiator/cycle/model/job_weigher.hpp"
#include "negotiator/match/step_budget.hpp"
#include "negotiator/pool/files/dedicated_scheduler.hpp"
#include "negotiator/pool/files/job_order.hpp"
#include "negotiator/pool/files/submitter_ads.hpp"

namespace parley::pool {
namespace {

using classad::AdFile;
using cycle::Queue;

class QueueSorter {
 public:
  QueueSorter(const AdFile& jobs, const cycle::CycleSettings& settings, std::int64_t now,
              classad::Arena& arena, const GrantingSchedds& grants)
      : jobs_{jobs},
        grants_{grants},
        lists_job_prios_{settings.global_job_prios},
        max_job_prios_{settings.max_job_prios},
        evaluator_{settings.environment(now)},
        scales_{settings.environment(now)},
        weigher_{settings, scales_},
        intake_{settings, arena, scales_} {
    // Until a job's submitter is known, there is no budget to charge.
    constexpr std::uint64_t kStepsToSort = 10'000;
    evaluator_.limit_steps(kStepsToSort);
  }

  void add_to(cycle::Snapshot& snapshot) && {
    for (std::size_t i = 0; i < jobs_.ads.size(); ++i) add(i);
    for (std::size_t i = 0; i < queues_.size(); ++i) sort(queues_[i], states_[i].order);
    snapshot.queues = std::move(queues_);
    snapshot.set_members = std::move(set_members_);
  }

 private:
  struct QueueState {
    JobOrder order{};
    match::StepBudget weighing{};
  };

  void add(std::size_t index) {
    classad::Ad ad = jobs_.ads[index];
    if (is_partly_unreadable(ad) && !has_identity(ad)) return;
    const std::int64_t status = required_integer(index, attr::kJobStatus);
    if ((status != JobAd::kIdle && status != JobAd::kRunning) || !JobAd{ad, evaluator_}.needs_slot()) return;
    const bool is_parallel = JobAd{ad, evaluator_}.is_parallel();
    // No submitter ad counts a running parallel job.
    if (is_parallel && status == JobAd::kRunning) return;
    const std::size_t position = queue_of(index, is_parallel);
    Queue& queue = queues_[position];
    QueueState& state = states_[position];
    ad = intake_.prepare(ad, state.weighing);
    const double weight = std::min(accounting::kMaxWeight,
                                   state.weighing.spend(scales_, [&] { return weigher_.weigh(ad); }, 1.0));
    if (status == JobAd::kRunning) {
      ++queue.running_jobs;
      queue.running_weight += weight;
      if (queue.takes_grants) cycle::note_set_member(ad, evaluator_, set_members_);
      return;
    }
    ++queue.idle_jobs;
    queue.idle_weight += std::trunc(weight);
    queue.requests.push_back({ad, required_integer(index, attr::kClusterId),
                              static_cast<std::int32_t>(required_integer(index, attr::kProcId))});
    if (is_parallel)
      queue.requests.back().count = queue.requests.back().nodes = JobAd{ad, evaluator_}.nodes();
    if (queue.job_prios) queue.list_job_prio(JobAd{ad, evaluator_}.priority(), max_job_prios_);
    state.order.note(ad, evaluator_);
  }

  [[nodiscard]] bool has_identity(const classad::Ad& ad) {
    const JobAd job{ad, evaluator_};
    return job.integer(attr::kJobStatus) && job.integer(attr::kClusterId) && job.integer(attr::kProcId) &&
           job.read_submitter(key_);
  }

  void sort(Queue& queue, const JobOrder& order) {
    const auto twice = order.sort(queue.requests, evaluator_);
    if (twice && !queue.schedd.empty()) {
      throw InputError{{jobs_.name},
                       fmt::format("job {}#{}.{} is there twice; were two dumps joined?", queue.schedd,
                                   twice->cluster, twice->proc)};
    }
  }

  /// Replaces the submitter in `key_`. Without a GlobalJobId, the job may still name its scheduler.
  void name_dedicated_scheduler(const JobAd& job) {
    if (const std::string_view schedd = job.schedd(); !schedd.empty()) {
      key_.assign(kDedicatedSchedulerPrefix).append(schedd);
    } else {
      const std::string_view named = job.text(attr::kScheduler).value_or("");
      key_ = is_dedicated_scheduler(named) ? named : kDedicatedSchedulerPrefix;
    }
  }

  std::size_t queue_of(std::size_t index, bool is_parallel) {
    const JobAd job{jobs_.ads[index], evaluator_};
    if (!job.read_submitter(key_)) refuse(index, "User of the form name@domain");
    if (is_parallel) name_dedicated_scheduler(job);
    const std::size_t name_size = key_.size();
    const std::string_view schedd = job.schedd();
    // A user who takes the scheduler's name still gets another queue.
    key_.append(1, '\0').append(schedd).append(is_parallel ? 1 : 0, '\0');
    if (key_ == previous_key_) return previous_;

    const auto [entry, fresh] = positions_.try_emplace(key_, queues_.size());
    if (fresh) {
      queues_.push_back({.submitter = key_.substr(0, name_size),
                         .schedd = std::string{schedd},
                         .takes_grants = !is_parallel && grants_.contains(schedd)});
      if (lists_job_prios_ && !is_parallel) queues_.back().job_prios.emplace();
      states_.emplace_back();
    }
    previous_key_ = key_;
    return previous_ = entry->second;
  }

  [[nodiscard]] std::int64_t required_integer(std::size_t index, const classad::Name& name) {
    const auto number = AdReader{jobs_.ads[index], evaluator_}.integer(name);
    if (!number) refuse(index, fmt::format("integer {}", name.spelling()));
    return *number;
  }

  [[noreturn]] void refuse(std::size_t index, std::string_view lacking) const {
    throw InputError{jobs_.place_of(index),
                     fmt::format("ad {} has no {}; expected jobs, as `condor_q -allusers -long` prints them",
                                 index + 1, lacking)};
  }

  const AdFile& jobs_;
  const GrantingSchedds& grants_;
  bool lists_job_prios_;
  std::int64_t max_job_prios_;
  classad::Evaluator evaluator_;  ///< For what tells a job's queue, and its place there.
  classad::Evaluator scales_;     ///< For what it requests.
  cycle::JobWeigher weigher_;
  cycle::JobIntake intake_;
  std::vector<Queue> queues_;
  std::vector<cycle::SetMember> set_members_;
  std::vector<QueueState> states_;
  boost::unordered_flat_map<std::string, std::size_t> positions_;
  std::string key_;
  std::string previous_key_;
  std::size_t previous_ = 0;
};

IndexedVector<cycle::SlotPosition, cycle::AdvertisedSlot> checked_slots(const AdFile& file,
                                                                        classad::Evaluator& evaluator) {
  IndexedVector<cycle::SlotPosition, cycle::AdvertisedSlot> slots;
  slots.reserve(file.ads.size());
  boost::unordered_flat_set<std::pair<std::string_view, std::string_view>> seen(file.ads.size());
  classad::Arena texts;
  for (const classad::Ad& ad : file.ads) {
    const auto refuse = [&](std::string_view problem) {
      throw InputError{file.place_of(slots.size()),
                       fmt::format("ad {} {}; expected slots, as `condor_status -long` prints them",
                                   slots.size() + 1, problem)};
    };
    const SlotAd slot{ad, evaluator};
    if (const auto type = slot.text(attr::kMyType);
        type && !ascii::iequals(*type, "Machine") && !ascii::iequals(*type, "Slot")) {
      refuse(fmt::format("is of type {}", *type));
    }
    if (is_partly_unreadable(ad)) {
      slots.push_back({.ad = ad, .claims = 0});
      continue;
    }
    const auto kept = [&](const attr::OfSlot& name) { return texts.copy(slot.text(name).value_or("")); };
    if (!slot.text(attr::kName)) refuse("has no Name");
    if (!seen.emplace(kept(attr::kName), kept(attr::kMyAddress)).second)
      refuse("repeats the Name and MyAddress of an earlier one");
    slots.push_back({ad});
  }
  return slots;
}

}  // namespace

cycle::Snapshot snapshot_of_dumps(const AdFile& slots, const AdFile& jobs,
                                  const cycle::CycleSettings& settings, std::int64_t now,
                                  classad::ExprPool& expressions, classad::Arena& arena,
                                  const GrantingSchedds& grants) {
  classad::Evaluator evaluator{settings.environment(now)};
  cycle::Snapshot snapshot{.now = now};
  snapshot.slots = checked_slots(slots, evaluator);
  QueueSorter{jobs, settings, now, arena, grants}.add_to(snapshot);
  for (Queue& queue : snapshot.queues) {
    if (!queue.requests.empty() && queue.requests.front().nodes > 0)
      ask_as_dedicated_scheduler(queue, snapshot, evaluator, expressions, arena);
    queue.ad = made_up_submitter_ad(queue, arena);
  }
  return snapshot;
}

}  // namespace parley::pool
