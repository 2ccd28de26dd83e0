#include "negotiator/cycle/fair_share/pie_spin.hpp"

#include <algorithm>
#include <limits>
#include <ranges>
#include <tuple>
#include <utility>

#include <boost/unordered/unordered_flat_set.hpp>

namespace parley::cycle {
namespace {

constexpr double kUnbounded = std::numeric_limits<double>::max();

enum class SpinKind : std::uint8_t {
  floors,  ///< Before the others, for the submitters that are below their floors.
  first,
  later,
};

}  // namespace

/// The last bit of a share can decide who gets a slot, so the order of the arithmetic is that of HTCondor's
/// negotiateWithGroup.
class PieSpinner::Spin {
 public:
  Spin(PieSpinner& spinner, const Pie& pie, ActiveQueues& queues, SpinKind kind)
      : settings_{spinner.settings_},
        slots_{spinner.slots_},
        usage_{spinner.usage_},
        limits_{spinner.limits_},
        turns_{spinner.turns_},
        tally_{spinner.tally_},
        lost_job_prios_{spinner.lost_job_prios_},
        pie_{pie},
        queues_{queues},
        kind_{kind},
        allow_rank_over_limit_{kind != SpinKind::later && settings_.consider_preemption},
        group_use_{usage_.group_use(pie.group)} {}

  /// Returns whether another spin could bring more.
  bool run() {
    if (kind_ != SpinKind::later) ++tally_.pies;
    ++tally_.pie_spins;
    if (group_is_full()) return false;
    if (!settings_.consider_preemption)
      std::erase_if(queues_, [](const ActiveQueue& each) { return each.idle->queue->idle_jobs <= 0; });
    weigh_priorities();
    for (const ActiveQueue& place : queues_) {
      const IdleQueue& queue = *place.idle;
      pie_left_ += limits_of(queue).limit;
      limits_.record_share(queue.position, share_of(usage_[queue.submitter]));
      if (kind_ == SpinKind::first) record_first_share(queue.submitter);
    }
    if (!settings_.consider_preemption && pie_left_ <= 0) return false;
    if (kind_ != SpinKind::later) sort_queues();

    const double whole_pie = pie_left_;
    const bool someone_left = give_turns();
    return (pie_left_ < whole_pie || someone_left) && !queues_.empty() && slots_.any_left();
  }

 private:
  // Returns whether any place was dropped.
  bool give_turns() {
    for (ActiveQueue& place : queues_) {
      if (group_is_full()) break;
      if (offer(place)) {
        if (!std::exchange(place.has_met_limit, true))
          tally_.submitters_at_share_limit.insert(place.idle->queue->submitter);
      } else {
        limits_.record_unrefused(std::exchange(place.idle, nullptr)->position, true);
      }
    }
    if (std::erase_if(queues_, [](const ActiveQueue& each) { return each.idle == nullptr; }) == 0)
      return false;
    // A queue that has lost one place may still have another.
    for (const ActiveQueue& place : queues_) limits_.record_unrefused(place.idle->position, false);
    return true;
  }

  [[nodiscard]] bool group_is_full() const {
    return !allow_rank_over_limit_ && pie_.counts_group_use && usage_.group_use(pie_.group) >= pie_.limit;
  }

  void weigh_priorities() {
    for (const ActiveQueue& place : queues_)
      worst_priority_ = std::max(worst_priority_, usage_[place.idle->submitter].priority);
    // A submitter with jobs at several schedds counts once.
    boost::unordered_flat_set<SubmitterId> counted;
    for (const ActiveQueue& place : queues_) {
      if (counted.insert(place.idle->submitter).second)
        total_weight_ += worst_priority_ / usage_[place.idle->submitter].priority;
    }
  }

  [[nodiscard]] double fraction_of(const Submitter& submitter) const {
    return worst_priority_ / (submitter.priority * total_weight_);
  }
  [[nodiscard]] double share_of(const Submitter& submitter) const {
    return fraction_of(submitter) * std::min(slots_.table().totals().weight, pie_.limit);
  }
  void record_first_share(SubmitterId id) {
    limits_.record_first_share(id, {fraction_of(usage_[id]), share_of(usage_[id])});
  }

