#include "negotiator/cycle/fair_share/pie_spin.hpp"

#include <algorithm>
#include <cstddef>
#include <limits>
#include <utility>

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
      : spinner_{spinner},
        settings_{spinner.settings_},
        slots_{spinner.slots_},
        usage_{spinner.usage_},
        limits_{spinner.limits_},
        turns_{spinner.turns_},
        tally_{spinner.tally_},
        pie_{pie},
        queues_{queues},
        kind_{kind},
        allow_rank_over_limit_{kind != SpinKind::later && settings_.consider_preemption},
        rank_counts_{settings_.consider_preemption && (!pie.is_interim || spinner.may_preempt_by_rank())},
        bystanders_{is_regrouping(settings_.groups, pie.group) && kind != SpinKind::floors
                        ? &spinner.bystanders_
                        : nullptr},
        // Under USE_GLOBAL_JOB_PRIOS each sort joins neighbours, so no place may be missing.
        is_lean_{bystanders_ != nullptr && pie.is_interim && !rank_counts_ && !settings_.global_job_prios},
        size_{std::min(slots_.table().totals().weight, pie.limit)},
        // HTCondor's calculateSubmitterLimit passes the group's room through a float.
        group_room_{pie.counts_group_use
                        ? std::max(0.0F, static_cast<float>(pie.limit - usage_.group_use(pie.group)))
                        : kUnbounded} {}

  /// Returns whether another spin could bring more.
  bool run() {
    if (kind_ != SpinKind::later) ++tally_.pies;
    ++tally_.pie_spins;
    did_nothing_ = group_is_full();
    if (did_nothing_) return false;
    if (bystanders_ != nullptr && !recall_bystanders()) return false;
    if (!settings_.consider_preemption && kind_ != SpinKind::later)
      std::erase_if(queues_, [](const ActiveQueue& each) { return each.idle->counts.idle <= 0; });
    divide_pie();
    if (!settings_.consider_preemption && pie_left_ <= 0) {
      if (is_lean_) spinner_.lull_.emplace(queues_, shares_, usage_);
      return false;
    }
    if (kind_ != SpinKind::later) sort_queues();
    if (is_lean_)
      bystanders_->take_from(queues_, [&](const ActiveQueue& place) { return is_bystander(place); });

    const double whole_pie = pie_left_;
    const bool someone_left = give_turns();
    did_nothing_ = whole_pie <= 0 && !someone_left && !rank_counts_ && !settings_.global_job_prios;
    return (pie_left_ < whole_pie || someone_left) && (!queues_.empty() || has_bystanders()) &&
           slots_.any_left();
  }

  /// After run(): it gave no turn that could have made a match, and dropped no place.
  [[nodiscard]] bool did_nothing() const { return did_nothing_; }

 private:
  void divide_pie() {
    shares_ = has_bystanders() ? bystanders_->shares() : weigh_priorities();
    if (kind_ == SpinKind::first) spinner_.first_shares_ = shares_;
    for (const ActiveQueue& place : queues_) pie_left_ += limit_of(*place.submitter);
    // The last pie records the shares of those that stay, and drop() those of the others.
    if (is_lean_) return;
    for (const ActiveQueue& place : queues_) {
      limits_.record_share(place.idle->position, share_of(*place.submitter));
      if (kind_ == SpinKind::first) record_first_share(place);
    }
  }

  // Returns whether any place was dropped.
  bool give_turns() {
    bool someone_left = false;
    for (std::size_t next = 0; next < queues_.size() && !group_is_full(); ++next) {
      // All the rest would be passed over.
      if (is_lean_ && kind_ == SpinKind::later && pie_left_ < 0) break;
      ActiveQueue& place = queues_[next];
      if (!offer(place)) {
        someone_left = true;
        drop(place);
      } else if (!std::exchange(place.has_met_limit, true)) {
        tally_.submitters_at_share_limit.insert(place.idle->queue->submitter);
      }
      if (has_bystanders()) next = merge_places(bystanders_->release_changed(), queues_, next);
    }
    if (!someone_left) return false;
    std::erase_if(queues_, [](const ActiveQueue& each) { return each.has_left; });
    // A queue that has lost one place may still have another.
    for (const ActiveQueue& place : queues_) limits_.record_unrefused(place.idle->position, false);
    return true;
  }

  void drop(ActiveQueue& place) {
    place.has_left = true;
    limits_.record_unrefused(place.idle->position, true);
    if (!is_lean_) return;
    record_first_share(place);
    bystanders_->note_left(place);
  }

  [[nodiscard]] bool group_is_full() const {
    return !allow_rank_over_limit_ && pie_.counts_group_use && usage_.group_use(pie_.group) >= pie_.limit;
  }

  [[nodiscard]] bool has_bystanders() const { return bystanders_ != nullptr && !bystanders_->empty(); }

  [[nodiscard]] bool is_bystander(const ActiveQueue& place) const {
    const Submitter& submitter = *place.submitter;
    return place.has_met_limit && submitter.use > 0 && limit_of(submitter) <= 0 &&
           !submitter.is_below_floor() && !limits_.is_at_ceiling(place.idle->position, place.idle->submitter);
  }

  // Returns whether anybody may be due a part of the pie.
  bool recall_bystanders() {
    merge_places(bystanders_->release_changed(), queues_);
    ActiveQueues due = is_lean_ ? bystanders_->release_due(size_) : bystanders_->release_all();
    std::optional<Lull>& lull = spinner_.lull_;
    if (is_lean_ && due.empty() && lull && lull->goes_on(size_)) return false;
    lull.reset();
    merge_places(std::move(due), queues_);
    return true;
  }

  [[nodiscard]] PieShares weigh_priorities() const {
    // A submitter with jobs at several schedds counts once.
    std::vector<std::size_t>& counted_in = spinner_.counted_in_spin_;
    counted_in.resize(usage_.size());
    std::vector<double>& priorities = spinner_.priorities_;
    priorities.clear();
    for (const ActiveQueue& place : queues_) {
      if (std::exchange(counted_in[place.idle->submitter], tally_.pie_spins) != tally_.pie_spins)
        priorities.push_back(place.submitter->priority);
    }
    return PieShares{priorities};
  }

  [[nodiscard]] double share_of(const Submitter& submitter) const {
    return shares_.fraction_at(submitter.priority) * size_;
  }
  void record_first_share(const ActiveQueue& place) {
    const double fraction = spinner_.first_shares_.fraction_at(place.submitter->priority);
    limits_.record_first_share(place.idle->submitter, {fraction, fraction * size_});
  }

  [[nodiscard]] double limit_of(const Submitter& submitter) const {
    const double fair =
        settings_.ignore_user_priorities ? kUnbounded : std::max(0.0, share_of(submitter) - submitter.use);
    return settings_.consider_preemption ? fair : std::min(fair, group_room_);
  }

  [[nodiscard]] TurnLimits limits_of(const ActiveQueue& place) const {
    const double limit = limit_of(*place.submitter);
    return {.limit = limit,
            .idle_limit = std::min(limit, group_room_),
            .headroom = limits_.headroom(place.idle->submitter),
            .allow_rank_over_limit = allow_rank_over_limit_ && rank_counts_,
            .negotiating_group = pie_.group};
  }

  void sort_queues() {
    for (ActiveQueue& place : queues_) {
      const double use = place.submitter->use;
      const double due = use + limit_of(*place.submitter);
      place.served = due > 0 ? use / due : kUnbounded;
    }
    if (!std::ranges::is_sorted(queues_, goes_before)) std::ranges::sort(queues_, goes_before);
    if (bystanders_ != nullptr) bystanders_->note_sort();
    if (!settings_.global_job_prios) return;
    join_neighbours(queues_);
    // The spin for floors has copies of the places.
    if (kind_ == SpinKind::first) spinner_.lost_job_prios_.note(queues_);
  }

  // Returns whether the place stays active.
  bool offer(const ActiveQueue& place) {
    const IdleQueue& queue = *place.idle;
    if (queue.counts.idle <= 0) return false;
    TurnLimits limits = limits_of(place);
    limits.limit = std::min(limits.limit, pie_left_);
    if (kind_ == SpinKind::floors)
      limits.limit = std::min(limits.limit, static_cast<double>(place.submitter->floor));
    const double least_cost = limits_.least_cost(queue.position);
    if (kind_ == SpinKind::later && (limits.limit < least_cost || pie_left_ < least_cost)) {
      limits_.record_passed_over(queue.position);
      return true;
    }
    return !limits_.is_at_ceiling(queue.position, queue.submitter) && turns_.take(place, limits, pie_left_);
  }

  PieSpinner& spinner_;
  const CycleSettings& settings_;
  const MatchableSlots& slots_;
  const UsageTracker& usage_;
  QuotaLimits& limits_;
  SubmitterTurns& turns_;
  SharingTally& tally_;
  const Pie& pie_;
  ActiveQueues& queues_;
  SpinKind kind_;
  bool allow_rank_over_limit_;
  bool rank_counts_;        ///< Turns beyond the limit, for slots that prefer the jobs, cannot be left out.
  Bystanders* bystanders_;  ///< Null unless the pie is that of autoregroup.
  bool is_lean_;            ///< Places may stand aside.
  double size_;
  double group_room_;  ///< At the start of the spin.
  PieShares shares_;
  bool did_nothing_ = false;
  double pie_left_ = 0;
};

bool PieSpinner::divide(const Pie& pie, ActiveQueues& queues) {
  // One of them may have fallen below its floor.
  if (is_regrouping(settings_.groups, pie.group)) merge_places(bystanders_.release_changed(), queues);
  ActiveQueues below_floor;
  if (usage_.any_floor()) {
    std::ranges::copy_if(queues, std::back_inserter(below_floor), [&](const ActiveQueue& place) {
      return place.submitter->floor > 0 && place.submitter->is_below_floor();
    });
  }
  bool did_nothing = true;
  const auto spin = [&](ActiveQueues& places, SpinKind kind) {
    Spin each{*this, pie, places, kind};
    const bool again = each.run();
    did_nothing &= each.did_nothing();
    return again;
  };
  if (!below_floor.empty()) spin(below_floor, SpinKind::floors);
  for (SpinKind kind = SpinKind::first; spin(queues, kind);) kind = SpinKind::later;
  return did_nothing;
}

bool PieSpinner::may_preempt_by_rank() {
  if (!may_preempt_by_rank_) may_preempt_by_rank_ = slots_.any_may_prefer_a_job();
  return *may_preempt_by_rank_;
}

}  // namespace parley::cycle