  [[nodiscard]] TurnLimits limits_of(const IdleQueue& queue) const {
    const Submitter& submitter = usage_[queue.submitter];
    const double fair = std::max(0.0, share_of(submitter) - submitter.use);
    TurnLimits limits{.limit = settings_.ignore_user_priorities ? kUnbounded : fair,
                      .headroom = limits_.headroom(queue.submitter),
                      .allow_rank_over_limit = allow_rank_over_limit_,
                      .negotiating_group = pie_.group};
    // HTCondor's calculateSubmitterLimit passes the group's room through a float.
    const double group_room = std::max(0.0F, static_cast<float>(pie_.limit - group_use_));
    limits.idle_limit = pie_.counts_group_use ? std::min(limits.limit, group_room) : limits.limit;
    if (!settings_.consider_preemption) limits.limit = limits.idle_limit;
    return limits;
  }

  // By priority, then by JobPrio, then by the part of its due that the submitter has, then in the order of
  // Demand::queues().
  void sort_queues() {
    using Key = std::tuple<double, std::int64_t, double, IdleQueue*>;
    std::vector<std::pair<Key, ActiveQueue>> keyed;
    for (const ActiveQueue& place : queues_) {
      const Submitter& submitter = usage_[place.idle->submitter];
      const double due = submitter.use + limits_of(*place.idle).limit;
      keyed.emplace_back(Key{submitter.priority, -std::int64_t{place.job_prio},
                             due > 0 ? submitter.use / due : kUnbounded, place.idle},
                         place);
    }
    std::ranges::sort(keyed, {}, &std::pair<Key, ActiveQueue>::first);
    std::ranges::copy(keyed | std::views::values, queues_.begin());
    if (!settings_.global_job_prios) return;
    join_neighbours(queues_);
    // The spin for floors has copies of the places.
    if (kind_ == SpinKind::first) lost_job_prios_.note(queues_);
  }

  // Returns whether the place stays active.
  bool offer(const ActiveQueue& place) {
    const IdleQueue& queue = *place.idle;
    if (queue.queue->idle_jobs <= 0) return false;
    TurnLimits limits = limits_of(queue);
    limits.limit = std::min(limits.limit, pie_left_);
    if (kind_ == SpinKind::floors)
      limits.limit = std::min(limits.limit, static_cast<double>(usage_[queue.submitter].floor));
    const double least_cost = limits_.least_cost(queue.position);
    if (kind_ == SpinKind::later && (limits.limit < least_cost || pie_left_ < least_cost)) {
      limits_.record_passed_over(queue.position);
      return true;
    }
    return !limits_.is_at_ceiling(queue.position, queue.submitter) && turns_.take(place, limits, pie_left_);
  }

  const CycleSettings& settings_;
  const MatchableSlots& slots_;
  const UsageTracker& usage_;
  QuotaLimits& limits_;
  SubmitterTurns& turns_;
  SharingTally& tally_;
  LostJobPrios& lost_job_prios_;
  const Pie& pie_;
  ActiveQueues& queues_;
  SpinKind kind_;
  bool allow_rank_over_limit_;
  double group_use_;  ///< At the start of the spin.
  double worst_priority_ = 0;
  double total_weight_ = 0;
  double pie_left_ = 0;
};

void PieSpinner::divide(const Pie& pie, ActiveQueues& queues) {
  ActiveQueues below_floor;
  std::ranges::copy_if(queues, std::back_inserter(below_floor), [&](const ActiveQueue& place) {
    const Submitter& submitter = usage_[place.idle->submitter];
    return submitter.floor > 0 && submitter.is_below_floor();
  });
  if (!below_floor.empty()) Spin{*this, pie, below_floor, SpinKind::floors}.run();
  for (SpinKind kind = SpinKind::first; Spin{*this, pie, queues, kind}.run();) kind = SpinKind::later;
}

}  // namespace parley::cycle
